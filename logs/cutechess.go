package logs

import "strings"

// parseCuteChess reads cutechess-cli's "195 <Pebble 0.4(0): uciok", and the GUI's pane, which has no times.
func parseCuteChess(line string, s *said) bool {
	if line = cutMilliseconds(line, s); !cutArrow(&line, s) {
		return false
	}
	prefix, text, found := strings.Cut(line, "):")
	open := strings.LastIndexByte(prefix, '(')
	if _, digits := cutDigits(prefix[open+1:]); !found || open < 0 || digits == 0 || open+1+digits != len(prefix) {
		return false
	}
	// The name may change after the handshake, and the number does not.
	s.key, s.label, s.text = prefix[open+1:], line[:len(prefix)+1], afterBlank(text)
	return !strings.HasPrefix(prefix, " ")
}
