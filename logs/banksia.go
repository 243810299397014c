package logs

import (
	"strings"

	"github.com/wbtap/wbtap/decode"
)

// parseBanksia reads "[GAME.][10:15:00 ][NAME]< uci". Its arrows point at the engine's name.
func parseBanksia(line string, s *said) bool {
	at := strings.IndexAny(line, "<>")
	if at < 0 || at > 80 || at+1 < len(line) && line[at+1] != ' ' {
		return false
	}
	prefix, game := line[:at], ""
	if _, digits := cutDigits(prefix); digits > 0 && strings.HasPrefix(prefix[digits:], ".") {
		game, prefix = prefix[:digits+1], prefix[digits+1:]
	}
	name := strings.TrimSpace(findClock(prefix, s))
	if s.from, s.key, s.text = decode.GUI, game+name, afterBlank(line[at+1:]); line[at] == '>' {
		s.from = decode.Engine
	}
	return name != "banksia"
}
