package rewrite

import (
	"fmt"
	"strings"

	"github.com/wbtap/wbtap/decode"
)

func (m *Machine) note(text string) { m.emit(Effect{Action: Record, Data: "note " + text}) }

func (m *Machine) drop(l *line, cause string) {
	switch {
	case l.cause == "" || l.raw != "" && l.From == decode.Engine:
		m.emit(Effect{Action: Drop, Side: l.From, Data: l.raw, Cause: cause})
		return
	case l.raw != "":
		m.emit(Effect{Action: Drop, Side: l.From, Data: l.raw, Cause: l.cause})
	}
	m.noteTaken(cause, l.Text, l.cause)
}

// noteTaken records that one layer has withheld a line that another had made, which the capture would not show.
func (m *Machine) noteTaken(by, text, from string) {
	m.note(fmt.Sprintf("%s took %.60q, which came of %s", by, text, from))
}

// forward passes a line on, so that its receiver now believes it too.
func (m *Machine) forward(l *line) {
	if l.cause != "" {
		if l.raw != "" {
			m.emit(Effect{Action: Drop, Side: l.From, Data: l.raw, Cause: l.cause})
		}
		m.inject(l.From.Peer(), l.Text, l.cause, l.own)
		return
	}
	if l.From == decode.Engine && !l.afterPrompt {
		m.endPrompt()
	}
	m.emit(Effect{Action: Forward, Side: l.From, Data: l.raw})
	m.stream(l.From).open = closed
	m.received(l.From.Peer(), &l.Event, false)
}

// send injects a line of the tap's own, as soon as that is between two lines.
func (m *Machine) send(to decode.Side, text, cause string) { m.inject(to, text, cause, true) }

// relay injects a line that stands for one of the other side's, which gets the replies.
func (m *Machine) relay(to decode.Side, text, cause string) { m.inject(to, text, cause, false) }

func (m *Machine) inject(to decode.Side, text, cause string, own bool) {
	s := m.stream(to.Peer())
	if s.ended {
		return
	}
	effect := Effect{Action: Send, Side: to, Data: text + "\n", Cause: cause}
	if s.open == openLine {
		s.waiting = append(s.waiting, effect)
	} else {
		if to == decode.GUI {
			m.endPrompt()
		}
		m.emit(effect)
	}
	var e decode.Event
	m.belief(to).Decode(to.Peer(), text, &e)
	m.received(to, &e, own)
}

func (m *Machine) belief(side decode.Side) *decode.Session {
	if side == decode.GUI {
		return &m.gui
	}
	return &m.engine
}

func (m *Machine) received(by decode.Side, e *decode.Event, own bool) {
	m.belief(by).Apply(e, m.now)
	if by == decode.Engine {
		m.owed.sent(e, own, m.now)
	} else {
		m.announcer.sent(e, own)
	}
}

// sendEngine injects commands for multivar.
func (m *Machine) sendEngine(cause string, commands ...string) {
	for _, text := range commands {
		m.send(decode.Engine, text, cause)
	}
}

func firstWord(s string) string {
	word, _, _ := strings.Cut(strings.TrimSpace(s), " ")
	return word
}
