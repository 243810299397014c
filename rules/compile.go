package rules

import (
	"fmt"
	"math"
	"slices"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/spell"
)

// evaluator gives nil where a field is absent. It gives every number as [decode.Seconds].
type evaluator func(Subject) decode.Value

func isTrue(v decode.Value) bool { return v == decode.Value(decode.Bool(true)) }

func constant(v decode.Value) evaluator { return func(Subject) decode.Value { return v } }

func compileAs(n *node, want valueType) (evaluator, error) {
	eval, got, err := compile(n)
	if err == nil && got != want {
		err = n.fault(fmt.Sprintf("%s is %s, where %s is needed", n, got, want))
	}
	return eval, err
}

func compile(n *node) (evaluator, valueType, error) {
	switch n.form {
	case field:
		return compileField(n)
	case unary:
		return compileUnary(n)
	case binary:
		return compileBinary(n)
	case indexing:
		return compileIndex(n)
	case call:
		return compileFunction(n)
	}
	switch n.value.(type) {
	case decode.Seconds:
		return constant(n.value), number, nil
	case decode.Text:
		return constant(n.value), text, nil
	case decode.Bool:
		return constant(n.value), truth, nil
	default:
		return nil, "", n.fault(fmt.Sprintf("%s cannot be used here", n))
	}
}

func compileField(n *node) (evaluator, valueType, error) {
	t, known := fieldTypes[n.name]
	if !known {
		hint := spell.Suggest(n.name, fieldNames())
		if slices.Contains(valuesOf("kind"), n.name) || slices.Contains(valuesOf("from"), n.name) {
			hint = " (text needs quotes)"
		}
		return nil, "", n.fault(fmt.Sprintf("unknown field %q%s", n.name, hint))
	}
	return func(s Subject) decode.Value {
		switch v := s.Field(n.name).(type) {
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

func compileUnary(n *node) (evaluator, valueType, error) {
	if n.name == "not" {
		operand, err := compileAs(n.operands[0], truth)
		return func(s Subject) decode.Value { return decode.Bool(!isTrue(operand(s))) }, truth, err
	}
	return mapNumber(n.operands[0], func(x float64) float64 {
		if n.name == "-" {
			return -x
		}
		return x
	})
}

func mapNumber(n *node, f func(float64) float64) (evaluator, valueType, error) {
	operand, err := compileAs(n, number)
	return func(s Subject) decode.Value {
		if x, ok := operand(s).(decode.Seconds); ok {
			return decode.Seconds(f(float64(x)))
		}
		return nil
	}, number, err
}

func compileIndex(n *node) (evaluator, valueType, error) {
	eval, err := pair(n.operands[0], list, n.operands[1], number, func(items decode.List, at decode.Seconds) decode.Value {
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

func compileFunction(n *node) (evaluator, valueType, error) {
	if len(n.operands) != 1 || n.name != "abs" && n.name != "len" {
		return nil, "", n.fault("the functions are abs(number) and len(text or list)")
	}
	if n.name == "abs" {
		return mapNumber(n.operands[0], math.Abs)
	}
	operand, t, err := compile(n.operands[0])
	if err == nil && t != text && t != list {
		err = n.fault("len needs text or a list")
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
func pair[A, B decode.Value](left *node, leftType valueType, right *node, rightType valueType, f func(A, B) decode.Value) (evaluator, error) {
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
