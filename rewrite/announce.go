package rewrite

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
)

// The options that XBoard's "fewer / more" controls drive.
const (
	countOption  = "MultiPV"
	marginOption = "Multi-PV Margin"
)

// featureWait is how long an engine that has sent no done is given to send its features.
const featureWait = time.Second

// announcer shows the GUI the tap's features in place of the engine's own.
type announcer struct {
	due   bool // the GUI has asked, and its list lacks the tap's features
	asked bool
	heard bool   // the engine has shown that it is past protover
	done  string // the engine's latest done, or ""
	wait  timer

	expected []expected // features that the GUI has yet to answer, in order
	answered expected   // the option that it accepted last
	accepts  []string   // features that the tap took out, and has yet to accept
}

type expected struct {
	name, value string
	own         bool
}

func (a *announcer) sent(e *decode.Event, own bool) {
	for _, f := range e.Features {
		a.expected = push(a.expected, expected{f.Name, f.Value, own})
	}
}

// takeFeatureReply withholds the GUI's answer to a feature of the tap's.
func (m *Machine) takeFeatureReply(l *line) bool {
	a := &m.announcer
	if l.Kind != decode.KindAccepted && l.Kind != decode.KindRejected {
		return false
	}
	// XBoard answers an option that it cannot read twice: accepted, then rejected with the text.
	f := a.answered
	a.answered = expected{}
	if l.Kind == decode.KindAccepted || l.Value == "" || !strings.HasPrefix(f.value, firstWord(l.Value)) {
		i := slices.IndexFunc(a.expected, func(f expected) bool { return f.name == l.Name })
		if i < 0 {
			return false
		}
		if f = a.expected[i]; f.name == "option" && l.Kind == decode.KindAccepted {
			a.answered = f
		}
		a.expected = slices.Delete(a.expected, i, i+1)
	}
	if f.own {
		m.drop(l, causeReply)
	}
	return f.own
}

// announces reports whether the tap may have features of its own.
func (m *Machine) announces() bool { return m.offersMultiVar() || m.config.has(fixAddPing) }

// watchHandshake follows the commands after which the GUI builds its list of options anew.
func (m *Machine) watchHandshake(l *line) {
	a := &m.announcer
	if !m.announces() {
		return
	}
	switch l.Kind {
	case decode.KindUCI:
		a.due = true
	case decode.KindProtover:
		// An engine may have declared everything as it started.
		early := !a.asked && a.done != "" && a.done != "0"
		if a.asked, a.due = true, true; early {
			m.announce()
		} else if a.done != "0" {
			a.wait = after(m.now, featureWait)
		}
	case decode.KindSetOption:
		a.due = a.due || a.asked && slices.ContainsFunc(m.gui.Options(), func(o decode.Option) bool {
			return o.Type == "reset" && o.Name == l.Name
		})
	}
}

// takeDeclarations handles the engine's side of the handshake, and reports whether it has dealt with the line.
func (m *Machine) takeDeclarations(l *line) bool {
	switch l.Kind {
	case decode.KindFeature:
		m.announcer.heard = true
		m.rewriteFeatures(l)
		return true
	case decode.KindThinking:
		m.announcer.heard = true
	case decode.KindOption:
		if m.offersMultiVar() && m.steering.claim(l.Option) {
			m.drop(l, causeMultiVar)
			return true
		}
	case decode.KindUCIOK:
		m.announce()
	case decode.KindError, decode.KindIllegal:
		if strings.Contains(l.Text, "protover") {
			m.announcer.heard = true
			m.announce()
		}
	}
	return false
}

// rewriteFeatures takes the engine's own controls out of a line, and puts the tap's before done=1.
func (m *Machine) rewriteFeatures(l *line) {
	a := &m.announcer
	var kept []string
	announceAt, cause := -1, causeMultiVar
	if !m.offersMultiVar() {
		cause = causeOfFix(fixAddPing)
	}
	for _, f := range l.Features {
		if f.Name == "ping" && m.addsPing() {
			continue
		}
		if m.offersMultiVar() && (f.Name == "multivar" || f.Option != nil && m.steering.claim(f.Option)) {
			a.accepts = append(a.accepts[:min(len(a.accepts), maxCommands)], f.Name)
			continue
		}
		if f.Name == "done" {
			if a.done, announceAt = f.Value, len(kept); f.Value == "0" {
				a.due, a.wait, announceAt = a.asked, timer{}, -1
				m.steering.ready = false
			}
		}
		kept = append(kept, f.Text)
	}
	relay := func(features []string) {
		if len(features) > 0 {
			m.relay(decode.GUI, "feature "+strings.Join(features, " "), cause)
		}
	}
	if len(kept) == len(l.Features) && (announceAt <= 0 || !a.due || !m.offersMultiVar() && !m.addsPing()) {
		if announceAt >= 0 {
			m.announce()
		}
		m.forward(l)
		return
	}
	m.drop(l, cause)
	if announceAt >= 0 {
		relay(kept[:announceAt])
		m.announce()
		kept = kept[announceAt:]
	}
	relay(kept)
}

// announce ends the wait for the engine's declarations, and adds the tap's if they are due.
func (m *Machine) announce() {
	a, base := &m.announcer, m.setting.base
	a.wait, m.steering.ready = timer{}, true
	if !a.due {
		return
	}
	if a.due = false; m.addsPing() {
		m.send(decode.GUI, "feature ping=1", causeOfFix(fixAddPing))
	}
	if !m.offersMultiVar() {
		return
	}
	form := `feature option="%s -spin %d %d %d"`
	if m.isUCI() {
		form = "option name %s type spin default %d min %d max %d"
	} else {
		m.send(decode.GUI, "feature multivar=1", causeMultiVar)
	}
	m.send(decode.GUI, fmt.Sprintf(form, countOption, base.Lines, 1, max(base.Lines, allLines)), causeMultiVar)
	m.send(decode.GUI, fmt.Sprintf(form, marginOption, base.Window, 0, max(base.Window, 10000)), causeMultiVar)
}

// acceptRemoved answers the features that the GUI never saw.
func (m *Machine) acceptRemoved() {
	for _, name := range m.announcer.accepts {
		m.sendEngine(causeMultiVar, "accepted "+name)
	}
	m.announcer.accepts = nil
}
