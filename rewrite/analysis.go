package rewrite

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/board"
	"github.com/wbtap/wbtap/internal/quirks"
)

// planner decides which passes make up an iteration.
type planner interface {
	// begin starts an iteration.
	begin(depth int)
	// next returns the pass to run, or nil when the iteration is done. Until
	// take is called it returns the same pass, since one may be interrupted.
	next() *pass
	// take learns the outcome of a pass.
	take(p *pass)
	// lines returns what the iteration has found so far, from the root's side, in any order.
	lines() []rootLine
}

// rootLine is a scored line from the GUI's position.
type rootLine struct {
	decode.Thinking
	final   bool // a deeper search cannot change it
	stalled bool // the engine stopped short of the depth that was asked
}

func isOpenToChange(l rootLine) bool { return !l.final }

// fullerPV returns an earlier PV that the new one is only the start of. Searching
// a position again hits the hash table, where many engines cut their PV short.
func fullerPV(pv, earlier string) string {
	if strings.HasPrefix(earlier, pv+" ") {
		return earlier
	}
	return pv
}

// analysis is the emulated search of one position, with one setting.
type analysis struct {
	revision int
	want     decode.MultiVar
	root     *board.Game  // nil if the rules are not known
	moves    []board.Move // the legal moves that the GUI has not ruled out
	planner  planner

	begun    time.Duration
	nodes    int64
	patience time.Duration // with an engine that is quiet in the middle of a pass
	depth    int           // of the running iteration
	complete bool

	doneDepth int // of the iteration before
	doneNodes int64

	reported      []rootLine
	reportedDepth int
}

const (
	firstDepth = 2
	maxDepth   = 99
	// quickNodes is about a second's search.
	quickNodes = 1_500_000
	// earlyReport is when a first iteration that is not done shows what it has.
	earlyReport = time.Second
)

// fitsAnalysis holds what exclude and probe both need.
func (m *Machine) fitsAnalysis(needsRules bool) (bool, string) {
	switch root := m.rootGame(); {
	case !m.isUCI() && !m.announcer.heard:
		// GNU Chess may stall at its start, and would then be taken for an engine without features.
		return false, "the engine has shown neither features nor thinking yet"
	case m.engine.Feature("analyze") == "0":
		return false, "the engine declares analyze=0"
	case root == nil && needsRules:
		return false, fmt.Sprintf("wbtap does not know the legal moves of this position (variant %s)", m.gui.Game().Variant)
	case root != nil && len(root.Moves(nil)) == 0:
		return false, "the position has no legal move"
	default:
		return true, ""
	}
}

func (m *Machine) beginAnalysis(x *emulation) {
	a := &analysis{revision: m.gui.Revision(), want: m.setting.current, root: m.rootGame(), begun: m.now, patience: time.Second}
	if a.root != nil {
		a.moves = slices.DeleteFunc(a.root.Moves(nil), func(move board.Move) bool {
			return m.isExcluded(m.gui.Excluded(), a.root.UCI(move))
		})
	}
	x.analysis = a
	a.planner, a.depth = infoOf(x.strategy).plan(m, x), firstDepth
	if stride := infoOf(x.strategy).stride; x.limit > 0 {
		a.depth = min(x.limit, firstDepth+(x.limit+stride-firstDepth)%stride)
	}
	a.planner.begin(a.depth)
}

// nextPass starts a pass, or else reports the iteration and begins the next.
func (m *Machine) nextPass(x *emulation) {
	a := x.analysis
	if x.pass = a.planner.next(); x.pass != nil {
		x.driver.start(x.pass)
		return
	}
	lines := a.best()
	m.report(x, lines)
	limit := cmp.Or(x.limit, maxDepth)
	if a.complete = a.depth >= limit || !slices.ContainsFunc(a.planner.lines(), isOpenToChange); a.complete {
		return
	}
	if slices.ContainsFunc(lines, func(l rootLine) bool { return l.stalled && !l.final }) {
		a.patience = min(2*a.patience, time.Hour) // the engine is slow, or at its own limit
	}
	reached := max(a.depth, a.reportedDepth)
	a.depth = min(reached+a.nextStride(reached, infoOf(x.strategy).stride), limit)
	a.planner.begin(a.depth)
}

// nextStride returns how many plies to deepen by. Each iteration repeats those
// before it, and nobody reads lines that last a moment, so it skips depths for
// as long as the growth so far promises a quick one.
func (a *analysis) nextStride(depth, most int) int {
	growth := 4.0
	if a.doneDepth > 0 && depth > a.doneDepth {
		growth = math.Pow(float64(a.nodes+1)/float64(a.doneNodes+1), 1/float64(depth-a.doneDepth))
	}
	a.doneDepth, a.doneNodes = depth, a.nodes
	for most > 1 && float64(a.nodes)*math.Pow(growth, float64(most)) > quickNodes {
		most--
	}
	return most
}

