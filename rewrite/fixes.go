package rewrite

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/spell"
)

// Fix is a named fix with its value. [ParseFix] makes one.
type Fix struct {
	name  string
	value time.Duration
}

// FixInfo describes a named fix.
type FixInfo struct {
	Usage string // its name, with "=MS" if it takes milliseconds
	About string

	// repair returns the text that a line should have. The session is as it was
	// before the line. A fix that holds or answers lines has none.
	repair func(m *Machine, s *decode.Session, e *decode.Event) string
}

// The fixes that other files ask about.
const (
	fixCleanBytes   = "clean-bytes"
	fixQuietChatter = "quiet-chatter"
	fixMoveMargin   = "move-margin"
	fixAddPing      = "add-ping"
	fixHoldBestMove = "hold-bestmove"
	fixSortMultiPV  = "sort-multipv"
	fixPace         = "pace"
	fixPTY          = "pty"
)

// Fixes lists the named fixes, in the order in which they are applied.
func Fixes() []FixInfo {
	return []FixInfo{
		{fixCleanBytes, "Remove byte order marks, control bytes, colours and stray blanks, and turn Windows-1252 into UTF-8", (*Machine).cleanBytes},
		{fixQuietChatter, "Turn what the engine says outside the protocol into comments, and remove its prompts", (*Machine).quietChatter},
		{"notation", "Write moves in the standard way: promotion in lower case, no dashes, castling in the right form", (*Machine).mendNotation},
		{"mate-scores", "Write mate scores in the standard encoding", (*Machine).mendMateScore},
		{"clamp-clocks", "Make the clock values that the engine is told whole, positive, and small enough for 32 bits", (*Machine).clampClocks},
		{fixMoveMargin + "=MS", "Tell the engine that it has MS milliseconds less than it has", (*Machine).takeMargin},
		{fixAddPing, "Declare and answer ping for a CECP engine that lacks it", nil},
		{fixHoldBestMove, "Hold a UCI bestmove that comes during go ponder or go infinite until ponderhit or stop", nil},
		{fixSortMultiPV, "Sort and renumber the multipv lines of a UCI engine by their scores", nil},
		{fixPace + "=MS", "Leave MS milliseconds between lines to an engine that garbles bursts", nil},
		{fixPTY, "Give the engine a pseudo-terminal for its output, so that it need not flush (not on Windows)", nil},
	}
}

func (i FixInfo) name() string { return strings.TrimSuffix(i.Usage, "=MS") }

// ParseFix reads NAME or NAME=MS.
func ParseFix(text string) (Fix, error) {
	name, value, hasValue := strings.Cut(strings.TrimSpace(text), "=")
	var names []string
	for _, info := range Fixes() {
		if names = append(names, info.name()); info.name() != name {
			continue
		}
		ms, err := strconv.ParseUint(strings.TrimSuffix(value, "ms"), 10, 32)
		switch takesValue := info.Usage != name; {
		case !takesValue && hasValue:
			return Fix{}, errors.New(name + " takes no value")
		case takesValue && (err != nil || ms > 600_000):
			return Fix{}, fmt.Errorf("%s takes from 0 to 600000 milliseconds, as in %[1]s=60", name)
		}
		return Fix{name, time.Duration(ms) * time.Millisecond}, nil
	}
	return Fix{}, fmt.Errorf("there is no fix %.40q%s; wbtap rules list describes them", name, spell.Suggest(name, names))
}

// String returns what [ParseFix] reads.
func (f Fix) String() string {
	if slices.ContainsFunc(Fixes(), func(i FixInfo) bool { return i.Usage == f.name }) {
		return f.name
	}
	return fmt.Sprint(f.name, "=", f.value.Milliseconds())
}

// fix returns the latest value that a fix was given, and whether it is on.
func (c *Config) fix(name string) (value time.Duration, on bool) {
	for _, f := range c.Fixes {
		if f.name == name {
			value, on = f.value, true
		}
	}
	return value, on
}

func (c *Config) has(name string) bool {
	_, on := c.fix(name)
	return on
}

// WantsTerminal reports whether the engine's output is to be a pseudo-terminal,
// which is the one fix that is up to the caller.
func (c *Config) WantsTerminal() bool { return c.has(fixPTY) }

// Rewrites reports whether a [Machine] has anything to do.
func (c *Config) Rewrites() bool {
	return c.MultiVar.Lines > 0 || len(c.Rules) > 0 || slices.ContainsFunc(c.Fixes, func(f Fix) bool { return f.name != fixPTY })
}

func causeOfFix(name string) string { return "fix " + name }

// repair runs a whole line through the fixes that change its text.
func (m *Machine) repair(s *decode.Session, from decode.Side, p *piece) {
	if len(m.repairs) == 0 {
		return
	}
	e := &m.repaired
	s.Decode(from, p.whole[:len(p.whole)-1], e) // with a CR, which is for a fix to see
	for _, f := range m.repairs {
		if text := f.repair(m, s, e); text != e.Text {
			p.change(text, causeOfFix(f.name()))
			s.Decode(from, text, e)
		}
	}
}

// editWords replaces each word of a line by what edit makes of it and of the
// word before it. A word that becomes empty takes the blanks before it along.
func editWords(line string, edit func(previous, word string) string) string {
	var b strings.Builder
	for previous := ""; ; {
		rest := strings.TrimLeft(line, " \t\r")
		if rest == "" {
			return b.String() + line
		}
		word := rest
		if end := strings.IndexAny(rest, " \t\r"); end >= 0 {
			word = rest[:end]
		}
		if edited := edit(previous, word); edited != "" {
			b.WriteString(line[:len(line)-len(rest)] + edited)
		}
		previous, line = word, rest[len(word):]
	}
}
