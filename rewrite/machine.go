// Package rewrite changes the traffic between a GUI and its engine.
//
// A [Machine] is pure. Bytes, timer ticks and operator commands go in, each with
// the time; [Effect] values come out, to be recorded and carried out in order.
// It keeps two [decode.Session] values, one for what each side believes, and
// knows which of the engine's replies are owed to itself.
//
// Named fixes and rules are layers around multivar, in the order of route.go.
// Within multivar, a line from the GUI waits in a queue while a script of injected
// commands is running (script.go), and is then taken (setting.go, announce.go,
// emulate.go) or forwarded. A line from the engine is swallowed if it is owed
// (owed.go), taken by a running emulation, or else filtered (filter.go). Whenever
// nothing is waiting, settle (steer.go) brings the engine in line with the setting.
package rewrite

import (
	"errors"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/quirks"
	"github.com/wbtap/wbtap/rules"
)

// Config says what to rewrite. With the zero Config all traffic passes.
type Config struct {
	// MultiVar is the base setting. Lines of 0 leaves multivar off.
	MultiVar decode.MultiVar
	// Strategy forces a way to provide it. Empty is [Auto].
	Strategy Strategy
	// Recorded says that the engine is a recording, which exclude and probe cannot drive.
	Recorded bool
	// Fixes are applied in the order of [Fixes], and Rules in their own.
	Fixes []Fix
	Rules []*rules.Rule
}

// Action is what an [Effect] asks for.
type Action uint8

// The actions.
const (
	Forward Action = iota // pass Data, which came from Side, to its peer
	Drop                  // withhold Data, which came from Side
	Send                  // send Data, which is the tap's own, to Side
	Record                // put Data, a note or a strategy, in the capture alone
	Close                 // pass on that Side has closed its output
)

// Effect is one order of the machine.
type Effect struct {
	Action Action
	Side   decode.Side
	Data   string // with its line ending, except for Record
	Cause  string // of Drop and Send
}

// Machine is the rewriter of one session. The effects that a method returns are
// valid until the next call. Times count from any fixed moment.
type Machine struct {
	config  Config
	now     time.Duration
	effects []Effect

	gui, engine         decode.Session // what each side believes
	fromGUI, fromEngine stream
	queue               []piece
	script              script
	owed                owed

	announcer announcer
	setting   setting
	steering  steering
	filter    filter
	emulation *emulation // nil unless exclude or probe has the analysis

	guiPosition, enginePosition position

	front         front
	repairs       []FixInfo
	repaired      decode.Event // the line that they have, kept here so that it is not allocated
	legacyOptions bool         // the engine has declared an option in Windows-1252
	banner        banner
	pings         pings
	early         earlyMove
	ranks         report
	pacer         pacer
}

// line is a whole line from either side.
type line struct {
	raw         string // what is still to be delivered, with the ending
	afterPrompt bool   // it completes a prompt that the GUI has already
	cause       string // of a line that is not as it came, or that nobody said
	own         bool   // nobody said it, and replies to it are the tap's
	decode.Event
}

// New returns the machine for a session that is about to start.
func New(config Config) *Machine {
	m := &Machine{config: config}
	m.fromGUI.from, m.fromEngine.from = decode.GUI, decode.Engine
	m.setting.setBase(config.MultiVar)
	m.pacer.gap, _ = config.fix(fixPace)
	for _, info := range Fixes() {
		if info.repair != nil && config.has(info.name()) {
			m.repairs = append(m.repairs, info)
		}
	}
	return m
}

// Join tells a machine that is new to a running session that a side is in the middle of a line.
func (m *Machine) Join(from decode.Side) {
	s := m.stream(from)
	s.passing, s.open = true, openLine
}

// Input takes bytes from the GUI or the engine, in any chunks.
func (m *Machine) Input(now time.Duration, from decode.Side, data string) []Effect {
	return m.step(now, func() { m.split(m.stream(from), data) })
}

// End takes the end of one side's output.
func (m *Machine) End(now time.Duration, from decode.Side) []Effect {
	return m.step(now, func() {
		m.flushPart(m.stream(from), openLine)
		m.accept(from, piece{end: true})
	})
}

// Tick lets time pass. Call it at the time that [Machine.Wake] gives.
func (m *Machine) Tick(now time.Duration) []Effect { return m.step(now, func() {}) }

// Wake returns when the machine next needs a tick, if it does.
func (m *Machine) Wake() (at time.Duration, ok bool) {
	for _, t := range [...]timer{
		m.fromEngine.flush, m.script.limit, m.owed.fenceLimit, m.announcer.wait, m.filter.hold, m.steering.quiet,
		m.emulationTimer(), m.front.timer(decode.GUI), m.front.timer(decode.Engine), m.banner.limit, m.pings.lateMove,
		m.ranks.limit, m.pacer.timer(),
	} {
		if t.set && (!ok || t.at < at) {
			at, ok = t.at, true
		}
	}
	return at, ok
}

