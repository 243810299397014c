package views

import "github.com/rivo/tview"

// The screen sizes from which more panes fit side by side.
const (
	mediumWidth, mediumHeight = 120, 32
	wideWidth                 = 190
)

func (d *dashboard) place(id paneID, leftWall bool) *pane {
	p := d.panes[id]
	p.leftWall = leftWall
	return p
}

func rows() *tview.Flex { return tview.NewFlex().SetDirection(tview.FlexRow) }

// layout arranges the panes for a screen size.
func (d *dashboard) layout(width, height int) tview.Primitive {
	switch {
	case d.helping:
		return d.help
	case len(d.listed) == 0:
		return d.place(sessionsPane, false)
	case d.zoomed:
		return d.place(d.focus, false)
	}
	sessions := 1 + min(len(d.listed), max(2, height/10))
	if d.focus == sessionsPane {
		sessions = 1 + min(len(d.listed), height/3)
	}
	left := rows().AddItem(d.place(sessionsPane, false), sessions, 0, false).AddItem(d.place(trafficPane, false), 0, 1, false)
	boardWidth, boardHeight := d.boardSize()
	boardWidth, boardHeight = min(boardWidth, width/2), min(boardHeight, height*3/5)

	if width < mediumWidth || height < mediumHeight {
		bottom := tview.NewFlex().AddItem(d.place(d.side, false), 0, 1, false).AddItem(d.place(boardPane, true), boardWidth, 0, false)
		return left.AddItem(bottom, min(max(boardHeight, height/3), height/2), 0, false)
	}
	left.AddItem(d.place(detailPane, false), max(9, height/5), 0, false)
	if width >= wideWidth {
		middle := rows().AddItem(d.place(variationsPane, true), 0, 2, false).AddItem(d.place(plotsPane, true), 0, 1, false)
		right := rows().AddItem(d.place(boardPane, true), boardHeight, 0, false).AddItem(d.place(statePane, true), 0, 1, false)
		return tview.NewFlex().AddItem(left, 0, 4, false).AddItem(middle, 0, 3, false).AddItem(right, max(boardWidth, 44), 0, false)
	}
	middle := tview.NewFlex().AddItem(d.place(boardPane, true), boardWidth, 0, false).AddItem(d.place(statePane, true), 0, 1, false)
	right := rows().AddItem(d.place(variationsPane, true), 0, 1, false).AddItem(middle, max(boardHeight, height/3), 0, false).
		AddItem(d.place(plotsPane, true), max(9, height/5), 0, false)
	return tview.NewFlex().AddItem(left, 0, 1, false).AddItem(right, max(width*9/20, min(boardWidth+20, width*2/3)), 0, false)
}
