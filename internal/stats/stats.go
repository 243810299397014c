// Package stats sums up how each engine of a match used its time.
package stats

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/board"
	"github.com/wbtap/wbtap/logs"
)

// Engine is the figures of all sessions of one name. Times are in seconds, and the JSON names are those of `wbtap stats --json`.
type Engine struct {
	Name   string `json:"engine"`
	Games  int    `json:"games"`
	Wins   int    `json:"wins"`
	Draws  int    `json:"draws"`
	Losses int    `json:"losses"`
	Moves  int    `json:"moves"`

	FirstOutput Histogram `json:"first_output,omitzero"`
	MoveTime    Histogram `json:"move_time,omitzero"`
	Reported    Histogram `json:"reported_time,omitzero"`
	Unreported  Histogram `json:"unreported_time,omitzero"` // measured less reported, at the last report
	Depth       Histogram `json:"depth,omitzero"`
	Speed       Histogram `json:"nps,omitzero"`

	Margins []Margin `json:"worst_margins"`
}

// Margin is what was left of the clock at a move.
type Margin struct {
	File   string  `json:"file"`
	Line   int     `json:"line"`
	Clock  float64 `json:"clock"`
	Took   float64 `json:"took"`
	Margin float64 `json:"margin"`
}

const (
	worstMargins = 5
	// These bound the memory that a log without end can take.
	maxEngines  = 2000
	maxSessions = 10000
)

func (e *Engine) addMargins(margins ...Margin) {
	e.Margins = append(e.Margins, margins...)
	slices.SortStableFunc(e.Margins, func(a, b Margin) int { return cmp.Compare(a.Margin, b.Margin) })
	e.Margins = e.Margins[:min(len(e.Margins), worstMargins)]
}

// Collector takes the entries of one file.
type Collector struct {
	File     string
	engines  map[string]*Engine
	sessions map[int]*session
}

// session is the game and the search that are in progress.
type session struct {
	mode     decode.Mode
	played   bool // in this game
	black    bool
	ply      int
	begun    time.Duration
	pondered bool
	first    time.Duration // 0 until the engine has reported
	last     decode.Thinking
	lastAt   time.Duration
}

func (c *Collector) engine(name string) *Engine {
	if c.engines == nil {
		c.engines = make(map[string]*Engine)
	}
	if c.engines[name] == nil && len(c.engines) >= maxEngines {
		name = "(all others)"
	}
	if c.engines[name] == nil {
		c.engines[name] = &Engine{Name: name, Margins: []Margin{}}
	}
	return c.engines[name]
}

// Add takes the next entry.
func (c *Collector) Add(e *logs.Entry) {
	if e.To == decode.Engine || e.Dropped && e.From == decode.Engine {
		return
	}
	if c.sessions == nil {
		c.sessions = make(map[int]*session)
	}
	s, state, ev := c.sessions[e.Session.Number], e.Session.GUI(), &e.Event
	if s == nil {
		s = &session{}
		c.sessions[e.Session.Number] = s
		delete(c.sessions, e.Session.Number-maxSessions)
	}
	before := s.mode
	s.mode = state.Mode()
	switch {
	case ev.Kind == decode.KindQuit || e.Session.Ended:
		delete(c.sessions, e.Session.Number)
	case ev.Kind == decode.KindNew || ev.Kind == decode.KindUCINewGame:
		s.played = false
	case ev.Kind == decode.KindResult && ev.From == decode.GUI:
		s.finish(c.engine(nameOf(e)), ev.Name)
	case ev.From == decode.GUI && s.mode == decode.ModeThinking && (before != s.mode || ev.Kind == decode.KindGo):
		ply, _ := state.Field("ply").(decode.Int)
		s.played = s.played && int(ply) >= s.ply-2
		s.ply, s.black = int(ply), state.Field("side") == decode.Text("black")
		s.begun, s.first, s.last, s.pondered = e.Time, 0, decode.Thinking{}, before == decode.ModePondering
	case ev.Kind == decode.KindThinking && before == decode.ModeThinking:
		s.first, s.last, s.lastAt = cmp.Or(s.first, max(e.Time-s.begun, 1)), ev.Thinking, e.Time
	case ev.Kind == decode.KindMove && ev.Answers != nil && before == decode.ModeThinking:
		c.addMove(s, e)
	}
}