// SetMultiVar changes the base setting for the operator.
func (m *Machine) SetMultiVar(now time.Duration, value decode.MultiVar) ([]Effect, error) {
	if !m.offersMultiVar() {
		return nil, errors.New("this tap was started without --multivar")
	}
	if value.Lines < 1 || value.Window < 0 {
		return nil, errors.New("the count starts at 1 and the window at 0")
	}
	return m.step(now, func() {
		m.note("the operator set " + multiVarCommand(value))
		m.setting.setBase(value)
		m.settingChanged()
	}), nil
}

// Send sends a line of the operator's to the GUI or the engine. A pong, readyok,
// error or accepted that answers it is kept from the other side.
func (m *Machine) Send(now time.Duration, to decode.Side, text string) []Effect {
	return m.step(now, func() { m.send(to, text, causeOperator) })
}

// The causes of injected and withheld lines.
const (
	causeOperator = "operator"
	causeMultiVar = "multivar"
	causeReply    = "reply to wbtap"
	causeOld      = "old search"
	causePrompt   = "end of prompt"
)

func (m *Machine) offersMultiVar() bool { return m.config.MultiVar.Lines > 0 }

func (m *Machine) quirks() quirks.Engine { return quirks.Of(m.engine.Name()) }

func (m *Machine) isUCI() bool { return m.gui.Protocol() == decode.UCI }

// step runs the timers that are due, an input, and then all that has become possible.
func (m *Machine) step(now time.Duration, input func()) []Effect {
	m.now, m.effects = now, m.effects[:0]
	if m.filter.hold.due(now) {
		m.release()
	}
	m.releasePaced()
	m.releaseDelayed(decode.Engine)
	input()
	m.releaseDelayed(decode.GUI)
	if m.ranks.limit.due(now) {
		m.releaseReport()
	}
	if m.fromEngine.flush.due(now) {
		m.flushPart(&m.fromEngine, m.partKind())
	}
	if m.owed.fenceLimit.due(now) {
		m.owed.liftFence()
	}
	m.steering.quiet.due(now)
	if m.announcer.wait.due(now) {
		m.announce()
	}
	for m.advance() {
	}
	return m.effects
}

// advance does the next thing that has become possible, and reports whether there may be more.
func (m *Machine) advance() bool {
	switch {
	case m.early.due:
		m.releaseBestMove()
	case m.banner.pieces != nil && (m.engine.Protocol() != "" && len(m.queue) == 0 || m.banner.limit.due(m.now)):
		m.releaseBanner()
	case !m.runScript():
		m.pings.lateMove.due(m.now)
		return m.early.due
	case len(m.queue) > 0:
		if m.deliver(decode.GUI, m.queue[0]) {
			m.dequeue()
		}
		m.answerPings()
	default:
		m.answerPings()
		return m.settle() || m.early.due || len(m.queue) > 0
	}
	return true
}

// dequeue keeps the queue's room when it empties, as it does with nearly every command.
func (m *Machine) dequeue() {
	if m.queue[0] = (piece{}); len(m.queue) == 1 {
		m.queue = m.queue[:0]
	} else {
		m.queue = m.queue[1:]
	}
}

// guiLine handles a command, or reports false if a script that it started must run first.
func (m *Machine) guiLine(l *line) bool {
	switch {
	case l.own && (l.Kind == decode.KindPing || l.Kind == decode.KindIsReady):
		m.forward(l) // an emulation would answer it to the GUI
		return true
	case m.takePing(l):
		return true
	case m.offersMultiVar() && !m.beforeCommand(l):
		return false
	}
	revision, mode := m.gui.Revision(), m.gui.Mode()
	m.gui.Apply(&l.Event, m.now)
	if m.gui.Revision() != revision || m.gui.Mode() != mode {
		m.discard()
	}
	switch {
	case m.takeFeatureReply(l):
	case !m.offersMultiVar():
		m.forward(l)
		m.watchHandshake(l)
	case m.takeSetting(l) || m.takeForEmulation(l):
	default:
		m.forward(l)
		m.afterCommand(l)
	}
	return true
}

func (m *Machine) engineLine(l *line) {
	played := m.playedLine(l) // needs the position before the move
	if m.engine.Apply(&l.Event, m.now); l.Kind == decode.KindMove || l.Kind == decode.KindResign || l.Kind == decode.KindResult {
		m.pings.noteMove()
	}
	switch {
	case m.takeOwed(l) || m.announces() && m.takeDeclarations(l):
	case !m.offersMultiVar():
		m.forward(l)
	case m.takeFromEmulation(l):
	default:
		m.filterLine(l, played)
	}
}
