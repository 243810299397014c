package logs

import (
	"strings"

	"github.com/wbtap/wbtap/decode"
)

// parseCuteChess reads cutechess-cli's "195 <Pebble 0.4(0): uciok", and the GUI's pane, which has no times.
func parseCuteChess(line string, s *said) bool {
	if line = cutMilliseconds(line, s); !cutArrow(&line, s) {
		return parseCuteChessVerdict(line, s)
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

// parseCuteChessVerdict reads the lines in which the GUI gives up on an engine, since nothing else shows that.
func parseCuteChessVerdict(line string, s *said) bool {
	s.from, s.text = decode.Tap, "note the GUI says: "+line
	if name, ok := strings.CutPrefix(line, "Terminating process of engine "); ok {
		s.key = strings.TrimSuffix(strings.TrimSpace(name[strings.LastIndexByte(name, '(')+1:]), ")")
		return true
	}
	players, verdict, _ := strings.Cut(line, "): ")
	_, players, _ = strings.Cut(players, " (")
	white, black, _ := strings.Cut(players, " vs ")
	if s.label = white + "("; strings.Contains(verdict, "{Black") {
		s.label = black + "("
	}
	return strings.HasPrefix(line, "Finished game ") && (strings.Contains(verdict, "disconnects") || strings.Contains(verdict, "stalls"))
}