func nameOf(e *logs.Entry) string { return cmp.Or(e.Session.GUI().Name(), e.Session.ID()) }

func (s *session) finish(engine *Engine, result string) {
	switch {
	case !s.played || result == "*":
	case result == "1/2-1/2":
		engine.Draws++
	case s.black == (result == "0-1"):
		engine.Wins++
	default:
		engine.Losses++
	}
	s.played = false
}

func (c *Collector) addMove(s *session, e *logs.Entry) {
	engine, t, state := c.engine(nameOf(e)), &s.last, e.Session.GUI()
	if engine.Moves++; !s.played {
		engine.Games, s.played = engine.Games+1, true
	}
	if s.first > 0 {
		engine.Depth.add(float64(t.Depth))
		if t.Time > 0 && t.Nodes > 0 {
			engine.Speed.add(float64(t.Nodes) / t.Time.Seconds())
		}
	}
	// UCI has no result command, but a mate on the board is one.
	if t.Score.IsMate && t.Score.Mate == 1 && state.Protocol() == decode.UCI {
		g := state.Game()
		if end, err := board.NewGame(g.FEN, g.Chess960, e.Event.Move.Text); err == nil && end.Ending() == board.Checkmate {
			engine.Wins, s.played = engine.Wins+1, false
		}
	}
	if e.Session.Untimed {
		return
	}
	took := e.Time - s.begun
	if engine.MoveTime.add(took.Seconds()); s.first > 0 {
		engine.FirstOutput.add(s.first.Seconds())
	}
	if s.first > 0 && !s.pondered {
		engine.Reported.add(t.Time.Seconds())
		engine.Unreported.add((s.lastAt - s.begun - t.Time).Seconds())
	}
	clocks := state.Clocks()
	clock, known := clocks.White, clocks.HasWhite
	if s.black {
		clock, known = clocks.Black, clocks.HasBlack
	}
	if clocks.PerMove > 0 {
		clock, known = clocks.PerMove, true
	}
	if known {
		engine.addMargins(Margin{c.File, e.Line, clock.Seconds(), took.Seconds(), (clock - took).Seconds()})
	}
}

// Merge adds the figures of another file.
func (c *Collector) Merge(other *Collector) {
	for _, name := range slices.Sorted(maps.Keys(other.engines)) {
		to, from := c.engine(name), other.engines[name]
		to.Games, to.Moves = to.Games+from.Games, to.Moves+from.Moves
		to.Wins, to.Draws, to.Losses = to.Wins+from.Wins, to.Draws+from.Draws, to.Losses+from.Losses
		for i, measure := range to.Measures() {
			measure.merge(from.Measures()[i].Histogram)
		}
		to.addMargins(from.Margins...)
	}
}

// Engines returns the engines that have moved, by name.
func (c *Collector) Engines() []*Engine {
	engines := slices.DeleteFunc(slices.Collect(maps.Values(c.engines)), func(e *Engine) bool { return e.Moves == 0 })
	slices.SortFunc(engines, func(a, b *Engine) int { return cmp.Compare(a.Name, b.Name) })
	return engines
}

// Measure is one of an engine's histograms.
type Measure struct {
	*Histogram
	Name   string
	IsTime bool
}

// Measures lists the histograms.
func (e *Engine) Measures() []Measure {
	return []Measure{
		{&e.FirstOutput, "to first output", true}, {&e.MoveTime, "to the move", true}, {&e.Reported, "reported", true},
		{&e.Unreported, "not reported", true}, {&e.Depth, "depth", false}, {&e.Speed, "nodes a second", false},
	}
}
