package rules

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/spell"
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

func compileBinary(n *ast.BinaryNode) (eval evaluator, t valueType, err error) {
	switch op := n.Operator; {
	case arithmetic[op] != nil:
		eval, err = pair(n.Left, number, n.Right, number, arithmetic[op])
		return eval, number, err
	case orderings[op] != nil:
		eval, err = pair(n.Left, number, n.Right, number, orderings[op])
	case textTests[op] != nil:
		eval, err = pair(n.Left, text, n.Right, text, func(s, part decode.Text) decode.Value {
			return decode.Bool(textTests[op](string(s), string(part)))
		})
	case op == "==" || op == "!=":
		eval, err = compileEquality(n.Left, n.Right, op == "==")
	case op == "&&" || op == "and":
		eval, err = compileLogic(n, false)
	case op == "||" || op == "or":
		eval, err = compileLogic(n, true)
	case op == "in":
		eval, err = compileIn(n)
	case op == "matches":
		eval, err = compileMatches(n)
	default:
		err = errorAt(n, op+" cannot be used in a condition")
	}
	return eval, truth, err
}

// compileLogic stops at the left side when that has the decisive value.
func compileLogic(n *ast.BinaryNode, decisive bool) (evaluator, error) {
	left, err := compileAs(n.Left, truth)
	if err != nil {
		return nil, err
	}
	right, err := compileAs(n.Right, truth)
	return func(s Subject) decode.Value {
		if isTrue(left(s)) == decisive {
			return decode.Bool(decisive)
		}
		return right(s)
	}, err
}

func compileEquality(left, right ast.Node, equal bool) (evaluator, error) {
	operand, t, err := compile(left)
	if err != nil {
		return nil, err
	}
	if _, isNil := right.(*ast.NilNode); isNil {
		return func(s Subject) decode.Value { return decode.Bool(operand(s) == nil == equal) }, nil
	}
	if t == list {
		return nil, errorAt(left, fmt.Sprintf("%s is a list: use in, len, or an index such as [0]", left))
	}
	if literal, ok := right.(*ast.StringNode); ok {
		if values := valuesOf(left.String()); values != nil && !slices.Contains(values, literal.Value) {
			return nil, errorAt(right, fmt.Sprintf("%s is never %q%s", left, literal.Value, spell.Suggest(literal.Value, values)))
		}
	}
	if literal, ok := right.(*ast.StringNode); ok && t == text { // by far the commonest test
		return func(s Subject) decode.Value {
			value, has := operand(s).(decode.Text)
			return decode.Bool(has && string(value) == literal.Value == equal)
		}, nil
	}
	return pair(left, t, right, t, func(a, b decode.Value) decode.Value { return decode.Bool(a == b == equal) })
}

func compileIn(n *ast.BinaryNode) (evaluator, error) {
	array, isLiteral := n.Right.(*ast.ArrayNode)
	if !isLiteral {
		return pair(n.Left, text, n.Right, list, func(item decode.Text, items decode.List) decode.Value {
			return decode.Bool(slices.Contains(items, string(item)))
		})
	}
	var tests []evaluator
	for _, item := range array.Nodes {
		test, err := compileEquality(n.Left, item, true)
		if err != nil {
			return nil, err
		}
		tests = append(tests, test)
	}
	return func(s Subject) decode.Value {
		return decode.Bool(slices.ContainsFunc(tests, func(test evaluator) bool { return isTrue(test(s)) }))
	}, nil
}

func compileMatches(n *ast.BinaryNode) (evaluator, error) {
	literal, ok := n.Right.(*ast.StringNode)
	if !ok {
		return nil, errorAt(n.Right, "matches needs a regular expression in quotes")
	}
	pattern := regexp.MustCompile(literal.Value) // the budget has parsed it
	return pair(n.Left, text, n.Right, text, func(s, _ decode.Text) decode.Value {
		return decode.Bool(pattern.MatchString(string(s)))
	})
}
