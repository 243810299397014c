package views

import (
	"fmt"
	"strings"

	"github.com/wbtap/wbtap/internal/describe"
	"github.com/wbtap/wbtap/internal/variant"
)

const maxDumped = 4096

func (d *dashboard) detailTitle() string {
	return fmt.Sprintf("line %d, %s", d.selected.Line, d.selected.Event.Kind)
}

func (d *dashboard) detailLines(width, _ int) []line {
	e := d.selected
	lines := append(d.findingLines(width), d.paragraph(e.Event.Kind.Meaning(), d.theme.bold, width)...)
	add := func(name, value string) { lines = append(lines, d.labelled(name, value, width)...) }
	if cause := describe.Cause(e.Route); cause != "" {
		add("wbtap", cause)
	}
	if request := e.Event.Answers; request != nil {
		add("answers", fmt.Sprintf("%s, after %s", request.Text, describe.Duration(e.Time-request.At)))
	}
	if setup := e.Event.Setup; setup != nil {
		verdict, reason := variant.Judge(setup.Context, e.Session.ID())
		add(string(verdict), reason)
	}
	// Short fields share a row, to leave room for the rest.
	var row line
	used := 0
	for _, f := range e.Event.Fields() {
		value := describe.Value(f.Value)
		size := len(f.Name) + len(value) + 3
		if used+size > width && row != nil {
			lines, row, used = append(lines, row), nil, 0
		}
		if size > width {
			add(f.Name, value)
			continue
		}
		row, used = append(row, span{f.Name + " ", d.theme.faint}, span{value + "  ", d.theme.plain}), used+size
	}
	if row != nil {
		lines = append(lines, row)
	}
	if e.Event.Setup != nil {
		add("rule", variant.Rule)
	}
	return append(lines, d.dump(e.Text[:min(len(e.Text), maxDumped)]+e.Ending, width)...)
}

// dump shows bytes as hexdump -C does.
func (d *dashboard) dump(raw string, width int) (lines []line) {
	count := max(4, (width-7)/4&^3)
	for offset := 0; offset < len(raw); offset += count {
		part := raw[offset:min(offset+count, len(raw))]
		var plain strings.Builder
		for _, c := range []byte(part) {
			if c < ' ' || c > '~' {
				c = '.'
			}
			plain.WriteByte(c)
		}
		lines = append(lines, line{
			{fmt.Sprintf("%04x ", offset), d.theme.faint},
			{fmt.Sprintf("%-*s", 3*count+1, fmt.Sprintf("% x", part)), d.theme.plain},
			{plain.String(), d.theme.faint},
		})
	}
	return lines
}
