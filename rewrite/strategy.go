package rewrite

import (
	"fmt"
	"slices"

	"github.com/wbtap/wbtap/decode"
)

// Strategy is a way to get several lines from an engine.
type Strategy string

// The strategies, in the order in which Auto tries them.
const (
	Auto    Strategy = "auto"
	Native  Strategy = "native"
	Count   Strategy = "count"
	Margin  Strategy = "margin"
	Exclude Strategy = "exclude"
	Probe   Strategy = "probe"
	Filter  Strategy = "filter"
)

// strategyInfo is one row of the table of strategies.
type strategyInfo struct {
	name Strategy
	// fits says whether the strategy can be used, and why or why not.
	fits func(*Machine) (bool, string)
	// plan is set for those that take over an analysis.
	plan func(*Machine, *emulation) planner
	// stride is how many plies such an analysis deepens by while it is quick.
	stride int
}

var strategies = [...]strategyInfo{
	{name: Native, fits: (*Machine).fitsNative},
	{name: Count, fits: (*Machine).fitsCount},
	{name: Margin, fits: (*Machine).fitsMargin},
	{name: Exclude, fits: (*Machine).fitsExclude, plan: planExclude, stride: 3},
	{name: Probe, fits: (*Machine).fitsProbe, plan: planProbe, stride: 2},
}

// Strategies lists the values that a [Config] may have.
func Strategies() []Strategy {
	names := []Strategy{Auto}
	for _, s := range strategies {
		names = append(names, s.name)
	}
	return append(names, Filter)
}

func infoOf(name Strategy) strategyInfo {
	if i := slices.IndexFunc(strategies[:], func(s strategyInfo) bool { return s.name == name }); i >= 0 {
		return strategies[i]
	}
	return strategyInfo{}
}

func (m *Machine) forced() bool { return m.config.Strategy != "" && m.config.Strategy != Auto }

var (
	withWindow = []Strategy{Native, Count, Margin, Exclude, Probe}
	// Without a window a margin is a guess, which may give too few lines.
	withoutWindow = []Strategy{Native, Count, Exclude, Margin, Probe}
)

// candidates lists the strategies to try, in order.
func (m *Machine) candidates() []Strategy {
	switch {
	case m.config.Strategy == Filter:
		return nil
	case m.config.Strategy == Exclude:
		return []Strategy{Exclude, Probe}
	case m.forced():
		return []Strategy{m.config.Strategy}
	case m.setting.current.HasWindow && !m.quirks().MarginHangs:
		return withWindow
	default:
		return withoutWindow
	}
}

// choose returns the first strategy that fits. Its reason also says what ruled
// out one that was asked for, or that the engine has been seen to fail.
func (m *Machine) choose(analysis bool) decode.Strategy {
	choice := decode.Strategy{MultiVar: m.setting.current}
	obstacles := ""
	for _, name := range m.candidates() {
		info := infoOf(name)
		fits, reason := false, "it works in analysis alone"
		notable := m.forced() || analysis && (name == Probe || name == Exclude && m.engine.Feature("exclude") == "1")
		if info.plan == nil || analysis {
			fits, reason = info.fits(m)
			if fits && info.plan != nil && m.config.Recorded {
				fits, reason, notable = false, "it would take over here, and the recorded engine could not have followed", true
			}
			if fits && name == Margin && m.quirks().MarginHangs && !analysis && !m.forced() {
				fits, reason, notable = false, "it can hang this engine, which would lose the game", true
			}
			if failure := m.steering.failure(name, m.gui.Revision()); failure != "" && (fits || info.plan == nil) {
				fits, reason, notable = false, failure, true
			}
		}
		if fits {
			choice.Name, choice.Reason = string(name), obstacles+reason
			return choice
		}
		if notable {
			obstacles += fmt.Sprintf("no %s: %s; ", name, reason)
		}
	}
	if !analysis && !m.forced() {
		obstacles += "outside analysis, "
	}
	choice.Name, choice.Reason = string(Filter), obstacles+"only lines that the engine prints by itself can be shown"
	return choice
}

func (m *Machine) fitsNative() (bool, string) {
	if m.engine.Feature("multivar") != "1" {
		return false, "the engine does not declare multivar=1"
	}
	return true, "the engine declares multivar=1"
}

func (m *Machine) fitsCount() (bool, string) {
	c := &m.steering.count
	if c.name == "" {
		return false, "the engine has no MultiPV option"
	}
	reason := "the engine has a MultiPV option"
	if int64(m.setting.current.Lines) > c.max {
		reason += fmt.Sprint(", which goes up to ", c.max)
	}
	if m.quirks().OneLineInPlay {
		reason += ", but heeds it in analysis alone"
	}
	return true, reason
}

func (m *Machine) fitsMargin() (bool, string) {
	if m.steering.margin.name == "" {
		return false, "the engine has no margin option"
	}
	return true, "the engine has a margin option"
}
