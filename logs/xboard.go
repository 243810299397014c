package logs

import (
	"strings"

	"github.com/wbtap/wbtap/decode"
)

// parseXBoard reads the debug file of XBoard and WinBoard: "924 >first : c2c4".
func parseXBoard(line string, s *said) bool {
	if rest, ok := strings.CutPrefix(line, "StartChildProcess (dir="); ok {
		_, s.command, s.starts = strings.Cut(rest, `") `)
		return s.starts
	}
	if which, ok := strings.CutPrefix(line, "Interrupting "); ok {
		s.from, s.key, s.text = decode.Tap, strings.TrimSpace(which), "signal SIGINT"
		return true
	}
	which, text, found := strings.Cut(cutMilliseconds(line, s), ":")
	if !found || !cutArrow(&which, s) {
		return false
	}
	s.key, s.text = strings.TrimSpace(which), strings.TrimPrefix(afterBlank(text), "### NON-COMPLIANT! ### ")
	// "usermove " and the move are two writes, each with a prefix.
	var second said
	if rest, ok := strings.CutPrefix(s.text, "usermove "); ok && !strings.Contains(rest, "usermove") && parseXBoard(rest, &second) {
		s.text = "usermove " + second.text
	}
	return s.key == "first" || s.key == "second"
}

// cutArrow reads a leading > as to the engine, and < as from it.
func cutArrow(text *string, s *said) bool {
	switch {
	case strings.HasPrefix(*text, ">"):
		s.from = decode.GUI
	case strings.HasPrefix(*text, "<"):
		s.from = decode.Engine
	default:
		return false
	}
	*text = (*text)[1:]
	return true
}

// afterBlank takes off the blank that ends a prefix. An editor may have done so on an empty line.
func afterBlank(text string) string { return strings.TrimPrefix(text, " ") }
