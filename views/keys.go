package views

import (
	"fmt"
	"math"
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
	"github.com/wbtap/wbtap/decode"
)

// binding is a row of the help, and the actions of its keys.
type binding struct {
	keys    string
	meaning string
	actions []action
}

type action struct {
	runes string
	keys  []tcell.Key
	do    func()
}

func on(runes string, do func(), keys ...tcell.Key) action { return action{runes, keys, do} }

func (d *dashboard) bindings() []binding {
	t := &d.traffic
	page := max(1, len(t.shown)-1)
	move := func(rows int) func() { return func() { d.move(d.focused(), rows) } }
	var jumps []action
	for id := range paneCount {
		jumps = append(jumps, on(fmt.Sprint(id+1), func() { d.setFocus(id) }))
	}
	all := []binding{
		{"j k, arrows", "move; every pane shows the moment of the selected line", []action{
			on("j", move(1), tcell.KeyDown), on("k", move(-1), tcell.KeyUp),
		}},
		{"PgDn PgUp", "move by a page; also ^F ^B, and ^D ^U for half", []action{
			on("", move(page), tcell.KeyPgDn, tcell.KeyCtrlF), on("", move(-page), tcell.KeyPgUp, tcell.KeyCtrlB),
			on("", move(page/2+1), tcell.KeyCtrlD), on("", move(-page/2-1), tcell.KeyCtrlU),
		}},
		{"g G, Home End", "go to the start; go to the end and follow", []action{
			on("g", move(-toTheEnd), tcell.KeyHome), on("G", move(toTheEnd), tcell.KeyEnd),
		}},
		{"h l, arrows", "scroll left and right", []action{
			on("h", func() { d.shift(-12) }, tcell.KeyLeft), on("l", func() { d.shift(12) }, tcell.KeyRight),
		}},
		{". ,  e E", "go to the next or previous move; error or warning", []action{
			on("e", func() { d.jumpToFinding(1) }), on("E", func() { d.jumpToFinding(-1) }),
			on(".", func() { d.pause(); t.stepMove(1) }), on(",", func() { d.pause(); t.stepMove(-1) }),
		}},
		{"Tab, 1-7", "go to the next pane, or to one by its number", append(jumps,
			on("", func() { d.setFocus((d.focus + 1) % paneCount) }, tcell.KeyTab),
			on("", func() { d.setFocus((d.focus + paneCount - 1) % paneCount) }, tcell.KeyBacktab),
		)},
		{"z", "give the pane the whole screen, or take it back", []action{on("z", func() { d.zoomed = !d.zoomed })}},
		{"J K", "show the next or previous session", []action{
			on("J", func() { d.moveSession(1) }), on("K", func() { d.moveSession(-1) }),
		}},
		{"i", "interleave the other engine of the game, by time", []action{on("i", d.toggleInterleaving)}},
		{"Enter, x", "fold or unfold this run of search output; all of them", []action{
			on("", d.enter, tcell.KeyEnter), on("x", d.toggleFolding),
		}},
		{"f", `filter by text, or a condition: kind == "thinking" && depth > 9`, []action{on("f", d.askFilter)}},
		{"/, n N", "search in the same way; go to the next or previous match", []action{
			on("/", d.askSearch), on("n", func() { d.findNext(1) }), on("N", func() { d.findNext(-1) }),
		}},
		{"Esc", "close the help, or clear the zoom, the search or the filter", []action{on("", d.escape, tcell.KeyEscape)}},
		{"?, q", "this help; quit, which leaves the game running", []action{
			on("?", func() { d.helping = !d.helping }, tcell.KeyF1), on("q", d.quit),
		}},
	}
	if d.playback != nil {
		return append(d.playbackBindings(), all...)
	}
	return slices.Insert(all, 5, d.liveBindings()...)
}

func (d *dashboard) liveBindings() []binding {
	t := &d.traffic
	return []binding{
		{"Space", "pause, or follow the session again", []action{on(" ", func() { t.following = !t.following })}},
		{"+ -", "ask a live tap with --multivar for one line more or fewer", []action{
			on("+=", func() { d.changeMultiVar(1, 0) }), on("-", func() { d.changeMultiVar(-1, 0) }),
		}},
		{"] [", "widen or narrow its window by 10 centipawns", []action{
			on("]", func() { d.changeMultiVar(0, 10) }), on("[", func() { d.changeMultiVar(0, -10) }),
		}},
		{"m", "type its setting, as N or N,WINDOW", []action{on("m", d.askMultiVar)}},
		{"> <", "send a line to the engine or to the GUI of a live session", []action{
			on(">", func() { d.askLine(decode.Engine) }), on("<", func() { d.askLine(decode.GUI) }),
		}},
	}
}

