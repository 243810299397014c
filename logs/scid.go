package logs

import (
	"strings"

	"github.com/wbtap/wbtap/decode"
)

// parseScid reads "Scid  : uci" and "Engine: uciok". Under the title, "Engine:" gives the name instead.
func parseScid(line string, s *said) bool {
	from, text, found := strings.Cut(line, ":")
	switch s.text = afterBlank(text); strings.TrimSpace(from) {
	case "Scid-Engine communication log file":
		s.title = true
		return true
	case "Scid":
		s.from = decode.GUI
	case "Engine":
		s.from = decode.Engine
	}
	return found && s.from != ""
}
