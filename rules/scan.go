package rules

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wbtap/wbtap/decode"
)

// token is a word, an operator or a literal. The last has no text.
type token struct {
	text   string // as written
	value  decode.Value
	offset int
}

const maxTokens = 10_000

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func errorIn(source string, offset int, message string) *Error {
	return &Error{utf8.RuneCountInString(source[:offset]) + 1, message}
}

func scan(source string) (tokens []token, _ *Error) {
	for rest := strings.TrimLeftFunc(source, unicode.IsSpace); rest != ""; rest = strings.TrimLeftFunc(rest, unicode.IsSpace) {
		t, problem := scanToken(rest)
		t.offset = len(source) - len(rest)
		switch {
		case problem != "":
			return nil, errorIn(source, t.offset+len(t.text), problem)
		case len(tokens) == maxTokens:
			return nil, errorIn(source, t.offset, "the condition is too long")
		}
		tokens, rest = append(tokens, t), rest[len(t.text):]
	}
	return append(tokens, token{offset: len(source)}), nil
}

// scanToken reads the start of s. With a problem, the token's text is what comes before that.
func scanToken(s string) (_ token, problem string) {
	first, _ := utf8.DecodeRuneInString(s)
	switch {
	case first == '"' || first == '\'' || first == '`':
		return scanText(s)
	case first >= '0' && first <= '9' || first == '.':
		word := s[:len(s)-len(strings.TrimLeftFunc(s, func(r rune) bool { return isWordRune(r) || r == '.' }))]
		value, err := strconv.ParseFloat(strings.ReplaceAll(word, "_", ""), 64)
		if err != nil {
			return token{}, fmt.Sprintf("%.40s is no number (times are in seconds, and text needs quotes)", word)
		}
		return token{text: word, value: decode.Seconds(value)}, ""
	case isWordRune(first):
		t := token{text: s[:len(s)-len(strings.TrimLeftFunc(s, isWordRune))]}
		if t.text == "true" || t.text == "false" {
			t.value = decode.Bool(t.text == "true")
		}
		return t, ""
	}
	for _, operator := range [...]string{"==", "!=", "<=", ">=", "&&", "||", "<", ">", "!", "+", "-", "*", "/", "%", "(", ")", "[", "]", ","} {
		if strings.HasPrefix(s, operator) {
			return token{text: operator}, ""
		}
	}
	switch first {
	case '=':
		return token{}, "write == to compare"
	case '&', '|':
		return token{}, fmt.Sprintf("write %c%[1]c", first)
	default:
		return token{}, fmt.Sprintf("%q cannot be used in a condition", first)
	}
}

// scanText reads a string. A backslash that starts no escape stands for itself, as regular expressions need.
func scanText(s string) (_ token, problem string) {
	var value strings.Builder
	for rest := s[1:]; rest != ""; {
		if rest[0] == s[0] {
			return token{text: s[:len(s)-len(rest)+1], value: decode.Text(value.String())}, ""
		}
		r, wide, after, err := strconv.UnquoteChar(rest, s[0])
		switch {
		case rest[0] != '\\' || s[0] == '`' || err != nil || strings.HasPrefix(rest, `\b`):
			value.WriteByte(rest[0])
			after = rest[1:]
		case wide:
			value.WriteRune(r)
		default:
			value.WriteByte(byte(r))
		}
		rest = after
	}
	return token{text: s}, "a closing quote is missing"
}
