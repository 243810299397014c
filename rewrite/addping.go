package rewrite

import (
	"fmt"
	"time"

	"github.com/wbtap/wbtap/decode"
)

// lateMoveWait is how long the move of a search that was cut off is waited for, so that the pong comes after it.
const lateMoveWait = 250 * time.Millisecond

// pings are those that the fix add-ping has yet to answer.
type pings struct {
	numbers  []int64
	thinking bool // the engine was on move when last looked at
	lateMove timer
}

func (m *Machine) addsPing() bool {
	return m.config.has(fixAddPing) && !m.isUCI() && m.engine.Feature("ping") != "1"
}

// takePing reports whether the line is a ping that the tap is to answer.
func (m *Machine) takePing(l *line) bool {
	if l.Kind != decode.KindPing || !m.addsPing() {
		return false
	}
	m.gui.Apply(&l.Event, m.now)
	m.drop(l, causeOfFix(fixAddPing))
	m.pings.numbers = push(m.pings.numbers, l.Number)
	m.answerPings()
	return true
}

// noteMove tells the pings that no search is going to move any more.
func (p *pings) noteMove() { p.thinking, p.lateMove = false, timer{} }

// answerPings answers once the engine has been given all earlier commands, and has moved if it was on move.
func (m *Machine) answerPings() {
	if !m.config.has(fixAddPing) {
		return
	}
	p, thinking := &m.pings, m.engine.Mode() == decode.ModeThinking
	if thinking && len(p.numbers) > 0 {
		if game := m.enginePosition.of(&m.engine); game != nil && len(game.Moves(nil)) == 0 {
			p.thinking, thinking = false, false // no move can come
		}
	}
	if p.thinking && !thinking {
		p.lateMove = after(m.now, lateMoveWait)
	}
	if p.lateMove.due(m.now); thinking {
		p.thinking = true
		return
	}
	if p.thinking = false; p.lateMove.set || m.pacer.waiting() {
		return
	}
	numbers := p.numbers
	p.numbers = nil
	for _, number := range numbers {
		m.release()
		m.relay(decode.GUI, fmt.Sprint("pong ", number), causeOfFix(fixAddPing))
	}
}
