package logs

import "strings"

// parsePyChess reads "10:15:00.001 ('Pebble', '10:03:0.000') DEBUG: uci", which has no direction.
func parsePyChess(line string, s *said) bool {
	prefix, text, found := strings.Cut(line, ") DEBUG:")
	clock, tuple, isTuple := strings.Cut(prefix, "(")
	findClock(clock, s)
	name, _, _ := strings.Cut(tuple, ", ")
	s.key, s.label, s.text = tuple, strings.Trim(strings.TrimPrefix(name, "u'"), `'"`), afterBlank(text)
	return found && isTuple
}
