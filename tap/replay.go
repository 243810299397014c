package tap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/logs"
)

// ReplayConfig says how to play a recorded GUI against a live engine.
type ReplayConfig struct {
	Command []string
	Timeout time.Duration // for a reply, beyond twice the time that it took in the recording
	Pace    bool          // keep the recorded time between commands
	From    int           // the line of the log to start at; earlier ones only prepare the engine
	Report  func(Difference)
}

// Difference is a way in which the live engine did not do what the recorded one did.
type Difference struct {
	Line    int // of the log
	Message string
}

// Replay plays the part of the GUI in one session, as the engine saw it.
type Replay struct {
	config ReplayConfig
	engine *child

	// Requests in both sessions are dated with their line in the log, which pairs their replies.
	recorded, live decode.Session
	lineTimes      map[time.Duration]time.Duration // of open requests in the recording
	answered       []time.Duration
	moves          []string // the live engine's, not yet compared
	errors         []refusal

	line, sentLine int
	replyLine      int // of the recorded engine's latest line
	group          []string
	groupTime      time.Duration
	sentAt         time.Time
	sentTime       time.Duration
	depth, reached int // of the recorded search and the live one

	prelude  prelude
	excused  []string // errors that the recorded engine gave before the start
	needsGo  bool     // the engine is in force mode, where the recorded one was playing
	status   string
	expected string // the recorded status
	quit     bool
	stopped  bool // the engine has failed, so the rest cannot be played
	stderr   string

	Moves, Differences int
}

// refusal is an error line that one engine gave and the other has not yet.
type refusal struct {
	text string
	line int
	live bool
}

// StartReplay starts the engine. The same goroutine must call [Replay.Add] with each entry, and then [Replay.Finish].
func StartReplay(config ReplayConfig) (*Replay, error) {
	engine, err := startChild(config.Command)
	return &Replay{config: config, engine: engine, lineTimes: make(map[time.Duration]time.Duration), sentAt: time.Now()}, err
}

func (r *Replay) differ(line int, message string) {
	r.Differences++
	r.config.Report(Difference{line, message})
}

// Add takes the next entry of the session.
func (r *Replay) Add(e *logs.Entry) {
	from := e.Speaker()
	if e.Dropped && from == decode.GUI || e.To == decode.GUI || from == decode.Stderr {
		return
	}
	var ev decode.Event
	r.recorded.Decode(from, e.Text, &ev)
	if ev.Kind == decode.KindExited || ev.Kind == decode.KindKilled {
		r.expected = e.Text
	}
	switch r.line = e.Line; {
	case r.stopped:
	case e.Line < r.config.From:
		r.prepare(&ev)
	case from == decode.GUI:
		r.command(e, &ev)
	case from == decode.Engine:
		r.reply(e, &ev)
	case ev.Kind == decode.KindSignal && ev.Name == "SIGINT" && !r.quit:
		r.flush()
		r.engine.process.interrupt()
	}
}

func (r *Replay) command(e *logs.Entry, ev *decode.Event) {
	r.endPrelude(ev.Kind)
	// Commands that were written together have the same time.
	if len(r.group) > 0 && (e.Time != r.groupTime || e.Session.Untimed) {
		r.flush()
	}
	if len(r.group) == 0 {
		r.keepUp(e)
	}
	r.groupTime = e.Time
	r.recorded.Apply(ev, time.Duration(e.Line))
	if requests := r.recorded.Requests(); len(requests) > 0 && requests[len(requests)-1].At == time.Duration(e.Line) {
		r.lineTimes[time.Duration(e.Line)] = e.Time
	}
	r.queue(e.Text)
	switch ev.Kind {
	case decode.KindMove:
		if r.needsGo {
			r.queue("go")
		}
		r.needsGo = false
	case decode.KindNew:
		r.needsGo, r.moves = false, nil
	case decode.KindGo, decode.KindForce, decode.KindAnalyze, decode.KindPlayOther, decode.KindResult:
		r.needsGo = false
	case decode.KindQuit:
		r.quit = true
	}
}

// keepUp lets the live engine come as far as the recorded one had when the GUI next spoke.
func (r *Replay) keepUp(e *logs.Entry) {
	gap := e.Time - r.sentTime
	if mode := r.recorded.Mode(); r.depth > 0 && (mode == decode.ModeAnalyzing || mode == decode.ModePondering) {
		r.listen(max(2*gap, time.Second), func() bool { return r.reached >= r.depth })
	}
	if r.config.Pace {
		r.listen(gap-time.Since(r.sentAt), func() bool { return false })
	}
	r.depth = 0
}

func (r *Replay) queue(text string) {
	var e decode.Event
	r.live.Decode(decode.GUI, text, &e)
	revision := r.live.Revision()
	if r.live.Apply(&e, time.Duration(r.line)); r.live.Revision() != revision || e.Kind == decode.KindGo {
		r.reached = 0
	}
	r.group, r.sentLine = append(r.group, text), r.line
}