// pause stops a playback, for a key that steps.
func (d *dashboard) pause() {
	if d.playback != nil {
		d.playback.playing = false
	}
}

func (d *dashboard) helpLines(width, _ int) (lines []line) {
	for _, b := range d.bindings() {
		lines = append(lines, d.wrap(span{fmt.Sprintf(" %-14s", b.keys), d.theme.bold}, b.meaning, d.theme.plain, width)...)
	}
	return append(lines, d.wrap(span{fmt.Sprintf(" %-14s", "mouse"), d.theme.bold}, "click a line, a session or a pane; the wheel scrolls", d.theme.plain, width)...)
}

// InputHandler gives keys to the prompt if one is open, and else to the bindings.
func (d *dashboard) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return func(event *tcell.EventKey, setFocus func(tview.Primitive)) {
		if d.prompt.field != nil {
			d.prompt.field.InputHandler()(event, setFocus)
			return
		}
		d.message.set("", false)
		for _, b := range d.bindings() {
			for _, a := range b.actions {
				if slices.Contains(a.keys, event.Key()) || event.Key() == tcell.KeyRune && slices.Contains([]rune(a.runes), event.Rune()) {
					a.do()
					return
				}
			}
		}
	}
}

// PasteHandler keeps pasted text from being taken for keys.
func (d *dashboard) PasteHandler() func(string, func(tview.Primitive)) {
	return func(text string, setFocus func(tview.Primitive)) {
		if d.prompt.field != nil {
			d.prompt.field.PasteHandler()(text, setFocus)
		}
	}
}

// MouseHandler selects and scrolls in the pane under the pointer.
func (d *dashboard) MouseHandler() func(tview.MouseAction, *tcell.EventMouse, func(tview.Primitive)) (bool, tview.Primitive) {
	return func(what tview.MouseAction, event *tcell.EventMouse, _ func(tview.Primitive)) (bool, tview.Primitive) {
		x, y := event.Position()
		i := slices.IndexFunc(d.onScreen, func(p *pane) bool { return p.InRect(x, y) })
		if i < 0 {
			return false, nil
		}
		switch p := d.onScreen[i]; what {
		case tview.MouseScrollDown:
			d.move(p, 3)
		case tview.MouseScrollUp:
			d.move(p, -3)
		case tview.MouseLeftDown:
			_, top, _, _ := p.GetRect()
			d.click(p, y-top-1)
		case tview.MouseLeftDoubleClick:
			d.enter()
		default:
			return false, nil
		}
		return true, nil
	}
}

func (d *dashboard) click(p *pane, row int) {
	switch t := &d.traffic; {
	case p.id == helpPane:
		return
	case row < 0:
	case p.id == sessionsPane:
		d.pickSession(p.scroll + row)
	case p.id == trafficPane && row < len(t.shown):
		t.cursor, t.above, t.following = t.shown[row], row, false
	}
	d.setFocus(p.id)
}

func (d *dashboard) focused() *pane {
	if d.helping {
		return d.help
	}
	return d.panes[d.focus]
}

func (d *dashboard) setFocus(id paneID) {
	if d.focus, d.helping = id, false; id != sessionsPane && id != trafficPane && id != boardPane {
		d.side = id
	}
}

const toTheEnd = math.MaxInt32

func (d *dashboard) move(p *pane, rows int) {
	switch t := &d.traffic; {
	case p.id == sessionsPane:
		d.moveSession(rows)
	case p.id != trafficPane:
		p.scroll += min(rows, 5000)
	case rows == toTheEnd:
		t.following = true
	case rows == -toTheEnd:
		t.home()
	default:
		d.pause()
		t.move(rows)
	}
}

func (d *dashboard) shift(columns int) {
	at := &d.focused().shift
	if d.focused().id == trafficPane {
		at = &d.traffic.shift
	}
	*at = max(0, min(*at+columns, maxRowText))
}

func (d *dashboard) enter() {
	if d.focus == sessionsPane {
		d.setFocus(trafficPane)
	} else {
		d.traffic.toggleFold()
	}
}

func (d *dashboard) toggleFolding() {
	t := &d.traffic
	t.folding = !t.folding
	for _, s := range t.sources {
		clear(s.unfolded)
	}
	if t.cursor.source != nil {
		t.cursor.n, _ = t.cursor.source.foldAt(t.cursor.n, t.folding)
	}
}

func (d *dashboard) escape() {
	switch {
	case d.helping:
		d.helping = false
	case d.zoomed:
		d.zoomed = false
	case d.traffic.search != nil:
		_ = d.setSearch("") // no text is no error
	default:
		_ = d.setFilter("")
	}
}

func (d *dashboard) quit() {
	if d.helping {
		d.helping = false
	} else {
		d.app.Stop()
	}
}
