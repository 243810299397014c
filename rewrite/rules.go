package rewrite

import (
	"fmt"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/rules"
)

// front is the layer next to the GUI, where the rules run.
type front struct {
	session  decode.Session // what both sides have said there, before any rule
	position position
	subject  subject
	busy     bool // multivar has a line that a rule made, and its answers are not for the rules

	toEngine, toGUI backlog[delayed]
	open            bool // the GUI has been given an unfinished line
}

// delayed is something on its way out of the rules: for multivar, or for the GUI.
type delayed struct {
	wait   time.Duration // of a rule's, which becomes at
	at     time.Duration
	piece  piece
	effect *Effect // in place of the piece
}

const rulePrefix = "rule "

func (m *Machine) hasFront() bool { return len(m.config.Rules) > 0 || len(m.repairs) > 0 }

// verdictOfRules is what all the rules together want done with a line.
type verdictOfRules struct {
	cause                string   // of the first rule that drops or replaces it
	replace              []string // nil with a cause is a drop
	before, after, reply []piece
	delay                time.Duration
}

// judge shows a line to every rule. If one fails, the line passes as it is.
func (m *Machine) judge(from decode.Side, text string) (v verdictOfRules, acted bool) {
	s := &m.front.subject
	s.read(&m.front.session, from, text, m.now)
	if m.front.busy {
		return v, false
	}
	var notes []string
	for _, rule := range m.config.Rules {
		outcome, err := rule.Apply(text, s)
		if err != nil {
			m.note(fmt.Sprintf("%s%s failed, so %.60q passes as it is: %v", rulePrefix, rule.Name(), text, err))
			return verdictOfRules{}, false
		}
		if outcome != nil {
			notes, acted = append(notes, v.add(outcome, rulePrefix+rule.Name(), text)...), true
		}
	}
	for _, note := range notes {
		m.note(note)
	}
	return v, acted
}

func (v *verdictOfRules) add(o *rules.Outcome, cause, text string) (notes []string) {
	if v.cause == "" && (o.Drop || o.Replace != nil) {
		v.cause, v.replace = cause, o.Replace
	}
	v.before = append(v.before, madeUp(o.Before, cause, true)...)
	v.after = append(v.after, madeUp(o.After, cause, true)...)
	v.reply = append(v.reply, madeUp(o.Reply, cause, true)...)
	for _, note := range o.Notes {
		notes = append(notes, cause+": "+note)
	}
	if v.delay += o.Delay; o.Delay > 0 {
		notes = append(notes, fmt.Sprintf("%s delays %.60q by %s", cause, text, o.Delay))
	}
	return notes
}

func madeUp(lines []string, cause string, own bool) (pieces []piece) {
	for _, text := range lines {
		pieces = append(pieces, piece{whole: text + "\n", cause: cause, own: own})
	}
	return pieces
}

// ruleGUILine runs the rules on a whole line of the GUI's.
func (m *Machine) ruleGUILine(p piece) {
	v, _ := m.judge(decode.GUI, p.text())
	pass := func(pieces ...piece) {
		for _, p := range pieces {
			m.passOn(decode.GUI, delayed{wait: v.delay, piece: p})
		}
	}
	pass(v.before...)
	switch {
	case v.cause == "":
		pass(p)
	case v.replace == nil:
		pass(piece{raw: p.raw, cause: v.cause, dropped: true})
	default:
		p.change(v.replace[0], v.cause)
		pass(p)
		pass(madeUp(v.replace[1:], v.cause, false)...)
	}
	pass(v.after...)
	for _, p := range v.reply {
		p.reply = true
		pass(p)
	}
}

// ruleEngineLine runs the rules on an effect that is for the GUI, if it is a whole line.
func (m *Machine) ruleEngineLine(e Effect) {
	text, whole := strings.CutSuffix(e.Data, "\n")
	wasOpen := m.front.open
	if e.Action == Forward || e.Action == Send {
		m.front.open = !whole
	}
	var v verdictOfRules
	acted := false
	if whole && e.Action != Drop && (!wasOpen || m.fromEngine.open == openPrompt) && len(text) <= maxLine &&
		e.Cause != causePrompt && e.Cause != causeOperator && !strings.HasPrefix(e.Cause, rulePrefix) {
		v, acted = m.judge(decode.Engine, strings.TrimSuffix(text, "\r"))
	}
	if !acted && !m.front.toGUI.waiting() {
		m.effects = append(m.effects, e)
		return
	}
	pass := func(e Effect) { m.passOn(decode.Engine, delayed{wait: v.delay, effect: &e}) }
	send := func(pieces []piece) {
		for _, p := range pieces {
			var event decode.Event
			m.gui.Decode(decode.Engine, p.text(), &event)
			if p.own {
				m.announcer.sent(&event, true)
			}
			pass(Effect{Action: Send, Side: decode.GUI, Data: p.whole, Cause: p.cause})
		}
	}
	if wasOpen && (v.cause != "" || v.before != nil) {
		pass(Effect{Action: Send, Side: decode.GUI, Data: "\n", Cause: causePrompt})
	}
	send(v.before)
	switch {
	case v.cause == "":
		pass(e)
	case e.Action == Forward:
		pass(Effect{Action: Drop, Side: e.Side, Data: e.Data, Cause: v.cause})
	default:
		m.noteTaken(v.cause, text, e.Cause)
	}
	send(madeUp(v.replace, v.cause, false))
	send(v.after)
	for _, p := range v.reply {
		m.passOn(decode.Engine, delayed{wait: v.delay, piece: p})
	}
}

func (f *front) behind(from decode.Side) *backlog[delayed] {
	if from == decode.GUI {
		return &f.toEngine
	}
	return &f.toGUI
}

// passOn lets something leave the rules once its delay is over, and all from that side before it has left.
func (m *Machine) passOn(from decode.Side, d delayed) {
	queue := m.front.behind(from)
	if d.wait == 0 && !queue.waiting() {
		m.leave(d)
		return
	}
	size := len(d.piece.raw) + len(d.piece.whole)
	if d.effect != nil {
		size = len(d.effect.Data)
	}
	d.at = m.now + d.wait
	queue.add(d, size)
}

func (m *Machine) leave(d delayed) {
	if d.effect != nil {
		m.effects = append(m.effects, *d.effect)
	} else {
		m.queue = append(m.queue, d.piece)
	}
}

func (m *Machine) releaseDelayed(from decode.Side) {
	for queue := m.front.behind(from); queue.waiting() && (queue.items[0].at <= m.now || queue.overflows()); {
		m.leave(queue.take())
	}
}

func (f *front) timer(from decode.Side) timer {
	if queue := f.behind(from); queue.waiting() {
		return timer{at: queue.items[0].at, set: true}
	}
	return timer{}
}
