package rewrite

import (
	"slices"
	"strings"
)

// excluder finds each next best move by searching the root again without those it has.
type excluder struct {
	m     *Machine
	a     *analysis
	depth int
	found []rootLine
	most  int // lines that there can be
}

func (m *Machine) fitsExclude() (bool, string) {
	switch fits, reason := m.fitsAnalysis(m.isUCI()); {
	case !fits:
		return false, reason
	case m.isUCI():
		return true, "UCI has searchmoves"
	case m.engine.Feature("exclude") != "1":
		return false, "the engine does not declare exclude=1"
	case m.engine.Feature("ping") != "1":
		return false, "without ping its passes cannot be told apart"
	case m.isTooTallToExclude():
		return false, "the engine's exclude is unsafe on a board of this many ranks"
	default:
		return true, "the engine declares exclude=1"
	}
}

func (m *Machine) isTooTallToExclude() bool {
	most := m.quirks().ExcludeRanks
	if most == 0 || m.rootGame() != nil {
		return false
	}
	setup := m.engine.Game().Setup
	return setup != nil && setup.Height > most
}

func planExclude(m *Machine, x *emulation) planner {
	e := &excluder{m: m, a: x.analysis, most: min(x.analysis.want.Lines, allLines)}
	if only := m.gui.Excluded(); e.a.root != nil {
		e.most = min(e.most, len(e.a.moves))
	} else if only.Rest {
		e.most = min(e.most, len(only.Moves))
	}
	return e
}

func (e *excluder) begin(depth int) { e.depth, e.found = depth, nil }

func (e *excluder) lines() []rootLine { return e.found }

func (e *excluder) next() *pass {
	// A line that fell outside the window shows that the rest do.
	if len(e.found) >= e.most || len(e.a.best()) < len(e.found) {
		return nil
	}
	x := e.m.gui.Excluded()
	x.Moves = slices.Clone(x.Moves)
	for _, l := range e.found {
		if x.Rest {
			x.Moves = slices.DeleteFunc(x.Moves, func(move string) bool { return e.m.gui.SameMove(move, l.Root) })
		} else {
			x.Moves = append(x.Moves, l.Root)
		}
	}
	// An engine may not search every legal move: Fairy-Max promotes to a queen alone.
	return &pass{depth: e.depth, position: e.a.root, excluded: x, mayBeDry: len(e.found) > 0 && !e.m.isUCI()}
}

func (e *excluder) take(p *pass) {
	if p.result == nil {
		e.most = len(e.found)
		return
	}
	l := rootLine{Thinking: *p.result, final: provesMate(p.result), stalled: p.stalled}
	l.PV = strings.TrimRight(l.PV, "!? ")
	for _, earlier := range e.a.reported {
		l.PV = fullerPV(l.PV, earlier.PV)
	}
	e.found = append(e.found, l)
}
