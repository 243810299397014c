package views

import (
	"fmt"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/check"
	"github.com/wbtap/wbtap/internal/describe"
	"github.com/wbtap/wbtap/logs"
)

const (
	maxCachedRows = 16384
	maxRowText    = 1000
)

// row is what the traffic pane needs of an entry.
type row struct {
	route   logs.Route
	line    int
	untimed bool
	moment  time.Time
	time    time.Duration
	gap     time.Duration // since the request that it answers; 0 if it answers none
	kind    decode.Kind
	text    string
	remarks string
	tone    describe.Tone
}

// row returns an entry's row, and caches its neighbours on the way.
func (s *source) row(n int) *row {
	if r := s.rows[n]; r != nil {
		return r
	}
	if len(s.rows) > maxCachedRows {
		clear(s.rows)
	}
	const near = 100
	for i, e := range s.index.Around(n) {
		if i > n+near {
			break
		}
		if i < n-near {
			continue
		}
		r := &row{
			route: e.Route, line: e.Line, untimed: e.Session.Untimed, moment: e.Moment(), time: e.Time, kind: e.Event.Kind, tone: describe.ToneOf(e),
			text:    strings.Clone(e.Text[:min(len(e.Text), maxRowText)]) + describe.Ending(e),
			remarks: strings.Join(describe.Remarks(e), "; "),
		}
		if e.Event.Answers != nil && !r.untimed {
			r.gap = max(e.Time-e.Event.Answers.At, 1)
		}
		s.rows[i] = r
	}
	if s.rows[n] == nil {
		return &row{route: logs.Route{From: decode.Tap}, kind: decode.KindNote, text: "the file has changed", tone: describe.Trouble}
	}
	return s.rows[n]
}

// rowLine draws one row of the traffic pane.
func (d *dashboard) rowLine(at position, width int) line {
	t, r, th := &d.traffic, at.row(), &d.theme
	gap, since := "", r.time
	if r.gap > 0 {
		gap = describe.Duration(r.gap)
	}
	if len(t.sources) > 1 {
		since = r.moment.Sub(d.origin())
	}
	l := line{{fmt.Sprintf("%8s %6s ", describe.Time(since, r.untimed), gap), th.faint}}
	if len(t.sources) > 1 {
		l = append(l, span{d.tagOf(at.source.key) + " ", th.bold})
	}
	if first, end := at.source.foldAt(at.n, t.folding); end-first > 1 {
		l[0].text = fmt.Sprintf("%8s %6s ", describe.Time(since, r.untimed), "")
		return append(l, span{fmt.Sprintf("%s %d lines of search folded; Enter shows them", th.ellipsis, end-first), th.faint})
	}
	kindWidth := 10
	if width < 100 {
		kindWidth = 9
	}
	style := th.tones[r.tone]
	l = append(l, span{describe.Direction(r.route) + " ", style}, span{fmt.Sprintf("%-*.*s ", kindWidth, kindWidth, r.kind), th.faint})
	if cause := r.route.Cause; cause != "" {
		l = append(l, span{"[" + cause + "] ", th.tones[describe.FromTap]})
	}
	for _, f := range at.source.findingsAt(r.line) {
		if f.Severity != check.Note {
			l = append(l, span{"[" + string(f.Code) + "] ", th.tones[describe.Trouble]})
		}
	}
	if at.source.found(at.n) {
		style = style.Bold(true).Underline(true)
	}
	l = append(l, span{r.text[min(t.shift, len(r.text)):], style})
	if r.remarks != "" {
		l = append(l, span{"  (" + r.remarks + ")", th.tones[describe.Trouble]})
	}
	return l
}

// origin is when the earlier of two interleaved sessions began.
func (d *dashboard) origin() (origin time.Time) {
	for _, s := range d.traffic.sources {
		if listed := d.summaryOf(s.key); listed != nil && (origin.IsZero() || listed.header.Start.Before(origin)) {
			origin = listed.header.Start
		}
	}
	return origin
}
