package rewrite

import (
	"fmt"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
)

// defaultMargin is asked of an engine that has only a margin when there is no window.
const defaultMargin = 100

// moveQuiet is the time that an engine with the quirk QuietAfterMove is left alone.
const moveQuiet = 100 * time.Millisecond

// steering keeps the engine's own controls at what the setting needs.
type steering struct {
	ready         bool  // the engine has declared what it has
	quit          bool  // the engine has been told to
	quiet         timer // until which the engine is sent nothing that the GUI does not cause
	count, margin control
	inForce       decode.Strategy
	lastGo        string // the GUI's, in UCI
	goIsAnalysis  bool
	lastPosition  string
	failures      []failure
}

// control is one of the engine's spin options.
type control struct {
	name           string // empty if the engine has none
	min, max       int64
	initial, value int64
}

// failure is a strategy that the engine has been seen not to support.
type failure struct {
	strategy Strategy
	reason   string
	revision int // the position in which it failed, or forGood
}

const forGood = -1

func (s *steering) failure(strategy Strategy, revision int) string {
	for _, f := range s.failures {
		if f.strategy == strategy && (f.revision == forGood || f.revision == revision) {
			return f.reason
		}
	}
	return ""
}

// claim takes an option as the engine's count or margin, going by XBoard's rule for their names.
func (s *steering) claim(o *decode.Option) bool {
	name := strings.ToLower(o.Name)
	var c *control
	switch {
	case strings.EqualFold(name, countOption):
		c = &s.count
	case strings.Contains(name, "multi") && strings.Contains(name, "pv") && strings.Contains(name, "margin"):
		c = &s.margin
	default:
		return false
	}
	if c.name == "" && o.IsNumeric() {
		var initial int64
		_, _ = fmt.Sscan(o.Default, &initial) // a default that cannot be read counts as 0
		*c = control{name: o.Name, min: o.Min, max: o.Max, initial: initial, value: initial}
	}
	return true
}

// refused learns from an error that answered one of the tap's commands.
func (m *Machine) refused(c command) {
	reason := fmt.Sprintf("the engine refused %q", c.text)
	s := &m.steering
	switch {
	case !m.offersMultiVar():
	case c.kind == decode.KindMultiVar:
		s.failures = append(s.failures, failure{Native, reason, forGood})
	case c.text == m.optionCommand(s.count.name, s.count.value):
		s.failures, s.count.name = append(s.failures, failure{Count, reason, forGood}), ""
	case c.text == m.optionCommand(m.marginName(), s.margin.value):
		s.failures, s.margin.name = append(s.failures, failure{Margin, reason, forGood}), ""
	case m.emulation != nil && m.emulation.muted:
		m.emulation.refused(c, reason)
	}
}

func (m *Machine) marginName() string {
	if hidden := m.quirks().MarginOption; hidden != "" {
		return hidden
	}
	return m.steering.margin.name
}

func (m *Machine) optionCommand(name string, value int64) string {
	if m.isUCI() {
		return fmt.Sprintf("setoption name %s value %d", name, value)
	}
	return fmt.Sprintf("option %s=%d", name, value)
}

// adjustment is a command that the engine needs, and the control that it sets.
type adjustment struct {
	command string
	control *control // nil for multivar
	value   int64
}

// adjustments lists what the engine must be sent to suit a strategy.
func (m *Machine) adjustments(strategy Strategy) (list []adjustment) {
	s, want := &m.steering, m.setting.current
	if strategy == Native {
		if m.engine.MultiVar() != want {
			list = append(list, adjustment{command: multiVarCommand(want)})
		}
		return list
	}
	count, margin := s.count.initial, s.margin.initial
	switch {
	case strategy == Count:
		count = max(s.count.min, min(int64(want.Lines), s.count.max))
	case strategy == Margin && want.Lines == 1:
		margin = s.margin.min
	case strategy == Margin && want.HasWindow:
		margin = min(max(int64(want.Window), 1), s.margin.max) // 0 would turn it off
	case strategy == Margin:
		margin = min(defaultMargin, s.margin.max)
	case strategy != Filter:
		count, margin = s.count.min, s.margin.min
	}
	if s.count.name != "" && count != s.count.value {
		list = append(list, adjustment{m.optionCommand(s.count.name, count), &s.count, count})
	}
	if s.margin.name != "" && margin != s.margin.value {
		list = append(list, adjustment{m.optionCommand(m.marginName(), margin), &s.margin, margin})
	}
	return list
}

