package rules

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"
)

// budget is how large the regular expressions of one file, or of one filter, may
// still be. A few bytes such as \pL{1000} compile to a great many.
type budget int

// fullBudget counts instructions and character ranges, at about 50 bytes each.
const fullBudget budget = 400_000

// maxPattern is in bytes.
const maxPattern = 10_000

// spend reads a pattern, and takes its size from the budget.
func (b *budget) spend(pattern string) (*syntax.Regexp, *Error) {
	if len(pattern) > maxPattern {
		return nil, &Error{1, "the regular expression is longer than 10,000 bytes"}
	}
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		at := utf8.RuneCountInString(pattern[:max(0, strings.Index(pattern, bad.Expr))])
		return nil, &Error{at + 1, fmt.Sprintf("this is no regular expression: %s: %.60s", bad.Code, bad.Expr)}
	}
	if *b -= sizeOf(tree); *b < 0 {
		return nil, &Error{1, "the regular expressions are too large in all; use fewer counted repeats"}
	}
	return tree, nil
}

func sizeOf(tree *syntax.Regexp) budget {
	size := budget(1 + len(tree.Rune)/8)
	for _, part := range tree.Sub {
		size += sizeOf(part)
	}
	if tree.Op == syntax.OpLiteral {
		size = budget(len(tree.Rune))
	}
	return size * budget(max(1, tree.Min, tree.Max))
}

// pattern is a rule's match.
type pattern struct {
	*regexp.Regexp
	literal string // that every match holds, which is far quicker to look for
}

func compilePattern(text string, b *budget) (*pattern, *Error) {
	tree, bad := b.spend(text)
	if bad != nil {
		return nil, bad
	}
	p := &pattern{Regexp: regexp.MustCompile(text)}
	for _, part := range tree.Sub {
		// U+FFFD also matches a byte that is not UTF-8.
		if text := string(part.Rune); tree.Op == syntax.OpConcat && part.Op == syntax.OpLiteral && part.Flags&syntax.FoldCase == 0 &&
			len(text) > len(p.literal) && !strings.ContainsRune(text, utf8.RuneError) {
			p.literal = text
		}
	}
	return p, nil
}

func (p *pattern) matches(line string) bool {
	return strings.Contains(line, p.literal) && p.MatchString(line)
}
