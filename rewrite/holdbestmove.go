package rewrite

import (
	"fmt"

	"github.com/wbtap/wbtap/decode"
)

// earlyMove is a bestmove that the fix hold-bestmove keeps back.
type earlyMove struct {
	piece piece
	held  bool
	due   bool
}

// holdBestMove reports whether it has kept the engine's line for later.
func (m *Machine) holdBestMove(p piece, e *decode.Event) bool {
	mode := m.engine.Mode()
	if e.Kind != decode.KindMove || e.Protocol != decode.UCI || !m.config.has(fixHoldBestMove) || m.early.held ||
		mode != decode.ModePondering && mode != decode.ModeAnalyzing || m.engine.Awaits(decode.KindStop) {
		return false
	}
	m.early = earlyMove{piece: p, held: true}
	m.note(fmt.Sprintf("%s holds %.40q until ponderhit or stop", causeOfFix(fixHoldBestMove), e.Text))
	return true
}

// awaitsBestMove takes a command on its way to the engine. It reports whether
// that is one which the held move answers, and which an idle engine must not get.
func (m *Machine) awaitsBestMove(e Effect) bool {
	if !m.early.held || e.Action == Drop {
		return false
	}
	word := firstWord(e.Data)
	answered := word == "stop" || word == "ponderhit"
	m.early.due = m.early.due || answered || word == "position" || word == "go" || word == "quit" || e.Action == Close
	return answered
}

func (m *Machine) releaseBestMove() {
	if early := m.early; early.held {
		m.early = earlyMove{}
		m.deliver(decode.Engine, early.piece)
	}
}
