// Package check finds what went wrong in a session, where, and whose fault it is.
//
// It looks at the conversation as the GUI saw it. A false alarm costs more than
// a miss, so a check says nothing where the log lacks a fact that it needs.
package check

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/board"
	"github.com/wbtap/wbtap/logs"
)

// Severity is how bad a finding is.
type Severity string

// An Error broke the session or would in common GUIs. A Warning breaks the
// protocol or trips a named GUI. A Note is worth knowing.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// unknown is the blame where the log does not show whose fault it is.
const unknown decode.Side = "unknown"

// Finding is one fault. The JSON names are those of `wbtap check --json`.
type Finding struct {
	File     string      `json:"file"`
	Line     int         `json:"line"`
	Session  string      `json:"session"`
	Severity Severity    `json:"severity"`
	Code     Code        `json:"code"`
	Blame    decode.Side `json:"blame"`
	Message  string      `json:"message"`
	Text     string      `json:"text"`
	FEN      string      `json:"fen,omitempty"`
	Fix      string      `json:"fix,omitempty"`

	SessionNumber int `json:"-"`
}

// checks see each line in this order. One that explains a line keeps the vaguer ones from it.
var checks = [...]func(*session){
	(*session).checkBytes, (*session).checkGlue, (*session).checkStartUp, (*session).checkOptions, (*session).checkMove,
	(*session).checkOrder, (*session).checkPosition, (*session).checkRefusal, (*session).checkClaim, (*session).checkPV,
	(*session).checkLines, (*session).checkClocks, (*session).checkVariant, (*session).checkReplies, (*session).checkText,
	(*session).checkEnd,
}

// Checker checks the sessions of one file.
type Checker struct {
	GUI    string // one of [GUIs], or empty to go by the log's format
	Report func(Finding)

	sessions map[int]*session
	trails   trails
	latest   time.Time // in the whole file, which shows how long a silent engine was waited for
}

// place is a line of the log.
type place struct {
	line int
	text string
	time time.Duration
}

// session is what the checks remember of one.
type session struct {
	checker *Checker
	report  func(Finding)
	id      string
	number  int
	start   time.Time
	timed   bool
	gui     gui

	// The line that is being checked.
	entry *logs.Entry
	*decode.Event
	state     *decode.Session
	here      place
	explained bool

	// As they were before it.
	mode              decode.Mode
	revision          int
	now, earlier      *position // nil where the rules or the position are not known
	command           place     // the GUI's latest line
	commandKind       decode.Kind
	heard             place // the engine's
	asked             []request
	greeted, quitting bool
	hadBurst          bool // of moves, in this game

	startUp startUp
	order   order
	search  search
	lines   lines
	variant place // a variant command that still needs its setup
	ending  ending
}

// position is a game, with the hashes of the positions that can still repeat.
type position struct {
	*board.Game
	hashes []uint64
	origin decode.Game
}

const maxSessions = 300

// Add takes the next entry of the file.
func (c *Checker) Add(e *logs.Entry) {
	c.latest = e.Session.Start.Add(e.Time)
	if mended := e.Cause != "" && e.IsMended(); mended && e.Dropped || !mended && (e.To == decode.Engine || e.Dropped && e.From == decode.Engine) {
		return
	}
	s := c.sessions[e.Session.Number]
	if s == nil {
		s = c.begin(e.Session)
	}
	s.entry, s.Event, s.state, s.explained = e, &e.Event, e.Session.GUI(), false
	s.here = place{e.Line, e.Text, e.Time}
	for _, check := range checks {
		check(s)
	}
	s.advance()
	if e.Session.Ended {
		delete(c.sessions, s.number)
	}
}

