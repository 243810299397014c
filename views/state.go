package views

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/describe"
)

func (d *dashboard) stateLines(width, _ int) (lines []line) {
	state := d.selected.Session.GUI()
	add := func(name, value string) {
		if value != "" {
			lines = append(lines, d.labelled(name, value, width)...)
		}
	}
	game := state.Game()
	add("mode", string(state.Mode()))
	for _, r := range state.Requests() {
		add("open", fmt.Sprintf("%.40s, for %s", r.Text, describe.Duration(d.now()-r.At)))
	}
	add("clocks", clockText(state.Clocks()))
	add("limits", limits(state.Clocks()))
	add("variant", game.Variant)
	add("position", game.FEN)
	var accepted, rejected []string
	for _, f := range state.Features() {
		if text := f.Name + "=" + f.Value; f.Reply == decode.KindRejected {
			rejected = append(rejected, text)
		} else if f.Name != "variants" {
			accepted = append(accepted, text)
		}
	}
	add("features", strings.Join(accepted, " "))
	add("rejected", strings.Join(rejected, " "))
	for _, o := range state.Options() {
		text := fmt.Sprintf("%s = %s", o.Name, cmp.Or(o.Value, "-"))
		if o.IsNumeric() {
			text += fmt.Sprintf(" (%d..%d)", o.Min, o.Max)
		}
		add("option", text)
	}
	add("variants", strings.ReplaceAll(state.Feature("variants"), ",", ", "))
	add("command", strings.Join(d.selected.Session.Command, " "))
	return lines
}

func limits(c decode.Clocks) string {
	var parts []string
	if l := c.Level; l != nil {
		moves := "game"
		if l.Moves > 0 {
			moves = fmt.Sprint(l.Moves, " moves")
		}
		parts = append(parts, fmt.Sprintf("%s in %s + %s", moves, l.Base, l.Increment))
	}
	if c.PerMove > 0 {
		parts = append(parts, fmt.Sprint(c.PerMove, " a move"))
	}
	if c.Depth > 0 {
		parts = append(parts, fmt.Sprint("depth ", c.Depth))
	}
	return strings.Join(parts, ", ")
}
