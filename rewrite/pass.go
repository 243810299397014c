package rewrite

import (
	"slices"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/board"
)

// pass is one search by the engine, to a depth.
type pass struct {
	depth    int
	after    *board.Move     // the candidate to play first, or nil to search the root
	position *board.Game     // what is searched; nil if the rules are not known
	excluded decode.Excluded // root moves to leave out
	mayBeDry bool            // perhaps no move is left, in which case the engine says nothing

	running bool
	begun   time.Duration
	heard   time.Duration // when the engine last showed that it searches
	reached time.Duration // when it first gave a line that ends the pass
	nodes   int64
	result  *decode.Thinking // the latest exact line, or else the latest
	ended   bool             // the engine's bestmove has come
	stalled bool             // the engine went quiet short of the depth
}

const (
	// dryWait is how long silence takes to mean that no move is left.
	dryWait = 600 * time.Millisecond
	// markWait lets a lone bound mark or a continuation follow a line.
	markWait = time.Millisecond
	// An engine that has found a mate gets this many times less patience, since many just stop.
	mateHaste = 20
)

// observe takes what the engine says of the running pass.
func (m *Machine) observe(x *emulation, l *line) {
	p, t := x.pass, l.Thinking
	if l.Kind == decode.KindThinking || l.Kind == decode.KindInfo || l.Kind == decode.KindStat01 {
		p.nodes = max(p.nodes, t.Nodes)
		if p.result != nil {
			p.heard = m.now
		}
	}
	switch {
	case l.ExtendsLine() && p.result != nil:
		if p.result.Bound = t.Bound; l.Kind == decode.KindContinuation && len(p.result.PV) < 4096 {
			p.result.PV += " " + t.PV
		}
	case l.Kind == decode.KindBook && !x.inBook && m.quirks().BookToggle != "":
		x.inBook, x.pass = true, nil // it is run again without the book
	case l.Kind != decode.KindThinking || t.Root == "" || t.MultiPV > 1:
	case x.strategy == Exclude && m.isExcluded(p.excluded, t.Root):
		if t.Depth >= p.depth {
			x.fail("the engine searched " + t.Root + " although it was told not to")
		}
	case x.strategy == Probe && len(followPV(p.position, &t)) == 0:
		// Not a line of this position, or not in a notation that we can read.
	case t.Bound == decode.Exact || p.result == nil || p.result.Bound != decode.Exact:
		if !p.hasAnswer() {
			p.reached = m.now
		}
		p.result, p.heard = &t, m.now
	}
}

func (m *Machine) isExcluded(x decode.Excluded, move string) bool {
	return x.Rest != slices.ContainsFunc(x.Moves, func(listed string) bool {
		return listed == move || m.gui.SameMove(listed, move)
	})
}

// searchEnded takes the bestmove of a UCI search that was the tap's.
func (m *Machine) searchEnded(e *decode.Event) {
	x := m.emulation
	if x == nil || x.pass == nil || !x.pass.running {
		return
	}
	x.pass.ended = true
	if x.strategy == Exclude && e.Move.Legality == decode.Legal && m.isExcluded(x.pass.excluded, e.Move.Text) {
		x.fail("the engine played " + e.Move.Text + " although it was told not to")
	}
}

// deadline returns when the pass is taken to be over if nothing more is heard.
// CECP has no way to limit an analysis, or to say that one has ended.
func (m *Machine) deadline(x *emulation) time.Duration {
	p := x.pass
	t := p.result
	switch {
	case p.ended:
		return 0
	case t == nil && p.mayBeDry:
		return p.begun + dryWait
	case t == nil:
		return p.begun + max(replyLimit, x.analysis.patience)
	case m.isUCI():
		return p.heard + max(replyLimit, x.analysis.patience, 8*(p.heard-p.begun))
	case p.hasAnswer():
		return p.reached + markWait
	case t.Bound == decode.Exact && t.Score.IsMate:
		return p.heard + max(x.analysis.patience/mateHaste, p.heard-p.begun)
	default:
		return p.heard + max(x.analysis.patience, 8*(p.heard-p.begun))
	}
}

func (p *pass) hasAnswer() bool {
	t := p.result
	return t != nil && t.Bound == decode.Exact && (t.Depth >= p.depth || provesMate(t))
}

// provesMate reports whether a line is a mate that no deeper search is likely to shorten.
func provesMate(t *decode.Thinking) bool {
	return t.Score.IsMate && t.Bound == decode.Exact && t.Depth >= 2*max(t.Score.Mate, -t.Score.Mate)+1
}

func (m *Machine) emulationTimer() timer {
	x := m.emulation
	if x == nil || x.pass == nil || !x.pass.running || len(m.script.steps) > 0 || !m.canSteer() {
		return timer{}
	}
	return timer{at: m.deadline(x), set: true}
}

// watchPass ends the running pass if it is over, and reports whether it was.
func (m *Machine) watchPass(x *emulation) bool {
	p, a := x.pass, x.analysis
	if m.now < m.deadline(x) {
		return false
	}
	switch {
	case p.result != nil || p.mayBeDry:
		p.stalled = p.result != nil && p.result.Depth < p.depth
		if !p.stalled {
			a.patience = max(a.patience, 8*(m.now-p.begun))
		}
		a.nodes += p.nodes
		x.pass = nil
		a.planner.take(p)
		m.reportEarly(x)
	case p.ended:
		x.silent("the engine ended a search without a scored line")
	default:
		x.silent("the engine printed no line for " + (m.now - p.begun).Round(time.Second).String())
	}
	return true
}

// followPV returns the moves of a line, as far as they are legal.
func followPV(g *board.Game, t *decode.Thinking) (moves []board.Move) {
	at := g.Position
	for text := range t.Moves() {
		move, ok := at.Parse(text)
		if !ok {
			// Fairy-Max leaves the piece out of a promotion.
			if move, ok = at.Parse(text + "q"); !ok {
				break
			}
		}
		moves, at = append(moves, move), at.Play(move)
	}
	return moves
}
