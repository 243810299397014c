package views

import (
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"
	"github.com/wbtap/wbtap/internal/describe"
	"github.com/wbtap/wbtap/internal/visible"
)

// span is text in one style. It may hold any bytes: put is the only way to the
// screen, and it neither parses tview's tags nor lets a control through.
type span struct {
	text  string
	style tcell.Style
}

type line []span

// theme uses the terminal's own background and those of its colours that can be read on a light one too.
type theme struct {
	plain, bold, faint, accent, selected tcell.Style
	tones                                [describe.Trouble + 1]tcell.Style
	unicode, shaded                      bool
	rule, wall, ellipsis                 string
}

func newTheme(color, unicode bool, colors int) theme {
	plain := tcell.StyleDefault
	t := theme{
		plain: plain, bold: plain.Bold(true), faint: plain.Dim(true), accent: plain.Bold(true), selected: plain.Reverse(true),
		unicode: unicode, shaded: color && colors >= 256, rule: "-", wall: "|", ellipsis: "...",
	}
	t.tones[describe.Withheld], t.tones[describe.Trouble] = t.faint, t.bold
	switch {
	case t.shaded:
		// Middle tones, which stand out from black and from white.
		t.accent = t.bold.Foreground(tcell.PaletteColor(29))
		t.tones[describe.FromGUI] = plain.Foreground(tcell.PaletteColor(32))
		t.tones[describe.FromTap] = plain.Foreground(tcell.PaletteColor(133))
		t.tones[describe.Trouble] = t.bold.Foreground(tcell.PaletteColor(160))
	case color:
		t.tones[describe.FromGUI] = t.bold
		t.tones[describe.FromTap] = plain.Foreground(tcell.ColorPurple)
		t.tones[describe.Trouble] = t.bold.Foreground(tcell.ColorMaroon)
	}
	if unicode {
		t.rule, t.wall, t.ellipsis = "─", "│", "…"
	}
	return t
}

func (t *theme) spell(s string) string {
	if t.unicode {
		return visible.String(s)
	}
	return visible.ASCII(s)
}

// put draws a line, cut to a width.
func (d *dashboard) put(screen tcell.Screen, x, y, width int, l line) {
	end := x + width
	for _, s := range l {
		// No character takes more than four bytes, bar combining marks, which may be lost.
		text, state := d.theme.spell(s.text[:min(len(s.text), 4*width+4)]), -1
		for text != "" {
			var cluster string
			var cells int
			cluster, text, cells, state = uniseg.FirstGraphemeClusterInString(text, state)
			if x+cells > end {
				return
			}
			if cells > 0 {
				screen.Put(x, y, cluster, s.style)
				x += cells
			}
		}
	}
}

func (d *dashboard) highlight(l line, width int) line {
	l = append(l, span{text: strings.Repeat(" ", width)})
	for i := range l {
		l[i].style = d.theme.selected
	}
	return l
}

// maxWrapped bounds the work spent on one long value.
const maxWrapped = 16 << 10

// wrap lays out text after a label, breaking it at blanks where it can.
func (d *dashboard) wrap(label span, text string, style tcell.Style, width int) (lines []line) {
	indent := len(label.text)
	room := max(width-indent, 8)
	for rest := []rune(d.theme.spell(text[:min(len(text), maxWrapped)])); len(rest) > 0 || lines == nil; {
		n, cells, lastBlank := 0, 0, 0
		for ; n < len(rest); n++ {
			if rest[n] == ' ' {
				lastBlank = n
			}
			if cells += uniseg.StringWidth(string(rest[n])); cells > room {
				break
			}
		}
		if n < len(rest) && lastBlank > 0 {
			n = lastBlank + 1
		}
		lines, rest = append(lines, line{label, {string(rest[:n]), style}}), rest[n:]
		label.text = strings.Repeat(" ", indent)
	}
	return lines
}

func (d *dashboard) paragraph(text string, style tcell.Style, width int) []line {
	return d.wrap(span{}, text, style, width)
}

// labelled lays out a value beside its name.
func (d *dashboard) labelled(name, value string, width int) []line {
	const column = 10
	return d.wrap(span{name + strings.Repeat(" ", max(1, column-len(name))), d.theme.faint}, value, d.theme.plain, width)
}
