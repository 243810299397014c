package rewrite

import (
	"slices"
	"strings"

	"github.com/wbtap/wbtap/decode"
)

// emulation is an analysis that the tap runs for the GUI, as a series of passes
// by the engine. For any command that the tap cannot answer itself, the engine
// is first put back on the GUI's position with no search running.
type emulation struct {
	strategy Strategy
	driver   driver
	analysis *analysis // nil until the next pass begins a new one
	limit    int       // the depth of go depth, or 0

	pass    *pass // nil between passes
	muted   bool  // whatever the engine says is about a pass
	damaged bool  // the engine refused a step, so its position is in doubt
	inBook  bool  // the engine has answered a pass from its book
	failure *failure
}

// driver makes the engine search, in one protocol. Its methods add to the script.
type driver interface {
	// start begins a pass, after ending the one before.
	start(p *pass)
	// leave ends any search and restores the GUI's position; then the engine's output passes again.
	leave()
	// resume hands the analysis back to the engine, after leave.
	resume()
}

func (m *Machine) emulates(strategy Strategy) bool {
	return infoOf(strategy).plan != nil && m.setting.current.Lines > 1
}

// takeOver begins an emulation, whether or not the engine has begun to analyse.
func (m *Machine) takeOver(strategy Strategy) {
	m.discard()
	x := &emulation{strategy: strategy}
	if m.emulation = x; m.isUCI() {
		x.driver, x.limit = &uciDriver{m: m, x: x}, m.gui.Clocks().Depth
	} else {
		x.driver = &cecpDriver{m: m, x: x}
	}
	if x.muted = m.engine.Mode() == decode.ModeAnalyzing; x.muted {
		x.driver.leave()
	}
}

// answersLocally reports whether the tap can deal with a command while a pass is running.
func answersLocally(l *line) bool {
	switch l.Kind {
	case decode.KindStatus, decode.KindPing, decode.KindIsReady, decode.KindEmpty:
		return true
	default:
		return changesSetting(l)
	}
}

// interrupt readies the engine for a command, as [Machine.beforeCommand] does.
func (m *Machine) interrupt(l *line) bool {
	x := m.emulation
	if l.Kind != decode.KindQuit && m.owed.guiWaits() {
		// A reply of the tap's must not overtake one that the engine still owes.
		m.await(func() bool { return !m.owed.guiWaits() }, replyLimit, m.owed.forgetGUI)
		return false
	}
	if answersLocally(l) {
		return true
	}
	if x.muted {
		m.suspend()
		return false
	}
	switch l.Kind {
	case decode.KindStop, decode.KindPosition, decode.KindUCINewGame, decode.KindQuit, decode.KindGo,
		decode.KindForce, decode.KindPlayOther:
		m.conclude()
		return false
	default:
		return true
	}
}

func (m *Machine) beforeEndOfInput() bool {
	switch x := m.emulation; {
	case x == nil:
		return true
	case x.muted:
		m.suspend()
	default:
		m.conclude()
	}
	return false
}

// suspend gives up the running pass, and puts the engine back.
func (m *Machine) suspend() {
	x := m.emulation
	if x.pass != nil {
		x.analysis.nodes += x.pass.nodes
		x.pass = nil
	}
	x.driver.leave()
}

// conclude ends a suspended emulation because the analysis is over.
func (m *Machine) conclude() {
	x := m.emulation
	m.emulation = nil
	m.noteFailure(x)
	if m.isUCI() && !m.reportBestMove(x) {
		x.driver.resume() // nothing is known yet, so the engine must answer the go itself
	}
}