func (c *Checker) begin(of *logs.Session) *session {
	if c.sessions == nil {
		c.sessions = make(map[int]*session)
	}
	if len(c.sessions) == maxSessions {
		oldest := slices.MinFunc(slices.Collect(maps.Values(c.sessions)), func(a, b *session) int {
			return max(a.command.line, a.heard.line) - max(b.command.line, b.heard.line)
		})
		oldest.checkPending()
		delete(c.sessions, oldest.number)
	}
	s := &session{
		checker: c, report: c.Report, id: of.ID(), number: of.Number, start: of.Start, timed: !of.Untimed,
		gui: guiNamed(cmp.Or(c.GUI, of.Format)),
	}
	c.sessions[of.Number] = s
	return s
}

// Pending returns the findings that hold if the file ends here. It changes nothing, so more may be added.
func (c *Checker) Pending() (findings []Finding) {
	for _, number := range slices.Sorted(maps.Keys(c.sessions)) {
		s := *c.sessions[number]
		s.report = func(f Finding) { findings = append(findings, f) }
		s.checkPending()
	}
	return findings
}

// advance makes the present the past.
func (s *session) advance() {
	switch s.From {
	case decode.GUI:
		s.followBursts()
		s.command, s.commandKind = s.here, s.Kind
		s.greeted = s.greeted || s.Kind == decode.KindUCI || s.Kind == decode.KindXBoard || s.Kind == decode.KindProtover
		s.quitting = s.quitting || s.Kind == decode.KindQuit
	case decode.Engine:
		s.heard = s.here
	}
	if s.mode = s.state.Mode(); s.state.Revision() != s.revision {
		s.revision = s.state.Revision()
		s.now, s.earlier = s.positionNow(), cmp.Or(s.now, s.earlier)
	}
}

func (s *session) positionNow() *position {
	g := s.state.Game()
	if g.FEN == "" {
		return nil
	}
	game := s.now.advancedTo(g)
	if game == nil {
		return nil
	}
	p := &position{Game: game, origin: g}
	for past, n := game, game.Clock; past != nil && n >= 0; past, n = past.Before(), n-1 {
		p.hashes = append(p.hashes, past.Hash())
	}
	return p
}

// advancedTo plays a game, from p on if that is an earlier point of it. It returns nil if a move is illegal.
func (p *position) advancedTo(g decode.Game) *board.Game {
	if p == nil || p.origin.Start != g.Start || p.origin.Chess960 != g.Chess960 ||
		!slices.Equal(p.origin.Moves, g.Moves[:min(len(p.origin.Moves), len(g.Moves))]) {
		game, _ := board.NewGame(g.Start, g.Chess960, g.Moves...)
		return game
	}
	game := p.Game
	for _, text := range g.Moves[len(p.origin.Moves):] {
		t, _ := board.ParseText(text)
		if game = game.Follow(t); game == nil {
			break
		}
	}
	return game
}

func (p *position) fen() string {
	if p == nil {
		return ""
	}
	return p.FEN()
}

func (p *position) allows(move string) bool {
	if p == nil {
		return false
	}
	_, legal := p.Parse(move)
	return legal
}

func (s *session) isUCI() bool { return s.state.Protocol() == decode.UCI }

// fault is a finding in the making.
type fault struct {
	code     Code
	severity Severity
	blame    decode.Side // the speaker's, if empty
	at       place       // the current line, if zero
	in       *position
	message  string
}

func (s *session) add(f fault) {
	if f.at.line == 0 {
		f.at, s.explained = s.here, true
	}
	if f.blame == "" {
		f.blame = s.From
	}
	s.report(Finding{
		Line: f.at.line, Session: s.id, SessionNumber: s.number, Severity: f.severity, Code: f.code, Blame: f.blame,
		Message: f.message, Text: f.at.text[:min(len(f.at.text), 300)], FEN: f.in.fen(), Fix: s.nextStep(f),
	})
}

// say reports a fault of the current line's speaker.
func (s *session) say(code Code, severity Severity, message string) {
	s.add(fault{code: code, severity: severity, message: message})
}

// errorIf is for a fault that is fatal with some GUIs.
func errorIf(fatal bool) Severity {
	if fatal {
		return Error
	}
	return Warning
}