func (r *Replay) flush() {
	if len(r.group) > 0 && r.status == "" {
		select {
		case r.engine.input <- strings.Join(r.group, "\n") + "\n":
		case <-time.After(r.config.Timeout):
			r.stopped = true
			r.differ(r.sentLine, "the engine has stopped reading its input")
		}
		r.sentAt, r.sentTime = time.Now(), r.groupTime
	}
	r.group = nil
	r.listen(0, func() bool { return len(r.engine.output) == 0 })
}

// listen takes the engine's output until a condition holds, the engine ends or a time has passed.
func (r *Replay) listen(limit time.Duration, done func() bool) bool {
	for timeout := time.After(limit); !done() && r.status == ""; {
		select {
		case l := <-r.engine.output:
			r.hear(l)
		case <-timeout:
			return done()
		}
	}
	return done()
}

func (r *Replay) hear(l sideLine) {
	var e decode.Event
	r.live.Decode(l.from, l.text, &e)
	r.live.Apply(&e, 0)
	switch {
	case l.from == decode.Tap:
		r.status = l.text
	case l.from == decode.Stderr:
		r.stderr = l.text
	case e.Kind == decode.KindThinking:
		r.reached = max(r.reached, e.Thinking.Depth)
	case endsSearch(&e):
		r.moves = append(r.moves, cmp.Or(e.Move.Text, e.Text))
	case e.Answers != nil:
		r.answered = append(r.answered, e.Answers.At)
	}
	if e.Kind == decode.KindError || e.Kind == decode.KindIllegal {
		r.noteRefusal(refusal{strings.TrimSpace(e.Text), r.sentLine, true})
	}
}

func endsSearch(e *decode.Event) bool {
	return e.Answers != nil && (e.Kind == decode.KindMove || e.Kind == decode.KindResult || e.Kind == decode.KindResign)
}

func (r *Replay) noteRefusal(next refusal) {
	if i := slices.IndexFunc(r.errors, func(old refusal) bool { return old.text == next.text && old.live != next.live }); i >= 0 {
		r.errors = slices.Delete(r.errors, i, i+1)
	} else if len(r.errors) < 1000 {
		r.errors = append(r.errors, next)
	}
}

// reply waits for the live engine wherever the recorded one answered a request.
func (r *Replay) reply(e *logs.Entry, ev *decode.Event) {
	r.replyLine = e.Line
	before := &r.recorded
	if ev.Kind == decode.KindMove {
		before = r.recorded.Clone()
	}
	r.recorded.Apply(ev, 0)
	switch ev.Kind {
	case decode.KindThinking:
		r.depth = ev.Thinking.Depth
	case decode.KindError, decode.KindIllegal:
		r.noteRefusal(refusal{strings.TrimSpace(ev.Text), e.Line, false})
	}
	if ev.Answers == nil || int(ev.Answers.At) < r.config.From {
		return
	}
	limit := r.config.Timeout + 2*(e.Time-r.lineTimes[ev.Answers.At])
	delete(r.lineTimes, ev.Answers.At)
	if !endsSearch(ev) {
		r.awaitAnswer(*ev.Answers, limit)
	} else if r.await(*ev.Answers, limit, func() bool { return len(r.moves) > 0 }) {
		r.compareMove(ev, before)
	}
}

func (r *Replay) awaitAnswer(request decode.Request, limit time.Duration) {
	r.await(request, limit, func() bool {
		return slices.Contains(r.answered, request.At) || len(r.moves) > 0 && request.Kind == decode.KindMove
	})
	r.answered = slices.DeleteFunc(r.answered, func(line time.Duration) bool { return line == request.At })
}

func (r *Replay) await(request decode.Request, limit time.Duration, answered func() bool) bool {
	if r.flush(); r.listen(limit, answered) {
		return true
	}
	if r.status == "" {
		r.differ(int(request.At), fmt.Sprintf("no answer to %q within %s", request.Text, limit.Round(100*time.Millisecond)))
	}
	// Without a pong or a hint the rest can still be played, but not without a move.
	r.stopped = r.status != "" || request.Kind != decode.KindPing && request.Kind != decode.KindHint &&
		request.Kind != decode.KindBk && request.Kind != decode.KindProtover
	return false
}

func (r *Replay) compareMove(ev *decode.Event, before *decode.Session) {
	got, want := r.moves[0], cmp.Or(ev.Move.Text, ev.Text)
	r.moves, r.depth = r.moves[1:], 0
	if before.Mode() == decode.ModePondering {
		return // the GUI guessed wrong, and threw this move away
	}
	if r.Moves++; got == want || before.SameMove(got, want) {
		return
	}
	message := fmt.Sprintf("the engine answered %s, where the recording has %s", got, want)
	if fen := before.Game().FEN; fen != "" {
		message += ", in " + fen
	}
	if r.differ(r.line, message); r.live.Protocol() == decode.UCI {
		return // the next position command puts it back
	}
	r.queue("force")
	if len(r.live.Game().Moves) > len(before.Game().Moves) {
		r.queue("undo")
	}
	if ev.Kind == decode.KindMove {
		r.queue(r.moveCommand(want))
	}
	r.needsGo = true
	r.flush()
}

func (r *Replay) moveCommand(move string) string {
	if r.live.Feature("usermove") == "1" {
		return "usermove " + move
	}
	return move
}
