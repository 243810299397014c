package logs

import (
	"strings"

	"github.com/wbtap/wbtap/decode"
)

// parseFastchess reads "[Engine] [10:15:00.002074] <  1400>  Pebble <--- uci", and the form of 2024 without the level.
func parseFastchess(line string, s *said) bool {
	prefix, rest, found := strings.Cut(line, ">")
	if !found || !strings.HasPrefix(line, "[") {
		return false
	}
	_, thread, _ := strings.Cut(findClock(prefix, s), "<")
	name, text, toEngine := strings.Cut(rest, " <---")
	s.from = decode.GUI
	if before, after, fromEngine := strings.Cut(rest, " --->"); fromEngine && len(before) < len(name) {
		name, text, s.from = before, after, decode.Engine
	} else if !toEngine {
		return false
	}
	if name, found = strings.CutPrefix(strings.TrimSpace(name), "<stderr> "); found {
		s.from = decode.Stderr
	}
	s.key, s.label, s.text = strings.TrimSpace(thread)+" "+name, name, afterBlank(text)
	return !strings.HasPrefix(name, "fastchess ---")
}
