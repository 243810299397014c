// Package visible makes text from an engine or a log safe to put on a terminal.
package visible

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// String spells out every byte that would act on a terminal or could not be
// seen: controls, invalid UTF-8, byte order marks and the like.
func String(s string) string { return spell(s, unicode.MaxRune) }

// ASCII is [String] for a terminal that has no other characters.
func ASCII(s string) string { return spell(s, unicode.MaxASCII) }

func spell(s string, highest rune) string {
	if strings.IndexFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) < 0 {
		return s
	}
	var b strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '\t':
			b.WriteString(`\t`)
		case r == '\r':
			b.WriteString(`\r`)
		case r == '\n':
			b.WriteString(`\n`)
		case size == 1 && (r < ' ' || r > '~'):
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case r > highest || !unicode.IsPrint(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
		s = s[size:]
	}
	return b.String()
}
