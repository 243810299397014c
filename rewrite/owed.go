package rewrite

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
)

// owed tells the engine's replies to the tap's commands from those to the GUI's.
type owed struct {
	recent   []command // for errors, which name a command but no time
	awaiting []command // pings and isreadys, which are answered in order
	pings    int64     // how many the tap has numbered

	// Until the pong to the fence, the engine's lines are of a search that was ended.
	fence      int64
	fencePongs int
	fenceLimit timer

	bestMove     bool   // the running UCI search is the tap's, or was stopped by it
	lastBestMove string // the line that was withheld
	lateBestMove bool   // such a search never answered its stop, and still might
}

type command struct {
	kind   decode.Kind
	text   string
	number int64
	own    bool
	at     time.Duration
}

const (
	// firstPing is far above what a GUI counts to, so that a doubled pong can be told too.
	firstPing   = 1_000_001
	maxCommands = 256
)

func push[T command | expected | int64](list []T, item T) []T {
	if len(list) == maxCommands {
		list = list[1:]
	}
	return append(list, item)
}

func (o *owed) sent(e *decode.Event, own bool, now time.Duration) {
	c := command{kind: e.Kind, text: strings.TrimSpace(e.Text[:min(len(e.Text), 200)]), number: e.Number, own: own, at: now}
	o.recent = push(o.recent, c)
	if e.Kind == decode.KindPing || e.Kind == decode.KindIsReady {
		o.awaiting = push(o.awaiting, c)
	}
}

func (o *owed) pending() bool {
	return slices.ContainsFunc(o.awaiting, func(c command) bool { return c.own }) ||
		len(o.recent) > 0 && o.recent[len(o.recent)-1].own
}

func isGUIs(c command) bool { return !c.own }

// guiWaits reports whether a ping or isready of the GUI's is with the engine.
func (o *owed) guiWaits() bool { return slices.ContainsFunc(o.awaiting, isGUIs) }

func (o *owed) forgetGUI() { o.awaiting = slices.DeleteFunc(o.awaiting, isGUIs) }

// raiseFence sends a ping whose pong marks the end of all that the engine was told before.
func (m *Machine) raiseFence(cause string) {
	o := &m.owed
	o.fence, o.fencePongs = firstPing+o.pings, 1+m.quirks().EarlyPongs
	o.fenceLimit = after(m.now, 2*replyLimit)
	o.pings++
	m.sendEngine(cause, fmt.Sprint("ping ", o.fence))
}

func (o *owed) liftFence() { o.fence, o.fenceLimit = 0, timer{} }

func (o *owed) fenced() bool { return o.fence != 0 }

// takeOwed withholds a line that answers the tap.
func (m *Machine) takeOwed(l *line) bool {
	if !m.owed.settle(&l.Event, m) {
		return false
	}
	m.drop(l, causeReply)
	return true
}

// settle crosses off the command that e answers, and reports whether it was the tap's.
func (o *owed) settle(e *decode.Event, m *Machine) bool {
	if e.From != decode.Engine {
		return false
	}
	switch e.Kind {
	case decode.KindPong:
		if e.Number == o.fence && o.fenced() {
			if o.fencePongs--; o.fencePongs == 0 {
				o.liftFence()
			}
		}
		own, found := o.answer(decode.KindPing, e.Number)
		return own || !found && e.Number >= firstPing && e.Number < firstPing+o.pings
	case decode.KindReadyOK:
		own, _ := o.answer(decode.KindIsReady, 0)
		return own
	case decode.KindError, decode.KindIllegal:
		c := o.refused(e.Value, m.now)
		if c.kind == decode.KindPing {
			if o.answer(c.kind, c.number); c.number == o.fence {
				o.liftFence()
			}
		}
		if c.own {
			m.refused(c)
		}
		return c.own
	case decode.KindMove:
		own := o.bestMove || o.lateBestMove && (e.Move.Legality == decode.Illegal || !m.guiExpectsMove())
		if own && e.Protocol == decode.UCI {
			o.lastBestMove = e.Text
			m.searchEnded(e)
		}
		o.bestMove, o.lateBestMove = false, false
		return own
	default:
		return false
	}
}

func (o *owed) answer(kind decode.Kind, number int64) (own, found bool) {
	i := slices.IndexFunc(o.awaiting, func(c command) bool { return c.kind == kind && c.number == number })
	if i < 0 {
		return false, false
	}
	own = o.awaiting[i].own
	o.awaiting = slices.Delete(o.awaiting, i, i+1)
	return own, true
}

// refused finds the command that an error is about. Engines quote all of it, its
// first word, its argument, or nothing.
func (o *owed) refused(quoted string, now time.Duration) command {
	for _, matches := range [...]func(command) bool{
		func(c command) bool { return c.text == quoted },
		func(c command) bool {
			_, argument, _ := strings.Cut(c.text, " ")
			return quoted != "" && (strings.HasPrefix(c.text, quoted) || strings.HasPrefix(argument, quoted))
		},
		func(c command) bool { return quoted == "" && now-c.at < replyLimit && !c.unremarkable() },
	} {
		for i, c := range slices.Backward(o.recent) {
			if matches(c) {
				o.recent = slices.Delete(o.recent, i, i+1)
				return c
			}
		}
	}
	return command{}
}

// unremarkable reports whether the command is one of the tap's that only frame another.
func (c command) unremarkable() bool {
	return c.own && (c.kind == decode.KindPing || c.kind == decode.KindAnalyze)
}

// guiExpectsMove reports whether a bestmove now would be no surprise to the GUI.
func (m *Machine) guiExpectsMove() bool {
	return m.gui.Mode() == decode.ModeThinking || m.gui.Awaits(decode.KindStop)
}

// stopSearch adds steps that end the running UCI search and swallow its bestmove.
func (m *Machine) stopSearch(cause string, late func()) {
	m.owed.bestMove = true
	m.sendEngine(cause, "stop")
	m.await(func() bool { return !m.owed.bestMove }, replyLimit, func() {
		m.owed.bestMove, m.owed.lateBestMove = false, true
		late()
	})
}
