package views

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
)

// paneID is also one less than the key that goes to the pane.
type paneID int

const (
	sessionsPane paneID = iota
	trafficPane
	detailPane
	variationsPane
	boardPane
	statePane
	plotsPane
	paneCount
	helpPane = paneCount
)

// pane is a title and some lines, which scroll if they are too many.
type pane struct {
	*tview.Box
	d        *dashboard
	id       paneID
	name     string
	title    func() string // more to say after the name; may be nil
	lines    func(width, height int) []line
	ofLine   bool // it shows the selected line, and is empty without one
	scroll   int
	shift    int // columns scrolled off to the left
	leftWall bool
}

func (d *dashboard) makePanes() {
	d.panes = [paneCount]*pane{
		sessionsPane:   {name: "Sessions", title: d.sessionsTitle, lines: d.sessionLines},
		trafficPane:    {name: "Traffic", title: d.trafficTitle, lines: d.trafficLines},
		detailPane:     {name: "Detail", title: d.detailTitle, lines: d.detailLines, ofLine: true},
		variationsPane: {name: "Variations", title: d.variationsTitle, lines: d.variationLines, ofLine: true},
		boardPane:      {name: "Board", title: d.boardTitle, lines: d.boardLines, ofLine: true},
		statePane:      {name: "State", lines: d.stateLines, ofLine: true},
		plotsPane:      {name: "Plots", lines: d.plotLines, ofLine: true},
	}
	d.help = &pane{name: "Help", lines: d.helpLines}
	for id, p := range append(d.panes[:], d.help) {
		p.Box, p.d, p.id = tview.NewBox(), d, paneID(id)
	}
}

// Draw draws the title on the first row and the lines below it.
func (p *pane) Draw(screen tcell.Screen) {
	d, th := p.d, &p.d.theme
	x, y, width, height := p.GetRect()
	if width < 2 || height < 1 {
		return
	}
	d.onScreen = append(d.onScreen, p)
	if p.leftWall {
		for row := range height {
			d.put(screen, x, y+row, 1, line{{th.wall, th.faint}})
		}
		x, width = x+1, width-1
	}
	var lines []line
	title := line{{th.rule, th.faint}, {fmt.Sprintf(" %d %s ", p.id+1, p.name), th.bold}}
	if p.id == helpPane {
		title[1].text = " " + p.name + " "
	}
	if p.id == d.focus {
		title[1].style = th.accent.Reverse(true)
	}
	if !p.ofLine || d.selected != nil {
		if lines = p.lines(width, height-1); p.title != nil {
			title = append(title, span{p.title() + " ", th.plain})
		}
	}
	p.scroll = max(0, min(p.scroll, len(lines)-(height-1)))
	d.put(screen, x, y, width, append(title, span{strings.Repeat(th.rule, width), th.faint}))
	if hidden := len(lines) - p.scroll - (height - 1); hidden > 0 && width > 40 {
		more := fmt.Sprintf(" +%d ", hidden)
		d.put(screen, x+width-len(more)-1, y, len(more), line{{more, th.faint}})
	}
	for row, l := range lines[p.scroll:min(len(lines), p.scroll+height-1)] {
		d.put(screen, x, y+1+row, width, l.from(p.shift))
	}
}

// from leaves out a line's first characters.
func (l line) from(column int) line {
	for len(l) > 0 && column > 0 {
		text := []rune(l[0].text)
		if len(text) > column {
			return append(line{{string(text[column:]), l[0].style}}, l[1:]...)
		}
		l, column = l[1:], column-len(text)
	}
	return l
}
