package logs

import (
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
)

// parsePolyglot reads "1931249700.003 Adapter->Engine: uci". The adapter's two
// conversations are the sessions "gui-side" and "engine-side".
func parsePolyglot(line string, s *said) bool {
	seconds, digits := cutDigits(line)
	fraction, rest := cutFraction(line[digits:])
	if digits > 0 && seconds < 1<<32 {
		s.stamp = stamp{dated, time.Duration(seconds)*time.Second + fraction}
	}
	rest = afterBlank(rest)
	if status, ok := strings.CutPrefix(rest, "POLYGLOT Child exited with status "); ok {
		s.from, s.key, s.text = decode.Tap, "engine-side", "exited "+strings.TrimSuffix(status, ".")
		return true
	}
	route, text, _ := strings.Cut(rest, ":")
	switch route {
	case "GUI->Adapter":
		s.from, s.key = decode.GUI, "gui-side"
	case "Adapter->GUI":
		s.from, s.key = decode.Engine, "gui-side"
	case "Adapter->Engine":
		s.from, s.key = decode.GUI, "engine-side"
	case "Engine->Adapter":
		s.from, s.key = decode.Engine, "engine-side"
	default:
		return false
	}
	if s.text = afterBlank(text); s.text == "EOF" {
		s.from, s.text = decode.Tap, "eof "+string(s.from)
	}
	return true
}
