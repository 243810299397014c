package rewrite

import (
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
)

const (
	// maxLine is how much of a line is gathered. A longer one passes untouched.
	maxLine = 1 << 20
	// promptWait and partWait are how long the engine's unfinished line is held
	// for its rest: engines that do not buffer write a line in many parts.
	promptWait = 10 * time.Millisecond
	partWait   = 500 * time.Millisecond
)

// opening is the state of the last line that a side has been given.
type opening uint8

const (
	closed     opening = iota
	openPrompt         // it is a prompt, which a newline of ours may end
	openLine           // its rest must come before anything else
)

// stream turns one side's bytes into lines.
type stream struct {
	from        decode.Side
	part        []byte // the unfinished line
	passed      int    // how much of part has been let through
	passing     bool   // the line's start has been let through, so its rest follows
	afterPrompt bool
	afterCR     bool // the latest line ended with one, so a newline may be its other half
	flush       timer

	open    opening
	waiting []Effect // injections that wait for the end of an open line
	ended   bool
}

// piece is a whole line, a part of one, or the end of a side's output.
type piece struct {
	raw         string
	whole       string  // the line that raw completes, if it does
	opens       opening // what raw leaves open
	passing     bool
	afterPrompt bool
	end         bool

	cause   string // why whole is not what raw was; with no raw, nobody said it
	own     bool   // replies to it are the tap's
	dropped bool   // a rule has withheld it
	reply   bool   // a rule's answer to the GUI, which waits its turn among the GUI's lines
}

// isLine reports whether the piece is a line of which nothing has been let through.
func (p *piece) isLine() bool { return p.whole != "" && !p.passing && len(p.whole) <= maxLine }

func (p *piece) text() string { return strings.TrimSuffix(p.whole[:len(p.whole)-1], "\r") }

func (p *piece) change(text, cause string) {
	if p.whole = text + "\n"; p.cause != "" && p.cause != cause {
		cause = p.cause + ", " + cause
	}
	p.cause = cause
}

func (m *Machine) stream(from decode.Side) *stream {
	if from == decode.GUI {
		return &m.fromGUI
	}
	return &m.fromEngine
}

func (m *Machine) split(s *stream, data string) {
	if rest, ok := strings.CutPrefix(data, "\n"); ok && s.afterCR {
		m.accept(s.from, piece{raw: "\n", cause: causeOfFix(fixCleanBytes), dropped: true})
		data = rest
	}
	for s.afterCR = false; data != ""; {
		n := m.lineEnd(s, data)
		if n == 0 {
			s.afterCR = false
			m.gather(s, data)
			return
		}
		p := piece{raw: data[:n], whole: data[:n], passing: s.passing, afterPrompt: s.afterPrompt}
		if len(s.part) > 0 {
			p.whole = string(s.part) + p.raw
			p.raw = p.whole[s.passed:]
		}
		if s.afterCR = data[n-1] == '\r'; s.afterCR {
			p.whole += "\n"
		}
		s.part, s.passed, s.passing, s.afterPrompt, s.flush = s.part[:0], 0, false, false, timer{}
		m.accept(s.from, p)
		data = data[n:]
	}
}

// gather keeps an unfinished line. The GUI's waits for its end however long that
// takes, since XBoard writes "usermove " and the move separately.
func (m *Machine) gather(s *stream, data string) {
	s.part = append(s.part, data...)
	switch {
	case s.passing || len(s.part) > maxLine:
		m.flushPart(s, openLine)
	case s.from == decode.Engine && m.config.has(fixQuietChatter) && m.partKind() == openPrompt:
		s.flush = timer{} // what follows it decides what becomes of it
	case s.from == decode.Engine && m.looksLikePrompt():
		s.flush = after(m.now, promptWait)
	case !m.config.Rewrites() && !m.owed.pending():
		m.flushPart(s, openLine)
	case s.from == decode.Engine:
		s.flush = after(m.now, partWait)
	}
}

func (m *Machine) looksLikePrompt() bool {
	text := strings.TrimRight(string(m.fromEngine.part[max(0, len(m.fromEngine.part)-8):]), " ")
	return (strings.HasSuffix(text, ":") || strings.HasSuffix(text, ">")) && m.partKind() == openPrompt
}

// partKind says whether the engine's unfinished line may be ended for it.
func (m *Machine) partKind() opening {
	var e decode.Event
	if m.engine.Decode(decode.Engine, string(m.fromEngine.part), &e); e.Kind == decode.KindPrompt || e.Kind == decode.KindUnknown {
		return openPrompt
	}
	return openLine
}

// flushPart lets an unfinished line through.
func (m *Machine) flushPart(s *stream, opens opening) {
	s.flush = timer{}
	if len(s.part) == s.passed {
		return
	}
	p := piece{raw: string(s.part[s.passed:]), opens: opens, afterPrompt: s.afterPrompt || s.passing}
	if opens == openPrompt {
		s.part, s.afterPrompt = s.part[:0], true
	} else {
		s.part, s.passing = s.part[:min(len(s.part), maxLine)], true
	}
	s.passed = len(s.part)
	m.accept(s.from, p)
}

// deliver handles a piece, or reports false if a script must run first.
func (m *Machine) deliver(from decode.Side, p piece) bool {
	s := m.stream(from)
	switch {
	case p.end:
		if from == decode.GUI && !m.beforeEndOfInput() {
			return false
		}
		m.release()
		m.emit(Effect{Action: Close, Side: from})
		s.ended = true
	case p.dropped:
		m.emit(Effect{Action: Drop, Side: from, Data: p.raw, Cause: p.cause})
	case p.reply:
		m.send(decode.GUI, p.text(), p.cause)
	case p.opens != closed:
		if from == decode.Engine {
			if m.release(); !p.afterPrompt {
				m.endPrompt()
			}
		}
		m.emit(Effect{Action: Forward, Side: from, Data: p.raw})
		s.open = p.opens
	default:
		return m.deliverLine(s, p)
	}
	return true
}

func (m *Machine) deliverLine(s *stream, p piece) bool {
	l := line{raw: p.raw, afterPrompt: p.afterPrompt || p.passing, cause: p.cause, own: p.own}
	text := p.text()
	m.belief(s.from).Decode(s.from, text[:min(len(text), maxLine)], &l.Event)
	switch {
	case p.passing:
		m.belief(s.from).Apply(&l.Event, m.now)
		m.owed.settle(&l.Event, m)
		m.forward(&l)
		for _, e := range s.waiting {
			m.emit(e)
		}
		s.waiting = nil
	case s.from == decode.GUI:
		m.front.busy = p.own
		done := m.guiLine(&l)
		m.front.busy = false
		return done
	default:
		m.engineLine(&l)
	}
	return true
}

// endPrompt ends a prompt that the GUI has been given, so that what follows starts a line.
func (m *Machine) endPrompt() {
	if m.fromEngine.open == openPrompt {
		m.emit(Effect{Action: Send, Side: decode.GUI, Data: "\n", Cause: causePrompt})
		m.fromEngine.open = closed
	}
}
