package rewrite

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/wbtap/wbtap/decode"
	"golang.org/x/text/encoding/charmap"
)

// cleanBytes is the fix clean-bytes.
func (m *Machine) cleanBytes(s *decode.Session, e *decode.Event) string {
	text := withoutControls(e.Text)
	legacy := !utf8.ValidString(text)
	var clean decode.Event
	s.Decode(e.From, text, &clean)
	switch setsOption := clean.Kind == decode.KindSetOption || clean.Kind == decode.KindEGTPath; {
	case setsOption && m.legacyOptions && !legacy:
		// The engine knows its options by the names that it gave them.
		if encoded, err := charmap.Windows1252.NewEncoder().String(text); err == nil {
			text = encoded
		}
	case setsOption && (m.legacyOptions || strings.ContainsAny(clean.Value, `/\`)):
		// A path means what its bytes do.
	case legacy:
		text = fromWindows1252(text)
		m.legacyOptions = m.legacyOptions || clean.Kind == decode.KindOption || clean.Kind == decode.KindFeature
	}
	switch text = strings.TrimRight(text, " \t"); clean.Kind {
	case decode.KindContinuation, decode.KindBook:
		return text // the blanks in front are what marks them
	case decode.KindThinking:
		if clean.Protocol == decode.CECP {
			return text // which is often in columns
		}
	case decode.KindMove, decode.KindPing, decode.KindPong, decode.KindGo, decode.KindPosition, decode.KindTime, decode.KindOtim:
		return strings.Join(strings.Fields(text), " ")
	}
	return strings.TrimLeft(text, " \t")
}

// lineEnd returns the length of the first line of data with its ending, or 0.
// With clean-bytes, a CR alone is an ending too.
func (m *Machine) lineEnd(s *stream, data string) int {
	n := strings.IndexByte(data, '\n') + 1
	if !m.config.has(fixCleanBytes) || s.passing {
		return n
	}
	if n > 0 {
		data = strings.TrimRight(data[:n-1], "\r")
	}
	return cmp.Or(strings.IndexByte(data, '\r')+1, n)
}

func withoutControls(text string) string {
	text = strings.TrimPrefix(strings.TrimPrefix(strings.ReplaceAll(text, "\ufeff", ""), "\xff\xfe"), "\xfe\xff")
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }) {
		return text
	}
	kept := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case strings.HasPrefix(text[i:], "\x1b["):
			for i += 2; i < len(text) && text[i] < '@'; {
				i++
			}
		case strings.HasPrefix(text[i:], "\x1b]"): // a window's title, up to BEL or the next escape
			for i+1 < len(text) && text[i+1] != '\a' && text[i+1] != '\x1b' {
				i++
			}
		case strings.HasPrefix(text[i:], "\x1b\\"):
			i++
		case c == '\r' || c == '\v' || c == '\f':
			kept = append(kept, ' ')
		case c == '\t' || c >= ' ' && c != 0x7f:
			kept = append(kept, c)
		}
	}
	return string(kept)
}

// fromWindows1252 leaves the characters that are UTF-8 already.
func fromWindows1252(text string) string {
	var b strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(text[0])
		}
		b.WriteRune(r)
		text = text[size:]
	}
	return b.String()
}