// adjust sends the engine what it needs, which must be safe to do now.
func (m *Machine) adjust(strategy Strategy) {
	m.acceptRemoved()
	for _, a := range m.adjustments(strategy) {
		if m.sendEngine(causeMultiVar, a.command); a.control != nil {
			a.control.value = a.value
		}
	}
}

// decide chooses the strategy, and records it if it has changed.
func (m *Machine) decide(analysis bool) Strategy {
	if choice := m.choose(analysis); choice != m.steering.inForce {
		m.steering.inForce = choice
		m.emit(Effect{Action: Record, Data: choice.String()})
	}
	return Strategy(m.steering.inForce.Name)
}

// startsAnalysis reports whether a command begins a search that exclude or probe may take over.
func (m *Machine) startsAnalysis(l *line) bool {
	g := l.Go
	if g == nil || g.Ponder {
		return l.Kind == decode.KindAnalyze
	}
	depthAlone := g.Depth != nil && g.WTime == nil && g.BTime == nil && g.MoveTime == nil && g.Nodes == nil && g.Mate == nil
	return g.Infinite || depthAlone && *g.Depth > 0 && infoOf(m.config.Strategy).plan != nil
}

func (m *Machine) guiAnalyses() bool {
	if m.isUCI() {
		return m.steering.goIsAnalysis && m.gui.Awaits(decode.KindGo)
	}
	return m.gui.Mode() == decode.ModeAnalyzing
}

// beforeCommand readies the engine for a command of the GUI's. It reports false
// if it has started a script, after which it must be called again.
func (m *Machine) beforeCommand(l *line) bool {
	if m.emulation != nil {
		return m.interrupt(l)
	}
	mode := m.engine.Mode()
	searches := l.Kind == decode.KindGo || l.Kind == decode.KindAnalyze || l.Kind == decode.KindMove && mode != decode.ModeForce
	busy := mode == decode.ModeThinking || mode == decode.ModeAnalyzing || m.isUCI() && m.engine.Awaits(decode.KindGo)
	if searches && !busy && !m.engine.Suspended() {
		// A GUI that never asks for features is not going to now.
		if m.steering.ready = m.steering.ready || !m.announcer.due; m.steering.ready {
			m.adjust(m.decide(m.startsAnalysis(l)))
		}
	}
	return true
}

// afterCommand follows a command that was forwarded.
func (m *Machine) afterCommand(l *line) {
	m.watchHandshake(l)
	switch {
	case l.Kind == decode.KindPosition:
		m.steering.lastPosition = l.Text
	case l.Kind == decode.KindQuit:
		m.steering.quit = true
	case l.Kind == decode.KindMove || l.Kind == decode.KindUndo || l.Kind == decode.KindRemove:
		if m.quirks().QuietAfterMove {
			m.steering.quiet = after(m.now, moveQuiet)
		}
	case l.Kind != decode.KindNew || m.emulation == nil:
	// An engine that is outside analysis for now, or that new takes out of it, would play Black.
	case m.engine.Mode() == decode.ModeAnalyzing:
		m.sendEngine(string(m.emulation.strategy), "analyze")
	default:
		m.sendEngine(string(m.emulation.strategy), "force")
	}
}

func (m *Machine) canSteer() bool {
	return m.offersMultiVar() && m.steering.ready && !m.steering.quit && !m.fromGUI.ended && !m.fromEngine.ended &&
		m.fromGUI.open != openLine && !m.steering.quiet.set && !m.gui.Suspended()
}

// settle does what is due while nothing waits, and reports whether there may be more.
func (m *Machine) settle() bool {
	if !m.canSteer() {
		return false
	}
	strategy := m.decide(m.guiAnalyses())
	mode := m.engine.Mode()
	switch {
	case m.emulation != nil:
		return m.emulate(strategy)
	case mode == decode.ModeThinking || m.isUCI() && m.guiExpectsMove() && mode != decode.ModeIdle:
		// On move, several engines take any input as "move now".
	case m.owed.lateBestMove:
	case m.isUCI() && mode == decode.ModeIdle && m.gui.Awaits(decode.KindGo):
		m.repeatGo(strategy) // the answer to the tap's stop came late
	case m.emulates(strategy):
		m.takeOver(strategy)
		return true
	case strategy == Native || mode != decode.ModeAnalyzing && (mode != decode.ModePondering || !m.isUCI()):
		m.adjust(strategy)
	case len(m.adjustments(strategy)) > 0:
		m.restart(strategy)
		return true
	}
	return false
}
