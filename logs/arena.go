package logs

import (
	"strings"

	"github.com/wbtap/wbtap/decode"
)

// parseArena reads "2031-03-14 10:15:00.003-->1:uci".
func parseArena(line string, s *said) bool {
	head := line[:min(len(line), 32)]
	line = strings.TrimLeft(line[len(head)-len(findClock(head, s)):], " ")
	rest, toEngine := strings.CutPrefix(line, "-->")
	if s.from = decode.GUI; !toEngine {
		rest, s.from = strings.TrimPrefix(line, "<--"), decode.Engine
	}
	slot, text, found := strings.Cut(rest, ":")
	_, digits := cutDigits(slot)
	s.key, s.label, s.text = slot, "engine-"+slot, text
	return found && rest != line && digits > 0 && digits == len(slot)
}
