package logs

import (
	"strings"

	"github.com/wbtap/wbtap/decode"
)

// parseEnCroissant reads "gui, uci" and "engine, uciok". It looks like CSV, but nothing is quoted.
func parseEnCroissant(line string, s *said) bool {
	from, text, found := strings.Cut(line, ",")
	s.from, s.text = decode.Side(from), afterBlank(text)
	return found && (s.from == decode.GUI || s.from == decode.Engine)
}
