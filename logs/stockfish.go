package logs

import (
	"strings"

	"github.com/wbtap/wbtap/decode"
)

// parseStockfish reads the engine's own Debug Log File: ">> isready" and "<< readyok".
func parseStockfish(line string, s *said) bool {
	text, toEngine := strings.CutPrefix(line, ">>")
	if s.from = decode.GUI; !toEngine {
		text, s.from = strings.TrimPrefix(line, "<<"), decode.Engine
	}
	s.text = afterBlank(text)
	return text != line && (text == "" || s.text != text)
}

// parseLc0 reads the same arrows behind "0314 10:15:00.005185 7001 file.cc:73] ", of which users cut columns.
func parseLc0(line string, s *said) bool {
	if strings.Contains(line, "= Log started. =") {
		s.starts = true
		return true
	}
	at := strings.IndexAny(line, "<>")
	if at < 1 || line[at-1] != ' ' {
		return false
	}
	findClock(line[:at], s)
	return (s.stamp.kind != noStamp || strings.HasSuffix(line[:at], "] ")) && parseStockfish(line[at:], s)
}
