package logs

import (
	"strconv"
	"strings"

	"github.com/wbtap/wbtap/decode"
)

// parsePythonChess reads "PREFIX<UciProtocol (pid=4100)>: << uci". The prefix is
// the user's, or lichess-bot's. Old versions have no colon.
func parsePythonChess(line string, s *said) bool {
	prefix, rest, found := strings.Cut(line, "(pid=")
	pid, rest, closed := strings.Cut(rest, ")>")
	if !found || !closed {
		return false
	}
	// lichess-bot's console has the place in the source as a last column.
	if at := strings.LastIndex(rest, " engine.py:"); at > 0 && strings.Trim(rest[at+len(" engine.py:"):], "0123456789 ") == "" {
		rest = strings.TrimRight(rest[:at], " ")
	}
	findClock(prefix, s)
	s.key, rest = "pid-"+pid, afterBlank(strings.TrimPrefix(rest, ":"))
	for _, route := range [...]struct {
		arrow string
		from  decode.Side
	}{{"<<", decode.GUI}, {">>", decode.Engine}, {"stderr >>", decode.Stderr}} {
		if text, ok := strings.CutPrefix(rest, route.arrow); ok {
			s.from, s.text = route.from, unquoteBytes(afterBlank(text))
			return true
		}
	}
	status, lost := strings.CutPrefix(rest, "Connection lost (exit code: ")
	status, _, _ = strings.Cut(status, ",")
	if s.from, s.text = decode.Tap, "exited "+status; strings.HasPrefix(status, "-") {
		s.text = "killed " + signalName(status[1:])
	}
	return lost && status != "None"
}

// signalName knows the numbers that all systems share.
func signalName(number string) string {
	names := [...]string{1: "SIGHUP", 2: "SIGINT", 3: "SIGQUIT", 4: "SIGILL", 6: "SIGABRT", 8: "SIGFPE", 9: "SIGKILL", 11: "SIGSEGV", 13: "SIGPIPE", 15: "SIGTERM"}
	if n, err := strconv.ParseUint(number, 10, 8); err == nil && int(n) < len(names) && names[n] != "" {
		return names[n]
	}
	return number
}

// unquoteBytes restores a line that was not UTF-8, which is logged as "b'...' (error)".
func unquoteBytes(text string) string {
	literal, isBytes := strings.CutPrefix(text, "b'")
	literal, _, hasError := strings.Cut(literal, "' (")
	if !isBytes || !hasError {
		return text
	}
	if plain, err := strconv.Unquote(`"` + strings.NewReplacer(`\'`, `'`, `"`, `\"`).Replace(literal) + `"`); err == nil {
		return plain
	}
	return text
}
