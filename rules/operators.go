package rules

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/wbtap/wbtap/decode"
)

var (
	arithmetic = map[string]func(a, b decode.Seconds) decode.Value{
		"+": func(a, b decode.Seconds) decode.Value { return a + b },
		"-": func(a, b decode.Seconds) decode.Value { return a - b },
		"*": func(a, b decode.Seconds) decode.Value { return a * b },
		"/": func(a, b decode.Seconds) decode.Value { return a / divisor(b) },
		"%": func(a, b decode.Seconds) decode.Value {
			return decode.Seconds(math.Mod(float64(a), float64(divisor(b))))
		},
	}
	orderings = map[string]func(a, b decode.Seconds) decode.Value{
		"<":  func(a, b decode.Seconds) decode.Value { return decode.Bool(a < b) },
		"<=": func(a, b decode.Seconds) decode.Value { return decode.Bool(a <= b) },
		">":  func(a, b decode.Seconds) decode.Value { return decode.Bool(a > b) },
		">=": func(a, b decode.Seconds) decode.Value { return decode.Bool(a >= b) },
	}
	textTests = map[string]func(s, part string) bool{
		"contains": strings.Contains, "startsWith": strings.HasPrefix, "endsWith": strings.HasSuffix,
	}
)

// errDivision is the one way in which evaluation fails. It is a panic up to [Condition.evaluate].
var errDivision = errors.New("division by zero")

func divisor(b decode.Seconds) decode.Seconds {
	if b == 0 {
		panic(errDivision)
	}
	return b
}

func compileBinary(n *node) (eval evaluator, t valueType, err error) {
	switch op := n.name; {
	case arithmetic[op] != nil:
		eval, err = pair(n.operands[0], number, n.operands[1], number, arithmetic[op])
		return eval, number, err
	case orderings[op] != nil:
		eval, err = pair(n.operands[0], number, n.operands[1], number, orderings[op])
	case textTests[op] != nil:
		eval, err = pair(n.operands[0], text, n.operands[1], text, func(s, part decode.Text) decode.Value {
			return decode.Bool(textTests[op](string(s), string(part)))
		})
	case op == "==" || op == "!=":
		eval, err = compileEquality(n.operands[0], n.operands[1], op == "==")
	case op == "&&" || op == "and":
		eval, err = compileLogic(n, false)
	case op == "||" || op == "or":
		eval, err = compileLogic(n, true)
	case op == "in":
		eval, err = compileIn(n)
	default:
		eval, err = compileMatches(n)
	}
	return eval, truth, err
}

// compileLogic stops at the left side when that has the decisive value.
func compileLogic(n *node, decisive bool) (evaluator, error) {
	left, err := compileAs(n.operands[0], truth)
	if err != nil {
		return nil, err
	}
	right, err := compileAs(n.operands[1], truth)
	return func(s Subject) decode.Value {
		if isTrue(left(s)) == decisive {
			return decode.Bool(decisive)
		}
		return right(s)
	}, err
}

func compileEquality(left, right *node, equal bool) (evaluator, error) {
	operand, t, err := compile(left)
	if err != nil {
		return nil, err
	}
	if right.form == literal && right.value == nil {
		return func(s Subject) decode.Value { return decode.Bool(operand(s) == nil == equal) }, nil
	}
	if t == list {
		return nil, left.fault(fmt.Sprintf("%s is a list: use in, len, or an index such as [0]", left))
	}
	if wanted, ok := right.value.(decode.Text); ok {
		if values := valuesOf(left.String()); values != nil && !slices.Contains(values, string(wanted)) {
			return nil, right.fault(fmt.Sprintf("%s is never %q%s", left, wanted, hintFor(string(wanted), values)))
		}
	}
	if wanted, ok := right.value.(decode.Text); ok && t == text { // by far the commonest test
		return func(s Subject) decode.Value {
			value, has := operand(s).(decode.Text)
			return decode.Bool(has && value == wanted == equal)
		}, nil
	}
	return pair(left, t, right, t, func(a, b decode.Value) decode.Value { return decode.Bool(a == b == equal) })
}

func compileIn(n *node) (evaluator, error) {
	if n.operands[1].form != listOf {
		return pair(n.operands[0], text, n.operands[1], list, func(item decode.Text, items decode.List) decode.Value {
			return decode.Bool(slices.Contains(items, string(item)))
		})
	}
	var tests []evaluator
	for _, item := range n.operands[1].operands {
		test, err := compileEquality(n.operands[0], item, true)
		if err != nil {
			return nil, err
		}
		tests = append(tests, test)
	}
	return func(s Subject) decode.Value {
		return decode.Bool(slices.ContainsFunc(tests, func(test evaluator) bool { return isTrue(test(s)) }))
	}, nil
}

func compileMatches(n *node) (evaluator, error) {
	source, ok := n.operands[1].value.(decode.Text)
	if !ok {
		return nil, n.operands[1].fault("matches needs a regular expression in quotes")
	}
	pattern := regexp.MustCompile(string(source)) // the budget has parsed it
	return pair(n.operands[0], text, n.operands[1], text, func(s, _ decode.Text) decode.Value {
		return decode.Bool(pattern.MatchString(string(s)))
	})
}
