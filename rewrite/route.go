package rewrite

import "github.com/wbtap/wbtap/decode"

// The way of a line through the layers. Rules are next to the GUI, so that they
// see its conversation and not multivar's. Fixes are applied as a line comes in,
// or next to the engine, so that multivar deals with a sound one.
//
//	from the GUI:     repairs, rules, multivar, pace
//	from the engine:  repairs, hold-bestmove and sort-multipv, multivar, rules

func (m *Machine) accept(from decode.Side, p piece) {
	switch {
	case from == decode.Engine:
		if !m.holdBanner(p) {
			m.fromEngineSide(p)
		}
	case !m.hasFront() || !p.isLine():
		m.passOn(decode.GUI, delayed{piece: p})
	default:
		m.repair(&m.front.session, decode.GUI, &p)
		m.ruleGUILine(p)
	}
}

func (m *Machine) fromEngineSide(p piece) {
	switch {
	case len(m.config.Fixes) == 0:
	case p.end:
		m.releaseReport()
		m.releaseBestMove()
	case p.isLine():
		m.repair(&m.engine, decode.Engine, &p)
		var e decode.Event
		if m.engine.Decode(decode.Engine, p.text(), &e); m.holdRanked(p, &e) || m.holdBestMove(p, &e) {
			return
		}
	}
	// A reply may end a wait, and the next line belongs to what follows it.
	m.deliver(decode.Engine, p)
	m.runScript()
}

// emit takes what multivar has decided, through the layers that remain.
func (m *Machine) emit(e Effect) {
	switch toEngine := e.Side == decode.GUI != (e.Action == Send); {
	case e.Action == Record:
		m.effects = append(m.effects, e)
	case !toEngine && m.hasFront():
		m.ruleEngineLine(e)
	case !toEngine:
		m.effects = append(m.effects, e)
	case !m.awaitsBestMove(e):
		m.pace(e)
	case e.Action == Forward:
		m.pace(Effect{Action: Drop, Side: e.Side, Data: e.Data, Cause: causeOfFix(fixHoldBestMove)})
	}
}
