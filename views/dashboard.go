package views

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
	"github.com/wbtap/wbtap/logs"
)

// dashboard is the root of the screen, and the state that the panes show.
type dashboard struct {
	*tview.Box
	app     *tview.Application
	theme   theme
	ctx     context.Context
	close   context.CancelFunc
	changes chan struct{}
	wake    *time.Timer

	catalog  *catalog
	listed   []summary
	chosen   sessionKey
	partner  sessionKey // interleaved with chosen, unless it is zero
	byUser   bool       // the user has chosen, so a new session does not take over
	traffic  traffic
	playback *playback   // nil unless the log is being replayed
	selected *logs.Entry // with its session as it was then; nil if there is none
	stateOf  position    // what selected was read for
	boards   boardCache

	panes    [paneCount]*pane
	focus    paneID
	side     paneID // the one that a small screen has room for
	zoomed   bool
	helping  bool
	help     *pane
	onScreen []*pane
	prompt   prompt
	message  message
	orders   chan order
	asked    asked
}

func newDashboard(config Config) (*dashboard, error) {
	d := &dashboard{
		Box: tview.NewBox(), app: tview.NewApplication(), changes: make(chan struct{}, 1), orders: make(chan order, 16),
		focus: trafficPane, side: variationsPane, theme: newTheme(false, false, 0),
	}
	d.ctx, d.close = context.WithCancel(context.Background())
	d.traffic = traffic{following: true, folding: true}
	if config.Replay {
		d.playback, d.traffic.folding = &playback{playing: true, speed: 1}, false
	}
	d.byUser = config.Session != "" || config.Replay
	d.wake = time.AfterFunc(time.Hour, d.changed)
	d.makePanes()
	var err error
	if d.catalog, err = newCatalog(config); err != nil {
		d.close()
		return nil, err
	}
	go d.catalog.watch(d.ctx, d.changed)
	go d.deliverOrders()
	return d, nil
}

// changed asks for a redraw. Any goroutine may call it.
func (d *dashboard) changed() {
	select {
	case d.changes <- struct{}{}:
	default:
	}
}

// refresh takes in what the goroutines have found.
func (d *dashboard) refresh() {
	before := d.listed
	d.listed = d.catalog.sessions()
	if len(d.listed) == 0 {
		return
	}
	// The list has the live and the new on top. When the session on show is over, the next game takes its place.
	top, current := d.listed[0], d.summaryOf(d.chosen)
	isNew := !slices.ContainsFunc(before, func(s summary) bool { return s.key == top.key })
	if i := slices.IndexFunc(d.listed, d.catalog.isWanted); current == nil && d.byUser && i >= 0 {
		d.choose(d.listed[i].key)
	} else if current == nil || d.playback == nil && top.live && !current.live && d.traffic.following && (isNew || !d.byUser) {
		d.choose(d.firstOfGame(top).key)
	}
	if d.traffic.interleaving && d.partner == (sessionKey{}) {
		d.partner = d.opponent()
		d.openSources()
	}
	if t := &d.traffic; slices.ContainsFunc(t.sources, func(s *source) bool { return errors.Is(s.status().err, logs.ErrRewritten) }) {
		for _, s := range t.sources {
			s.close()
		}
		t.sources = nil
		d.openSources()
	}
	if d.traffic.settle(); d.playback != nil {
		d.play()
	}
	d.goOnSearching()
	d.loadSelection()
}

func (d *dashboard) summaryOf(key sessionKey) *summary {
	if i := slices.IndexFunc(d.listed, func(s summary) bool { return s.key == key }); i >= 0 {
		return &d.listed[i]
	}
	return nil
}

func (d *dashboard) choose(key sessionKey) {
	d.chosen, d.partner = key, sessionKey{}
	if d.traffic.interleaving {
		d.partner = d.opponent()
	}
	d.openSources()
}

// openSources makes the traffic pane show the chosen session and its partner.
func (d *dashboard) openSources() {
	t := &d.traffic
	var sources []*source
	for _, key := range [...]sessionKey{d.chosen, d.partner} {
		if key == (sessionKey{}) {
			continue
		}
		if i := slices.IndexFunc(t.sources, func(s *source) bool { return s.key == key }); i >= 0 {
			sources = append(sources, t.sources[i])
			continue
		}
		s, err := openSource(d.ctx, key, d.catalog.config.Format, d.changed)
		if err != nil {
			d.complain(err)
			continue
		}
		s.setFilter(t.filter)
		s.setSearch(t.search)
		sources = append(sources, s)
	}
	for _, old := range t.sources {
		if !slices.Contains(sources, old) {
			old.close()
		}
	}
	if t.sources = sources; !slices.Contains(sources, t.cursor.source) {
		// A long file is still being indexed, and its end would race past.
		chosen := d.summaryOf(d.chosen)
		t.cursor, t.following = position{}, d.playback == nil && (chosen.live || chosen.size < 8<<20)
	}
}

func (d *dashboard) loadSelection() {
	at := d.traffic.cursor
	if at == d.stateOf {
		return
	}
	if d.selected, d.stateOf = nil, at; at.source == nil {
		return
	}
	e, err := at.source.index.At(at.n)
	if err != nil {
		d.complain(err)
		return
	}
	d.selected = &e
}

// now returns the time in the selected session: the present while a live one is followed.
func (d *dashboard) now() time.Duration {
	if s := d.summaryOf(d.stateOf.source.key); s != nil && s.live && s.header.Format == "" && d.traffic.following {
		return max(time.Since(d.selected.Session.Start), d.selected.Time)
	}
	if p := d.playback; p != nil && !d.selected.Session.Untimed && len(d.traffic.sources) == 1 {
		return max(p.at, d.selected.Time)
	}
	return d.selected.Time
}

// Draw lays out and draws everything.
func (d *dashboard) Draw(screen tcell.Screen) {
	d.refresh()
	x, y, width, height := d.GetRect()
	if width < 10 || height < 4 {
		return
	}
	screen.HideCursor()
	d.put(screen, x, y, width, d.header(width))
	footer := d.drawFooter(screen, x, y+height-1, width)
	d.onScreen = nil
	layout := d.layout(width, height)
	layout.SetRect(x, y+1, width, height-1-footer)
	layout.Draw(screen)
}
