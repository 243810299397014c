package rewrite

import "time"

// timer is a moment to act at. The zero timer is not set.
type timer struct {
	at  time.Duration
	set bool
}

func after(now, wait time.Duration) timer { return timer{at: now + wait, set: true} }

// due reports whether the moment has come, and then clears the timer.
func (t *timer) due(now time.Duration) bool {
	if !t.set || now < t.at {
		return false
	}
	t.set = false
	return true
}

// replyLimit is how long an engine may take over a reply that should come at once.
const replyLimit = 3 * time.Second

// script is a series of steps that must not have the GUI's commands between them.
type script struct {
	steps []step
	limit timer // of the first step, once it has begun to wait
}

// step waits until a condition holds, or else for its limit, and then acts.
type step struct {
	until func() bool // nil for a step that does not wait
	limit time.Duration
	do    func(inTime bool)
}

// then adds an action to the script.
func (m *Machine) then(do func()) {
	m.script.steps = append(m.script.steps, step{do: func(bool) { do() }})
}

// await adds a wait to the script. If the limit passes first, late is called.
func (m *Machine) await(until func() bool, limit time.Duration, late func()) {
	m.script.steps = append(m.script.steps, step{until: until, limit: limit, do: func(inTime bool) {
		if !inTime {
			late()
		}
	}})
}

// runScript takes all the steps that it can, and reports whether none is left.
func (m *Machine) runScript() bool {
	for s := &m.script; len(s.steps) > 0; {
		next := s.steps[0]
		inTime := next.until == nil || next.until()
		if !inTime && !s.limit.due(m.now) {
			if !s.limit.set {
				s.limit = after(m.now, next.limit)
			}
			return false
		}
		s.steps, s.limit = s.steps[1:], timer{}
		next.do(inTime)
	}
	return true
}