// best returns the lines that the setting asks for, in order.
func (a *analysis) best() []rootLine {
	lines := slices.Clone(a.planner.lines())
	slices.SortStableFunc(lines, func(l, k rootLine) int { return cmp.Compare(k.Score.Rank(), l.Score.Rank()) })
	for i, l := range lines {
		if i == a.want.Lines || a.want.HasWindow && lines[0].Score.Rank()-l.Score.Rank() > a.want.Window {
			return lines[:i]
		}
	}
	return lines
}

// reportEarly keeps the GUI from waiting for an engine that is slow to change positions.
func (m *Machine) reportEarly(x *emulation) {
	if a := x.analysis; a.reported == nil && m.now-a.begun >= earlyReport && len(a.planner.lines()) >= min(a.want.Lines, 3) {
		m.report(x, a.best())
	}
}

// report gives the GUI an iteration's lines, at the least depth that any was searched to.
func (m *Machine) report(x *emulation, lines []rootLine) {
	a := x.analysis
	searched, stalled := maxDepth+1, 0
	for _, l := range lines {
		switch {
		case l.final:
		case l.stalled:
			stalled = max(stalled, l.Depth)
		default:
			searched = min(searched, l.Depth)
		}
	}
	if searched > maxDepth {
		searched = cmp.Or(stalled, a.depth)
	}
	depth := max(min(searched, cmp.Or(x.limit, maxDepth)), a.reportedDepth, 1)
	if depth == a.reportedDepth && slices.EqualFunc(lines, a.reported, func(l, k rootLine) bool { return l.Root == k.Root && l.Score == k.Score }) {
		return
	}
	a.reported, a.reportedDepth = lines, depth
	for i := range lines {
		m.send(decode.GUI, m.thinkingLine(a, i), string(x.strategy))
	}
}

// thinkingLine writes a reported line, with the time and nodes of the whole analysis.
func (m *Machine) thinkingLine(a *analysis, i int) string {
	l, elapsed := &a.reported[i], (m.now - a.begun).Milliseconds()
	if m.isUCI() {
		score := fmt.Sprint("cp ", l.Score.Centipawns)
		if l.Score.IsMate {
			score = fmt.Sprint("mate ", l.Score.Mate)
		}
		score += [...]string{decode.Lower: " lowerbound", decode.Upper: " upperbound"}[l.Bound]
		return fmt.Sprintf("info depth %d multipv %d score %s nodes %d nps %d time %d pv %s",
			a.reportedDepth, i+1, score, a.nodes, a.nodes*1000/max(elapsed, 1), elapsed, l.PV)
	}
	score := l.Score.Centipawns
	if mate := l.Score.Mate; l.Score.IsMate && mate > 0 {
		score = quirks.StandardMate + mate
	} else if l.Score.IsMate {
		score = -quirks.StandardMate + mate
	}
	// With no score, time or nodes, a GUI would take the line for a remark.
	return fmt.Sprintf("%d %d %d %d %s%s", a.reportedDepth, score, elapsed/10, max(a.nodes, 1), l.PV,
		[...]string{decode.Lower: "!", decode.Upper: "?"}[l.Bound])
}

// reportBestMove answers the GUI's go, if the analysis has found anything.
func (m *Machine) reportBestMove(x *emulation) bool {
	a, cause := x.analysis, string(x.strategy)
	if a != nil && a.reported == nil {
		m.report(x, a.best())
	}
	if a == nil || len(a.reported) == 0 {
		return false
	}
	if len(a.reported) > 1 && !m.setting.asked {
		m.send(decode.GUI, m.thinkingLine(a, 0), causePlayed)
	}
	moves := slices.Collect(a.reported[0].Moves())
	text := "bestmove " + moves[0]
	if len(moves) > 1 {
		text += " ponder " + moves[1]
	}
	m.send(decode.GUI, text, cause)
	return true
}

// status answers the GUI's ".".
func (m *Machine) status(x *emulation) string {
	a := x.analysis
	if a == nil || a.revision != m.gui.Revision() {
		return "stat01: 0 0 0 0 0"
	}
	nodes := a.nodes
	if x.pass != nil {
		nodes += x.pass.nodes
	}
	// The count of moves left would jump about, since a move may be searched again.
	return fmt.Sprintf("stat01: %d %d %d 0 %d", (m.now-a.begun).Milliseconds()/10, nodes, a.reportedDepth, len(a.moves))
}
