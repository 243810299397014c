package views

import (
	"strings"
	"sync"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
	"github.com/wbtap/wbtap/internal/describe"
	"github.com/wbtap/wbtap/rules"
)

// prompt is the line at the bottom while the user types.
type prompt struct {
	field   *tview.InputField // nil while there is none
	hint    string
	problem error // with what has been typed so far
}

// message is the outcome of the last key. Any goroutine may set it.
type message struct {
	mu      sync.Mutex
	text    string
	isError bool
}

func (m *message) set(text string, isError bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.text, m.isError = text, isError
}

func (m *message) get() (text string, isError bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.text, m.isError
}

func (d *dashboard) say(text string) { d.message.set(text, false) }

func (d *dashboard) complain(err error) { d.message.set(err.Error(), true) }

// question is what a prompt asks. check runs on every change, and Enter works only when it gives nil.
type question struct {
	label, initial, hint string
	check                func(text string) error
	accept               func(text string)
	cancel               func() // may be nil
}

func (d *dashboard) ask(q question) {
	field := tview.NewInputField().SetLabel(q.label).SetText(q.initial).SetLabelStyle(d.theme.bold).SetFieldStyle(d.theme.plain)
	field.SetBackgroundColor(tcell.ColorDefault)
	field.SetChangedFunc(func(text string) { d.prompt.problem = q.check(text) })
	field.SetDoneFunc(func(key tcell.Key) {
		switch {
		case key == tcell.KeyEscape:
			if d.prompt = (prompt{}); q.cancel != nil {
				q.cancel()
			}
		case key == tcell.KeyEnter && d.prompt.problem == nil:
			d.prompt = prompt{}
			q.accept(field.GetText())
		}
	})
	field.Focus(func(tview.Primitive) {})
	d.prompt = prompt{field: field, hint: q.hint}
}

// drawFooter returns how many rows it has taken, upwards from y.
func (d *dashboard) drawFooter(screen tcell.Screen, x, y, width int) int {
	th := &d.theme
	if p := d.prompt; p.field != nil {
		note := span{p.hint, th.faint}
		if p.problem != nil {
			note = span{p.problem.Error(), th.tones[describe.Trouble]}
		}
		d.put(screen, x, y-1, width, line{note})
		p.field.SetRect(x, y, width, 1)
		p.field.Draw(screen)
		return 2
	}
	footer := span{" ? help  Space pause  e fault  f filter  / search  Tab pane  + - lines  q quit", th.faint}
	if d.playback != nil {
		footer.text = " ? help  Space play  j k line  . , move  + - speed  ] [ t seek  q quit"
	}
	if text, isError := d.message.get(); isError {
		footer = span{" " + text, th.tones[describe.Trouble]}
	} else if text != "" {
		footer = span{" " + text, th.bold}
	}
	d.put(screen, x, y, width, line{footer})
	return 1
}

const conditionHint = `Text, or a condition such as: kind == "thinking" && depth > 10`

func conditionOf(text string) (*rules.Condition, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	return rules.Filter(text)
}

func (d *dashboard) askFilter() {
	before := d.traffic.filterText
	d.ask(question{
		label: "filter: ", initial: before, hint: conditionHint, check: d.setFilter, accept: func(string) {},
		cancel: func() { _ = d.setFilter(before) }, // it has compiled before
	})
}

func (d *dashboard) setFilter(text string) error {
	condition, err := conditionOf(text)
	if t := &d.traffic; err == nil {
		t.filter, t.filterText = condition, text
		for _, s := range t.sources {
			s.setFilter(condition)
		}
	}
	return err
}

func (d *dashboard) askSearch() {
	d.ask(question{
		label: "search: ", hint: conditionHint, check: d.setSearch,
		accept: func(string) { d.findNext(1) },
		cancel: func() { _ = d.setSearch("") }, // no text is no error
	})
}

func (d *dashboard) setSearch(text string) error {
	condition, err := conditionOf(text)
	if t := &d.traffic; err == nil {
		t.search, t.searchText, t.seeking = condition, text, 0
		for _, s := range t.sources {
			s.setSearch(condition)
		}
	}
	return err
}

func (d *dashboard) findNext(direction int) {
	if d.traffic.search == nil {
		d.say("Press / to search.")
		return
	}
	d.traffic.seeking = direction
}

// goOnSearching moves to the match once the scan has come that far.
func (d *dashboard) goOnSearching() {
	if d.traffic.seeking == 0 {
		return
	}
	switch over, found := d.traffic.seek(); {
	case !over:
		d.say("Searching for " + d.traffic.searchText)
	case found:
		d.say("")
	default:
		d.say("No line matches " + d.traffic.searchText)
	}
}
