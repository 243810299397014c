package check

import (
	"fmt"
	"math"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/describe"
)

// search is the engine's current one.
type search struct {
	root       *position // in UCI
	begun      time.Duration
	limit      time.Duration
	limited    bool
	isClock    bool // the limit is the clock, not a time for the move
	pondered   bool // its own count of time began earlier
	reported   time.Duration
	spoke      bool
	answered   int           // the line of the latest bestmove
	lastBefore time.Duration // when the engine last spoke before the GUI's latest command
}

// isCoarse reports whether the log's times are whole seconds.
func (s *session) isCoarse() bool {
	return s.here.time%time.Second == 0 && s.command.time%time.Second == 0
}

// slack is how far a difference of two of the log's times may be off.
func (s *session) slack() time.Duration {
	if s.isCoarse() {
		return time.Second
	}
	return time.Millisecond
}

func (s *session) checkClocks() {
	switch {
	case s.From == decode.GUI:
		s.search.lastBefore = s.heard.time
		s.checkLimits()
		s.beginSearch()
	case s.From != decode.Engine:
	case s.Kind == decode.KindMove:
		if s.search.answered = s.here.line; s.Answers != nil && s.timed && s.mode == decode.ModeThinking {
			s.checkOverrun()
		}
		if s.isUCI() && s.state.Mode() != decode.ModeIdle {
			s.search.root = s.now // the next go has come already
		}
	case s.Kind == decode.KindThinking && s.timed && s.mode == decode.ModeThinking:
		r, t := &s.search, &s.Thinking
		measured := s.here.time - r.begun
		if !r.spoke && !r.pondered && t.Suffix == 0 && t.Time > 0 && measured-t.Time > time.Second+s.slack() && !s.explained {
			s.add(fault{code: codeTimeOutsideSearch, severity: Warning, blame: unknown, message: fmt.Sprintf(
				"the first output came %s after the request, yet reports %s of search", describe.Duration(measured), describe.Duration(t.Time))})
		}
		r.spoke, r.reported = true, t.Time
	}
}

func (s *session) checkLimits() {
	negative := s.Time < 0 || s.Level != nil && (s.Level.Base < 0 || s.Level.Increment < 0 || s.Level.Moves < 0)
	if g := s.Go; g != nil {
		for _, d := range [...]*time.Duration{g.WTime, g.BTime, g.WInc, g.BInc, g.MoveTime} {
			negative = negative || d != nil && (*d < 0 || *d > math.MaxInt32*time.Millisecond)
		}
	}
	switch s.Kind {
	case decode.KindTime, decode.KindOtim, decode.KindSt, decode.KindSd, decode.KindLevel, decode.KindGo:
		if s.Problem != "" && !s.explained {
			s.say(codeBadClock, Warning, s.Problem)
		} else if negative {
			s.say(codeBadClock, Warning, "a time is negative or beyond 32 bits, which some engines read as a very different one")
		}
	}
}

func (s *session) beginSearch() {
	r, mode := &s.search, s.state.Mode()
	starts := s.Kind == decode.KindGo || s.Kind == decode.KindPonderHit || s.Kind == decode.KindMove && mode == decode.ModeThinking
	if !starts {
		return
	}
	if s.Kind == decode.KindGo && !s.isAsked(decode.KindGo) {
		r.root = s.now
	}
	c := s.state.Clocks()
	r.begun, r.spoke, r.reported, r.pondered = s.here.time, false, 0, s.mode == decode.ModePondering
	r.limit, r.limited, r.isClock = c.White, c.HasWhite, true
	if s.state.Field("side") == decode.Text("black") {
		r.limit, r.limited = c.Black, c.HasBlack
	}
	if c.PerMove > 0 {
		r.limit, r.limited, r.isClock = c.PerMove, true, false
	}
	// A clock that has run out already is not being kept.
	r.limited = r.limited && r.limit > 0
}

func (s *session) checkOverrun() {
	r := &s.search
	took := s.here.time - r.begun
	if !r.limited || took <= r.limit+s.slack() {
		return
	}
	f := fault{code: codeTimeOverrun, severity: errorIf(r.isClock), message: fmt.Sprintf("the move took %s of the %s allowed", describe.Duration(took), describe.Duration(r.limit))}
	if r.isClock {
		f.message = fmt.Sprintf("the move took %s, with %s on the clock", describe.Duration(took), describe.Duration(r.limit))
	}
	if outside := took - r.reported; r.spoke && !r.pondered && r.reported < r.limit && outside > took/2 {
		f.blame = unknown
		f.message += fmt.Sprintf("; the engine last reported %s, so up to %s went outside the search", describe.Duration(r.reported), describe.Duration(outside))
	}
	s.add(f)
}
