package rewrite

import (
	"fmt"
	"strings"
	"time"
)

// pacer spaces the lines to the engine, for the fix pace.
type pacer struct {
	backlog[Effect]
	gap  time.Duration
	free time.Duration // from when the next line may go
}

// pace passes on an effect that is for the engine, at once or in its turn.
func (m *Machine) pace(e Effect) {
	p := &m.pacer
	if !p.waiting() && (m.now >= p.free || e.Action == Drop) {
		m.passPaced(e)
		return
	}
	if !p.waiting() && e.Action != Close && e.Cause != string(Probe) && e.Cause != string(Exclude) {
		m.note(fmt.Sprintf("%s holds %.40q and what follows, %s apart", causeOfFix(fixPace), strings.TrimSpace(e.Data), p.gap))
	}
	p.add(e, len(e.Data))
}

func (m *Machine) passPaced(e Effect) {
	if m.effects = append(m.effects, e); e.Action != Drop && strings.HasSuffix(e.Data, "\n") {
		m.pacer.free = m.now + m.pacer.gap
	}
}

func (m *Machine) releasePaced() {
	for p := &m.pacer; p.waiting() && (m.now >= p.free || p.overflows()); {
		m.passPaced(p.take())
	}
}

func (p *pacer) timer() timer { return timer{at: p.free, set: p.waiting()} }