// takeForEmulation handles the commands that start an emulation or are meant for
// it, and reports whether it has dealt with the line.
func (m *Machine) takeForEmulation(l *line) bool {
	s := &m.steering
	if l.Go != nil {
		s.lastGo, s.goIsAnalysis = l.Text, m.startsAnalysis(l)
	}
	x := m.emulation
	if x == nil {
		idle := m.engine.Mode() != decode.ModeThinking && m.engine.Mode() != decode.ModeAnalyzing && !m.engine.Awaits(decode.KindGo)
		if !s.ready || !idle || !m.startsAnalysis(l) || !m.emulates(m.decide(true)) {
			return false
		}
		m.drop(l, s.inForce.Name)
		m.takeOver(Strategy(s.inForce.Name))
		return true
	}
	cause, reply := string(x.strategy), ""
	switch {
	case l.Kind == decode.KindExit && m.engine.Mode() == decode.ModeAnalyzing:
		m.conclude()
		if m.forward(l); m.quirks().ExitEndsXBoard {
			m.sendEngine(cause, "xboard", "force")
		}
		m.raiseFence(cause)
		return true
	case l.Kind == decode.KindExit:
		m.conclude()
	case l.Kind == decode.KindAnalyze || l.Kind == decode.KindExclude || l.Kind == decode.KindInclude:
		x.analysis = nil
	case l.Kind == decode.KindStatus:
		reply = m.status(x)
	case !x.muted:
		return false
	case l.Kind == decode.KindPing:
		reply = strings.Replace(strings.TrimSpace(l.Text), "ping", "pong", 1)
	case l.Kind == decode.KindIsReady:
		reply = "readyok"
	}
	if m.drop(l, cause); reply != "" {
		m.send(decode.GUI, reply, cause)
	}
	return true
}

// takeFromEmulation keeps what the engine says during passes from the GUI.
func (m *Machine) takeFromEmulation(l *line) bool {
	x := m.emulation
	if x == nil {
		return false
	}
	switch l.Kind {
	case decode.KindThinking, decode.KindContinuation, decode.KindBound, decode.KindStat01:
	case decode.KindPong, decode.KindReadyOK:
		return false
	default:
		if !x.muted || l.Kind == decode.KindTell && l.Name == "tellusererror" {
			return false
		}
	}
	m.drop(l, string(x.strategy))
	if x.pass != nil && x.pass.running {
		m.observe(x, l)
	}
	return true
}

// emulate takes the emulation a step further, and reports whether there may be more to do.
func (m *Machine) emulate(strategy Strategy) bool {
	x := m.emulation
	a := x.analysis
	over := x.failure != nil || strategy != x.strategy || !m.emulates(strategy)
	stale := a != nil && (a.revision != m.gui.Revision() || a.want != m.setting.current)
	switch {
	case x.muted && (over || stale):
		m.suspend()
	case over:
		m.handBack(x)
	case a == nil || stale:
		m.adjust(strategy)
		m.beginAnalysis(x)
	case x.pass != nil:
		return m.watchPass(x)
	case !a.complete:
		m.nextPass(x)
	case x.muted:
		m.suspend()
	case x.limit > 0:
		m.conclude()
	default:
		return false
	}
	return true
}

// handBack ends a suspended emulation while the GUI still analyses.
func (m *Machine) handBack(x *emulation) {
	m.emulation = nil
	m.noteFailure(x)
	if !m.guiAnalyses() {
		return
	}
	if strategy := m.decide(true); m.emulates(strategy) {
		m.takeOver(strategy)
	} else {
		m.adjust(strategy)
		x.driver.resume()
	}
}

// fail gives up the strategy for good, so that the next one is tried.
func (x *emulation) fail(reason string) {
	if x.failure == nil {
		x.failure = &failure{strategy: x.strategy, reason: reason, revision: forGood}
	}
}

// silent gives up emulation in this position: an engine that stalls is better left alone.
func (x *emulation) silent(reason string) {
	if x.failure == nil {
		x.failure = &failure{strategy: x.strategy, reason: reason}
	}
}

// refused learns that the engine has refused a command that was sent for a pass.
func (x *emulation) refused(c command, reason string) {
	switch c.kind {
	case decode.KindMove, decode.KindUndo:
		x.damaged = true
		x.fail(reason)
	case decode.KindExit, decode.KindAnalyze, decode.KindPing, decode.KindExclude, decode.KindInclude,
		decode.KindGo, decode.KindPosition:
		x.fail(reason)
	}
}

func (m *Machine) noteFailure(x *emulation) {
	s, f := &m.steering, x.failure
	if f == nil {
		return
	}
	m.note(string(f.strategy) + " was given up: " + f.reason)
	s.failures = slices.DeleteFunc(s.failures, func(old failure) bool { return old.revision != forGood })
	if f.revision == forGood {
		s.failures = append(s.failures, *f)
		return
	}
	for _, strategy := range [...]Strategy{Exclude, Probe} {
		s.failures = append(s.failures, failure{strategy, f.reason, m.gui.Revision()})
	}
}
