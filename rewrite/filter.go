package rewrite

import (
	"slices"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
)

// holdTime is how long the first lines of a CECP iteration wait for better ones.
const holdTime = 100 * time.Millisecond

// maxVariations bounds the memory that one search can take.
const maxVariations = 600

// Why the filter withheld a line.
const (
	causeRank     = "not among the best"
	causeWindow   = "outside the window"
	causeReplaced = "replaced"
	causePlayed   = "played move"
)

// filter lets through the best lines of each iteration.
type filter struct {
	search    int
	iteration []*variation // one for each root move, oldest first
	hold      timer
	deepest   []*variation // the lines of the search's greatest depth
	latest    *variation   // what a continuation belongs to; nil if it passes
	shown     *variation   // the last that the GUI was given
}

// variation is a thinking line with the lines that continue it.
type variation struct {
	decode.Thinking
	lines []line
	held  bool
	cause string // why it was dropped, if it was
}

// filterLine passes, holds or drops a line of the engine's. If it is a move,
// played is the line to repeat before it, or nil.
func (m *Machine) filterLine(l *line, played *variation) {
	f := &m.filter
	old := m.owed.fenced() || m.owed.bestMove
	switch {
	case old && (l.Kind == decode.KindThinking || l.Kind == decode.KindBound || l.Kind == decode.KindContinuation):
		m.drop(l, causeOld)
	case l.ExtendsLine() && f.latest != nil:
		m.extend(f.latest, l)
	case l.Kind == decode.KindThinking && l.Thinking.Root != "":
		m.addVariation(l)
	default:
		switch l.Kind {
		case decode.KindMove, decode.KindResult, decode.KindResign, decode.KindOfferDraw, decode.KindPong:
			m.release()
		case decode.KindThinking, decode.KindInfo, decode.KindBook:
			f.latest = nil
		}
		if played != nil && f.shown != nil && f.shown.Root != played.Root {
			for _, part := range played.lines {
				m.relay(decode.GUI, strings.TrimPrefix(part.Text, part.Prompt), causePlayed)
			}
		}
		if m.forward(l); l.Kind == decode.KindMove {
			m.discard()
		}
	}
}

func (m *Machine) addVariation(l *line) {
	f, t := &m.filter, &l.Thinking
	if number := m.engine.SearchNumber(); number != f.search {
		m.release()
		*f = filter{search: number}
	}
	// UCI numbers the lines of each report, whose later ones may be of the depth before.
	if len(f.iteration) == 0 || t.MultiPV == 1 || t.MultiPV == 0 && t.Depth != f.iteration[0].Depth {
		m.release()
		if f.iteration = nil; m.filters() && !m.isUCI() {
			f.hold = after(m.now, holdTime)
		}
	}
	v := &variation{Thinking: *t, lines: []line{*l}, held: true}
	for _, older := range f.iteration {
		if older.Root == v.Root && older.held {
			m.dismiss(older, causeReplaced)
		}
	}
	f.iteration, f.latest = withVariation(f.iteration, v), v
	switch {
	case len(f.deepest) == 0 || v.Depth > f.deepest[0].Depth:
		f.deepest = []*variation{v}
	case v.Depth == f.deepest[0].Depth:
		f.deepest = withVariation(f.deepest, v)
	}
	if !f.hold.set || len(f.iteration) == maxVariations {
		m.release()
	}
}

// withVariation adds v in place of an older line for its move.
func withVariation(list []*variation, v *variation) []*variation {
	list = slices.DeleteFunc(list, func(older *variation) bool { return older.Root == v.Root })
	return append(list[max(0, len(list)+1-maxVariations):], v)
}

// extend gives a continuation or a lone mark the fate of its line.
func (m *Machine) extend(v *variation, l *line) {
	const most = 64
	if len(v.lines) == most {
		m.release()
	} else {
		v.Bound, v.lines = l.Thinking.Bound, append(v.lines, *l)
	}
	switch {
	case v.held:
	case v.cause != "":
		m.drop(l, v.cause)
	default:
		m.forward(l)
	}
}

func (m *Machine) filters() bool {
	return m.setting.filters() && m.steering.inForce.Name != string(Native)
}

// verdict returns why a line must not pass, or "". A bound is judged by its
// score, but is no reason to drop another line.
func (m *Machine) verdict(v *variation) string {
	want := m.setting.current
	if !m.filters() || v.MultiPV == 1 {
		return ""
	}
	better, older := 0, true
	for _, other := range m.filter.iteration {
		lead := other.Score.Rank() - v.Score.Rank()
		switch {
		case other == v:
			older = false
		case other.Bound != decode.Exact:
		case want.HasWindow && lead > want.Window:
			return causeWindow
		case lead > 0 || lead == 0 && older:
			better++
		}
	}
	if better >= want.Lines && !m.isUCI() {
		return causeRank
	}
	return ""
}

// release ends the hold, and passes the held lines that are among the best.
func (m *Machine) release() {
	f := &m.filter
	f.hold = timer{}
	for _, v := range f.iteration {
		if !v.held {
			continue
		}
		if cause := m.verdict(v); cause != "" {
			m.dismiss(v, cause)
			continue
		}
		v.held, f.shown = false, v
		for i := range v.lines {
			m.forward(&v.lines[i])
		}
	}
}

func (m *Machine) dismiss(v *variation, cause string) {
	v.held, v.cause = false, cause
	for i := range v.lines {
		m.drop(&v.lines[i], cause)
	}
}

// discard drops the held lines, which are of a search that is over.
func (m *Machine) discard() {
	f := &m.filter
	for _, v := range f.iteration {
		if v.held {
			m.dismiss(v, causeOld)
		}
	}
	*f = filter{search: f.search, latest: f.latest}
}

// playedLine returns the final depth's line for the move that l plays, if the GUI should get that line last.
func (m *Machine) playedLine(l *line) *variation {
	s := &m.steering
	several := m.setting.filters() || s.count.value > s.count.initial || s.margin.value > s.margin.initial
	if l.Kind != decode.KindMove || !several || m.isUCI() && m.setting.asked {
		return nil
	}
	for _, v := range m.filter.deepest {
		if m.engine.SameMove(v.Root, l.Move.Text) {
			return v
		}
	}
	return nil
}
