package tomlfile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/wbtap/wbtap/internal/spell"
)

// Entry is a key with its value.
type Entry struct {
	KeyPlace Place
	Value
}

// Value is what a key is set to, or an item of that.
type Value struct {
	Place
	Key   string
	kind  unstable.Kind
	text  string
	items []Value
}

// newValue takes the place of a value that has none of its own, as a list does not, from near.
func newValue(key string, node *unstable.Node, near Place) Value {
	v := Value{Place: near, Key: key, kind: node.Kind, text: string(node.Data)}
	if node.Raw.Length > 0 {
		v.offset = int(node.Raw.Offset)
	}
	for it := node.Children(); node.Kind == unstable.Array && it.Next(); {
		v.items = append(v.items, newValue(key, it.Node(), near))
	}
	return v
}

// Check refuses a key that is not among the names.
func (t *Table) Check(names ...string) error {
	for _, e := range t.Entries {
		if !slices.Contains(names, e.Key) {
			hint := spell.Suggest(strings.ToLower(e.Key), names)
			if hint == "" {
				hint = "; the keys are " + strings.Join(names, ", ")
			}
			return e.KeyPlace.Fault(fmt.Sprintf("unknown key %.40q%s", e.Key, hint))
		}
	}
	return nil
}

// Text returns a string.
func (v Value) Text() (string, error) {
	if v.kind != unstable.String {
		return "", v.Fault(v.Key + " takes text in quotes")
	}
	return v.text, nil
}

// TextOrNumber returns a string, or a number as it was written.
func (v Value) TextOrNumber() (string, error) {
	if v.kind == unstable.Integer || v.kind == unstable.Float {
		return strings.ReplaceAll(v.text, "_", ""), nil
	}
	if v.kind != unstable.String {
		return "", v.Fault(v.Key + " takes a number, or text in quotes")
	}
	return v.text, nil
}

// Bool returns true or false.
func (v Value) Bool() (bool, error) {
	if v.kind != unstable.Bool {
		return false, v.Fault(v.Key + " takes true or false, without quotes")
	}
	return v.text == "true", nil
}

// Items returns the items of a list. Any other value is a list of one.
func (v Value) Items() []Value {
	if v.kind == unstable.Array {
		return v.items
	}
	return []Value{v}
}

// Inside returns the place of a string's character, counted from 0, as long as
// no escape comes before it. Otherwise it returns the string's own place.
func (v Value) Inside(characters int) Place {
	offset := 0
	for ; characters > 0 && offset < len(v.text); characters-- {
		_, size := utf8.DecodeRuneInString(v.text[offset:])
		offset += size
	}
	written := v.source.text[v.offset:]
	for _, opening := range [...]string{"'''\n", `"""` + "\n", `'''`, `"""`, `'`, `"`} {
		if bytes.HasPrefix(written, []byte(opening+v.text[:offset])) {
			return Place{v.source, v.offset + len(opening) + offset}
		}
	}
	return v.Place
}
