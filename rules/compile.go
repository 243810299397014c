package rules

import (
	"fmt"
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"
	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/spell"
)

// The syntax is expr's, but its trees are compiled here: its own machine needs a
// value for every name, and then "depth < 5" would match each line without a depth.

// evaluator gives nil where a field is absent. It gives every number as [decode.Seconds].
type evaluator func(Subject) decode.Value

func isTrue(v decode.Value) bool { return v == decode.Value(decode.Bool(true)) }

func constant(v decode.Value) evaluator { return func(Subject) decode.Value { return v } }

func errorAt(node ast.Node, message string) error {
	return &Error{Column: node.Location().From + 1, Message: message}
}

func compileAs(node ast.Node, want valueType) (evaluator, error) {
	eval, got, err := compile(node)
	if err == nil && got != want {
		err = errorAt(node, fmt.Sprintf("%s is %s, where %s is needed", node, got, want))
	}
	return eval, err
}

func compile(node ast.Node) (evaluator, valueType, error) {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return constant(decode.Seconds(n.Value)), number, nil
	case *ast.FloatNode:
		return constant(decode.Seconds(n.Value)), number, nil
	case *ast.StringNode:
		return constant(decode.Text(n.Value)), text, nil
	case *ast.BoolNode:
		return constant(decode.Bool(n.Value)), truth, nil
	case *ast.IdentifierNode:
		return compileField(n)
	case *ast.UnaryNode:
		return compileUnary(n)
	case *ast.BinaryNode:
		return compileBinary(n)
	case *ast.MemberNode:
		return compileIndex(n)
	case *ast.BuiltinNode:
		return compileFunction(n)
	default:
		return nil, "", errorAt(node, fmt.Sprintf("%s cannot be used in a condition", node))
	}
}

func compileField(n *ast.IdentifierNode) (evaluator, valueType, error) {
	t, known := fieldTypes[n.Value]
	if !known {
		hint := spell.Suggest(n.Value, fieldNames())
		if slices.Contains(valuesOf("kind"), n.Value) || slices.Contains(valuesOf("from"), n.Value) {
			hint = " (text needs quotes)"
		}
		return nil, "", errorAt(n, fmt.Sprintf("unknown field %q%s", n.Value, hint))
	}
	return func(s Subject) decode.Value {
		switch v := s.Field(n.Value).(type) {
		case decode.Int:
			return decode.Seconds(v)
		case decode.Groups:
			return namesIn(v)
		case nil:
			if t == truth {
				return decode.Bool(false)
			}
			return nil
		default:
			return v
		}
	}, t, nil
}

// namesIn lets a condition see features, options and variants as lists of their names.
func namesIn(groups decode.Groups) (names decode.List) {
	for _, group := range groups {
		if name, ok := group[0].Value.(decode.Text); ok {
			names = append(names, string(name))
		}
	}
	return names
}

func compileUnary(n *ast.UnaryNode) (evaluator, valueType, error) {
	if n.Operator == "!" || n.Operator == "not" {
		operand, err := compileAs(n.Node, truth)
		return func(s Subject) decode.Value { return decode.Bool(!isTrue(operand(s))) }, truth, err
	}
	return mapNumber(n.Node, func(x float64) float64 {
		if n.Operator == "-" {
			return -x
		}
		return x
	})
}

func mapNumber(node ast.Node, f func(float64) float64) (evaluator, valueType, error) {
	operand, err := compileAs(node, number)
	return func(s Subject) decode.Value {
		if x, ok := operand(s).(decode.Seconds); ok {
			return decode.Seconds(f(float64(x)))
		}
		return nil
	}, number, err
}

func compileIndex(n *ast.MemberNode) (evaluator, valueType, error) {
	eval, err := pair(n.Node, list, n.Property, number, func(items decode.List, at decode.Seconds) decode.Value {
		i := int(at)
		if i < 0 {
			i += len(items)
		}
		if i < 0 || i >= len(items) {
			return nil
		}
		return decode.Text(items[i])
	})
	return eval, text, err
}

func compileFunction(n *ast.BuiltinNode) (evaluator, valueType, error) {
	if len(n.Arguments) != 1 || n.Name != "abs" && n.Name != "len" {
		return nil, "", errorAt(n, "the functions are abs(number) and len(text or list)")
	}
	if n.Name == "abs" {
		return mapNumber(n.Arguments[0], math.Abs)
	}
	operand, t, err := compile(n.Arguments[0])
	if err == nil && t != text && t != list {
		err = errorAt(n, "len needs text or a list")
	}
	return func(s Subject) decode.Value {
		switch v := operand(s).(type) {
		case decode.Text:
			return decode.Seconds(len(v))
		case decode.List:
			return decode.Seconds(len(v))
		default:
			return nil
		}
	}, number, err
}

// pair compiles two operands. The result is absent if either is.
func pair[A, B decode.Value](left ast.Node, leftType valueType, right ast.Node, rightType valueType, f func(A, B) decode.Value) (evaluator, error) {
	first, err := compileAs(left, leftType)
	if err != nil {
		return nil, err
	}
	second, err := compileAs(right, rightType)
	return func(s Subject) decode.Value {
		a, hasA := first(s).(A)
		b, hasB := second(s).(B)
		if !hasA || !hasB {
			return nil
		}
		return f(a, b)
	}, err
}
