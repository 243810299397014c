package logs

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// tidy takes off what was done to a line on its way through consoles, editors
// and forums. It reports false for a line that is not part of the log.
func (l layout) tidy(line string) (string, bool) {
	line = strings.TrimPrefix(strings.TrimRight(line, "\r\n"), "\ufeff")
	if !utf8.ValidString(line) {
		line, _ = charmap.Windows1252.NewDecoder().String(line) // it maps every byte
	}
	// A browser keeps runs of blanks by making them unbreakable.
	line = strings.TrimLeft(strings.ReplaceAll(stripEscapes(line), "\u00a0", " "), " \t")
	for range l.quotes {
		rest, quoted := strings.CutPrefix(line, ">")
		if !quoted {
			return "", false
		}
		line = strings.TrimLeft(rest, " \t")
	}
	return line, !isFence(line) && line != "[...]"
}

func isFence(line string) bool {
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// stripEscapes removes the sequences that set colours and erase the line.
func stripEscapes(line string) string {
	if !strings.Contains(line, "\x1b[") {
		return line
	}
	var plain strings.Builder
	for {
		before, rest, found := strings.Cut(line, "\x1b[")
		if plain.WriteString(before); !found {
			return plain.String()
		}
		if line = strings.TrimLeft(rest, "0123456789;:?"); line != "" {
			line = line[1:]
		}
	}
}
