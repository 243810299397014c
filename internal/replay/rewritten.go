// Package replay prepares logs for being played: it finds their games and
// searches, and runs the rewriter over them.
package replay

import (
	"fmt"
	"io"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/describe"
	"github.com/wbtap/wbtap/logs"
	"github.com/wbtap/wbtap/rewrite"
)

// Rewritten writes the capture that one session would have had under a rewriter.
// The recorded engine cannot obey what is injected, and notes say so.
type Rewritten struct {
	out     io.Writer
	config  rewrite.Config
	machine *rewrite.Machine
	writer  *logs.Writer
	now     time.Duration
}

// NewRewritten returns a writer of such a capture.
func NewRewritten(out io.Writer, config rewrite.Config) *Rewritten {
	config.Recorded = true
	return &Rewritten{out: out, config: config, machine: rewrite.New(config)}
}

// Add takes the next entry of the session. What an earlier rewriter did is left out.
func (w *Rewritten) Add(e *logs.Entry) error {
	if w.writer == nil {
		header := e.Session.Header
		header.Control, header.Label, header.Settings = "", header.ID(), []string{"multivar " + w.config.MultiVar.String()}
		w.writer = logs.NewWriter(w.out, header)
	}
	w.waitUntil(e.Time)
	switch {
	case e.To != "" || describe.IsPass(e) || e.Cause == "reply to wbtap" || e.Event.Kind == decode.KindStrategy:
	case e.From == decode.GUI || e.From == decode.Engine:
		w.carryOut(w.machine.Input(w.now, e.From, e.Text+"\n"))
	default:
		w.writer.Add(w.now, e.Route, []byte(e.Text+"\n"))
	}
	return w.writer.Flush()
}

func (w *Rewritten) waitUntil(end time.Duration) {
	for at, wanted := w.machine.Wake(); wanted && at <= end; at, wanted = w.machine.Wake() {
		w.now = max(w.now, at)
		w.carryOut(w.machine.Tick(w.now))
	}
	w.now = max(w.now, end)
}

// carryOut records effects, and makes up the replies that the machine would wait for.
func (w *Rewritten) carryOut(effects []rewrite.Effect) {
	var replies []string
	for _, e := range effects {
		switch e.Action {
		case rewrite.Record:
			w.writer.Event(w.now, e.Data)
		case rewrite.Send:
			w.writer.Add(w.now, logs.Route{From: decode.Tap, To: e.Side, Cause: e.Cause}, []byte(e.Data))
			if reply := w.standIn(e); reply != "" {
				replies = append(replies, reply)
			}
		default:
			w.writer.Add(w.now, logs.Route{From: e.Side, Dropped: e.Action == rewrite.Drop, Cause: e.Cause}, []byte(e.Data))
		}
	}
	for _, reply := range replies {
		w.writer.Event(w.now, fmt.Sprintf("note the next line, %q, is made up for the recorded engine", reply))
		w.carryOut(w.machine.Input(w.now, decode.Engine, reply+"\n"))
	}
}

func (w *Rewritten) standIn(sent rewrite.Effect) (reply string) {
	if sent.Side != decode.Engine {
		return ""
	}
	var e decode.Event
	switch new(decode.Session).Decode(decode.GUI, sent.Data[:len(sent.Data)-1], &e); e.Kind {
	case decode.KindPing:
		return fmt.Sprint("pong ", e.Number)
	case decode.KindStop:
		return "bestmove 0000"
	case decode.KindSetOption, decode.KindMultiVar:
		w.writer.Event(w.now, fmt.Sprintf("note the recorded engine could not have followed %q: its lines stay as they were", e.Text))
	}
	return ""
}

// Close releases what the rewriter still holds.
func (w *Rewritten) Close() error {
	if w.writer == nil {
		return nil
	}
	w.waitUntil(w.now + time.Second)
	return w.writer.Flush()
}
