package rewrite

import (
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
)

// restart ends a search that has no end of its own, sets the engine's controls, and begins it again.
func (m *Machine) restart(strategy Strategy) {
	m.discard()
	if m.isUCI() {
		m.stopSearch(causeMultiVar, func() { m.note("the engine did not answer stop, so its setting waits") })
		m.then(func() {
			if !m.owed.lateBestMove && !m.answerQueuedStop() {
				m.repeatGo(strategy)
			}
		})
		return
	}
	m.sendEngine(causeMultiVar, "exit")
	m.adjust(strategy)
	if m.engine.Feature("ping") == "1" {
		m.raiseFence(causeMultiVar)
	}
	m.sendEngine(causeMultiVar, "analyze")
	m.repeatExclusions()
}

func (m *Machine) repeatGo(strategy Strategy) {
	m.adjust(strategy)
	m.resumeGo(causeMultiVar)
}

// startWait is how long a search that the tap has started again gets to show that it runs.
const startWait = 100 * time.Millisecond

// resumeGo keeps the GUI's commands back for a moment: Ethereal loses a stop that comes right after go.
func (m *Machine) resumeGo(cause string) {
	m.relay(decode.Engine, m.steering.lastGo, cause)
	m.await(func() bool { return m.engine.Mode() == decode.ModeIdle || m.engine.Search().Current }, startWait, func() {})
}

// answerQueuedStop gives the GUI the bestmove of the tap's stop if its own stop
// is next. That is the answer of the whole search, not of one just begun.
func (m *Machine) answerQueuedStop() bool {
	if len(m.queue) == 0 || m.queue[0].passing || strings.TrimSpace(m.queue[0].whole) != "stop" {
		return false
	}
	l := line{raw: m.queue[0].raw, cause: m.queue[0].cause}
	m.dequeue()
	m.gui.Decode(decode.GUI, "stop", &l.Event)
	m.gui.Apply(&l.Event, m.now)
	m.drop(&l, causeMultiVar)
	m.relay(decode.GUI, m.owed.lastBestMove, causeMultiVar)
	return true
}

// repeatExclusions restores the GUI's own, which some engines forget with each analyze.
func (m *Machine) repeatExclusions() {
	if m.engine.Feature("exclude") == "1" && m.steering.failure(Exclude, forGood) == "" {
		m.sendEngine(causeMultiVar, exclusionCommands(m.gui.Excluded())...)
	}
}

func exclusionCommands(x decode.Excluded) (commands []string) {
	verb := "exclude "
	if x.Rest {
		commands, verb = []string{"exclude all"}, "include "
	}
	for _, move := range x.Moves {
		commands = append(commands, verb+move)
	}
	return commands
}
