package tap

import (
	"slices"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
)

// prelude is what a replay that starts in the middle must tell the engine first.
type prelude struct {
	game  []string // the commands that built the latest position
	ended bool
}

// prepare takes a line from before the start. The handshake and the settings are
// played at once, and of the games only the last is kept, without its searches.
func (r *Replay) prepare(e *decode.Event) {
	p, revision := &r.prelude, r.recorded.Revision()
	r.recorded.Apply(e, time.Duration(r.line))
	if e.From == decode.Engine {
		switch {
		case e.Answers != nil && (e.Answers.Kind == decode.KindProtover || e.Answers.Kind == decode.KindUCI):
			r.awaitAnswer(*e.Answers, r.config.Timeout)
		case e.Kind == decode.KindError:
			r.excused = append(r.excused[max(0, len(r.excused)-100):], strings.TrimSpace(e.Text))
		case r.recorded.Revision() == revision:
		case e.Kind == decode.KindMove:
			p.game = append(p.game, r.moveCommand(e.Move.Text))
		case e.Kind == decode.KindIllegal && len(p.game) > 0:
			p.game = p.game[:len(p.game)-1]
		}
		return
	}
	switch e.Kind {
	case decode.KindXBoard, decode.KindProtover, decode.KindAccepted, decode.KindRejected, decode.KindSetOption, decode.KindMemory,
		decode.KindCores, decode.KindEGTPath, decode.KindHard, decode.KindEasy, decode.KindPost, decode.KindNoPost,
		decode.KindUCI, decode.KindDebug, decode.KindRegister:
		r.queue(e.Text)
	case decode.KindNew:
		// A time control outlasts the game.
		p.game = append(slices.DeleteFunc(p.game, func(text string) bool { return !isTimeControl(text) }), "new", "force")
	case decode.KindUCINewGame:
		p.game = []string{e.Text}
	case decode.KindPosition:
		p.game = append(slices.DeleteFunc(p.game, func(text string) bool { return text != "ucinewgame" }), e.Text)
	case decode.KindVariant, decode.KindRandom, decode.KindLevel, decode.KindSt, decode.KindSd, decode.KindNPS, decode.KindTime,
		decode.KindOtim, decode.KindMove, decode.KindUndo, decode.KindRemove, decode.KindSetBoard, decode.KindEdit,
		decode.KindEditPiece, decode.KindEditColor, decode.KindEditClear, decode.KindEditEnd, decode.KindMultiVar:
		p.game = append(p.game, e.Text)
	}
}

func isTimeControl(text string) bool {
	var e decode.Event
	new(decode.Session).Decode(decode.GUI, text, &e)
	return e.Kind == decode.KindLevel || e.Kind == decode.KindSt
}

// endPrelude sets up the game as it stood at the start.
func (r *Replay) endPrelude() {
	p := &r.prelude
	if p.ended || r.config.From == 0 {
		return
	}
	p.ended = true
	if r.recorded.Protocol() == decode.CECP {
		r.queue("force")
	}
	for _, text := range p.game {
		r.queue(text)
	}
	switch r.recorded.Mode() {
	case decode.ModeWaiting, decode.ModePondering:
		r.needsGo = r.recorded.Protocol() == decode.CECP
	case decode.ModeAnalyzing:
		if r.recorded.Protocol() == decode.CECP {
			r.queue("analyze")
		}
	}
	r.flush()
}
