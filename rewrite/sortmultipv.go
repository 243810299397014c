package rewrite

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
)

// reportWait is how long the fix sort-multipv waits for the rest of a report before it shows what it has.
const reportWait = time.Second

// report is the numbered lines that a UCI engine has printed since its latest multipv 1.
type report struct {
	lines []ranked
	shown []string // what the GUI has at each rank
	limit timer
}

type ranked struct {
	piece        piece // its raw is empty once that is accounted for
	depth, score int
}

// holdRanked reports whether it has taken the engine's line into a report. Lines
// of other kinds overtake one, but for the bestmove.
func (m *Machine) holdRanked(p piece, e *decode.Event) bool {
	if !m.config.has(fixSortMultiPV) {
		return false
	}
	r, t := &m.ranks, &e.Thinking
	numbered := e.Kind == decode.KindThinking && t.MultiPV > 0
	if e.Kind == decode.KindMove || numbered && (t.MultiPV == 1 || t.MultiPV > len(r.lines)+1) {
		m.releaseReport()
		*r = report{}
	}
	switch l := (ranked{p, t.Depth, t.Score.Rank()}); {
	case !numbered || t.MultiPV > len(r.lines)+1 || t.MultiPV > maxVariations:
		return false
	case t.MultiPV > len(r.lines):
		r.lines = append(r.lines, l)
	default:
		if older := r.lines[t.MultiPV-1].piece; older.raw != "" {
			m.emit(Effect{Action: Drop, Side: decode.Engine, Data: older.raw, Cause: causeOfFix(fixSortMultiPV)})
		}
		r.lines[t.MultiPV-1] = l
	}
	if len(r.lines) >= m.reportSize() {
		m.releaseReport()
	} else if !r.limit.set {
		r.limit = after(m.now, reportWait)
	}
	return true
}

// reportSize is how many lines the engine is expected to print.
func (m *Machine) reportSize() int {
	size := allLines
	if game := m.enginePosition.of(&m.engine); game != nil {
		size = len(game.Moves(nil))
	}
	if excluded := m.engine.Excluded(); excluded.Rest {
		size = len(excluded.Moves)
	}
	for _, o := range m.engine.Options() {
		if count, err := strconv.Atoi(o.Value); strings.EqualFold(o.Name, countOption) && err == nil && count >= len(m.ranks.lines) {
			size = min(size, count)
		}
	}
	return size
}

// releaseReport gives the GUI each rank that it lacks, or that a late line has changed.
func (m *Machine) releaseReport() {
	r := &m.ranks
	r.limit = timer{}
	order := make([]*ranked, len(r.lines))
	for i := range order {
		order[i] = &r.lines[i]
	}
	// A line of an earlier depth has not been searched again, and stays behind.
	slices.SortStableFunc(order, func(a, b *ranked) int { return cmp.Or(b.depth-a.depth, cmp.Compare(b.score, a.score)) })
	for rank, l := range order {
		p := l.piece
		text := editWords(p.text(), func(previous, word string) string {
			if previous == "multipv" {
				return strconv.Itoa(rank + 1)
			}
			return word
		})
		if rank == len(r.shown) {
			r.shown = append(r.shown, "")
		}
		if p.raw == "" && text == r.shown[rank] {
			continue
		}
		if p.raw == "" || text != p.text() {
			p.change(text, causeOfFix(fixSortMultiPV))
		}
		r.shown[rank], l.piece.raw = text, ""
		m.deliver(decode.Engine, p)
	}
}
