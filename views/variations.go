package views

import (
	"fmt"

	"github.com/wbtap/wbtap/internal/describe"
)

func (d *dashboard) variationsTitle() string {
	state := d.selected.Session.GUI()
	if s := state.Strategy(); s != nil {
		return describe.Setting(s.MultiVar) + ", " + s.Name
	}
	return describe.Setting(state.MultiVar())
}

func (d *dashboard) variationLines(width, height int) (lines []line) {
	th, state := &d.theme, d.selected.Session.GUI()
	if s := state.Strategy(); s != nil {
		lines = d.paragraph(s.Name+": "+s.Reason, th.faint, width)
	}
	search := state.Search()
	switch {
	case len(search.Iterations) == 0:
		return append(lines, line{{"No thinking output yet.", th.faint}})
	case !search.Current:
		lines = append(lines, line{{"Of the last search, which is over:", th.faint}})
	}
	for i, iteration := range search.Iterations {
		for rank, l := range iteration.Lines {
			// Writing SAN is the dear part, so lines far below the screen only take their place.
			if len(lines) > d.panes[variationsPane].scroll+height {
				lines = append(lines, nil)
				continue
			}
			depth, scoreStyle, style := "", th.bold, th.plain
			if rank == 0 {
				depth = fmt.Sprint("d", iteration.Depth)
			}
			if i > 0 {
				scoreStyle, style = th.faint, th.faint
			}
			effort := ""
			if width >= 60 {
				effort = fmt.Sprintf("%6s %6s  ", describe.Duration(l.Time), describe.Count(l.Nodes))
			}
			lines = append(lines, line{
				{fmt.Sprintf("%-4s", depth), style}, {fmt.Sprintf("%7s ", describe.Score(&l)), scoreStyle},
				{effort, th.faint}, {describe.PV(search.Game, &l), style},
			})
		}
	}
	return lines
}
