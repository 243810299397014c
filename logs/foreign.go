package logs

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/wbtap/wbtap/decode"
)

// foreign is the state of reading another program's log.
type foreign struct {
	engines   []engineSlot // the most recently heard last
	clock     clock
	start     time.Time
	starting  said   // an announced process that has not spoken yet
	title     bool   // the next line names the engine
	named     string // and this was the name
	joinsKey  string // the engine that the previous line was written to, if it was
	joinsNext bool
	outside   bool // of the fences
}

// engineSlot is the session of one key.
type engineSlot struct {
	key, label string
	run        int // 1 for the first of that label
	session    *Session
	shared     bool // another reader has the session too, so it must be copied before it changes
	over       bool // it has been told to quit, or has ended
	copies     [2]*Session
}

// maxEngines bounds how many are remembered. Those that are over go first.
const maxEngines = 300

// nextForeign reads up to the next line that is traffic.
func (r *Reader) nextForeign(e *Entry) error {
	f := &r.foreign
	for {
		raw, err := r.lines.next()
		if err == io.EOF && !r.Growing {
			raw, err = r.lines.last()
		}
		if err != nil {
			return err
		}
		line, ok := r.layout.tidy(string(raw))
		var s said
		// In a bare paste, nothing but the fence tells the engine's chatter from the text below.
		if !ok && isFence(line) && r.layout.name == bareFormat && r.session != nil {
			f.outside = !f.outside
		}
		switch {
		case !ok || line == "" || f.outside:
			continue
		case r.layout.parse(line, &s):
		case f.joinsNext && r.continues(line):
			s = said{from: decode.GUI, text: line, key: f.joinsKey}
		default:
			f.joinsNext = false
			continue
		}
		if r.take(&s, e) {
			e.Recoded = !utf8.Valid(raw)
			return nil
		}
	}
}

// continues reports whether a line without a prefix is a further command, and not a note of the GUI's.
func (r *Reader) continues(line string) bool {
	var e decode.Event
	r.foreign.engines[len(r.foreign.engines)-1].session.gui.Decode(decode.GUI, line, &e)
	return isKnown(&e)
}

// take turns a parsed line into an entry, or reports false if it only sets the scene.
func (r *Reader) take(s *said, e *Entry) bool {
	f := &r.foreign
	switch {
	case s.title || f.title:
		f.title, f.named = s.title, s.text
		return false
	case s.starts:
		f.starting = *s
		return false
	case s.from == decode.Tap && s.text == "":
		return false
	}
	if s.key == "" && s.label != "" {
		for _, slot := range f.engines {
			if strings.HasPrefix(slot.label, s.label) {
				s.key = slot.key // of several, the one that was heard last
			}
		}
	}
	i := f.find(s.key)
	if s.from == "" {
		state := &decode.Session{}
		if i >= 0 {
			state = f.engines[i].session.gui
		}
		var probe decode.Event
		s.from = guessSide(state, s.text)
		if state.Decode(s.from, s.text, &probe); i < 0 && r.layout.name == bareFormat && (!isKnown(&probe) || !isTelling(&probe) && isSentence(s.text)) {
			return false // whatever was written above the paste
		}
	}
	if i < 0 && s.from == decode.Tap {
		return false
	}
	at := f.clock.read(s.stamp)
	slot := r.slotFor(s, i)
	*e = Entry{
		Route: Route{From: s.from}, Line: r.lines.number, Session: slot.session, Time: at,
		Text: s.text[:min(len(s.text), MaxLine)], Ending: "\n", Cut: len(s.text) > MaxLine,
	}
	r.session = slot.session
	r.session.decode(e)
	slot.over = slot.over || r.session.Ended || e.Event.Kind == decode.KindQuit
	f.joinsKey, f.joinsNext = s.key, r.layout.joins && s.from == decode.GUI
	return true
}

func isSentence(text string) bool {
	return strings.Count(text, " ") > 1 || strings.HasPrefix(text, "#")
}

func (f *foreign) find(key string) int {
	for i := len(f.engines) - 1; i >= 0; i-- {
		if f.engines[i].key == key {
			return i
		}
	}
	return -1
}

// slotFor returns the session that a line belongs to, moved to the end and ready to change.
func (r *Reader) slotFor(s *said, i int) *engineSlot {
	f := &r.foreign
	greets := s.from == decode.GUI && slices.Contains([]string{"xboard", "uci"}, strings.TrimSpace(s.text))
	announced := f.starting.starts && (greets || f.starting.command == "")
	var slot engineSlot
	if i >= 0 {
		slot = f.engines[i]
	}
	if i < 0 || announced || greets && slot.over {
		slot = r.newSlot(s, announced)
	}
	if slot.shared {
		slot.session, slot.shared = slot.session.copy((*decode.Session).Clone), false
	}
	if slot.copies = [2]*Session{}; i < 0 && len(f.engines) >= maxEngines/10 {
		if i = slices.IndexFunc(f.engines, func(old engineSlot) bool { return old.over }); len(f.engines) == maxEngines {
			i = max(i, 0)
		}
	}
	if i >= 0 {
		f.engines = slices.Delete(f.engines, i, i+1)
	}
	f.engines = append(f.engines, slot)
	return &f.engines[len(f.engines)-1]
}

func (r *Reader) newSlot(s *said, announced bool) engineSlot {
	f := &r.foreign
	slot := engineSlot{key: s.key, label: cmp.Or(s.label, s.key, f.named, "engine"), run: 1, session: newSession(r.sessions)}
	r.sessions++
	for _, other := range f.engines {
		if other.label == slot.label {
			slot.run = max(slot.run, other.run+1)
		}
	}
	if f.clock.kind == dated && f.start.IsZero() {
		f.start = time.Unix(0, int64(f.clock.origin)).UTC()
	}
	h := &slot.session.Header
	h.Label, h.Format, h.Start, h.Untimed = slot.label, r.layout.name, f.start, f.clock.kind == noStamp
	if slot.run > 1 {
		h.Label += fmt.Sprint("#", slot.run)
	}
	if announced {
		h.Command, f.starting = strings.Fields(f.starting.command), said{}
	}
	return slot
}

// fork copies the sessions that have changed since the last fork of the same kind.
func (f *foreign) fork(kind copyKind) foreign {
	c := *f
	c.engines = make([]engineSlot, len(f.engines))
	for i := range f.engines {
		slot := &f.engines[i]
		if c.engines[i] = *slot; slot.shared {
			continue // it does not change, and other goroutines may be reading the slot
		}
		if slot.copies[kind] == nil {
			slot.copies[kind] = slot.session.copy(copiers[kind])
		}
		c.engines[i].session, c.engines[i].shared = slot.copies[kind], true
	}
	return c
}
