package check

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/describe"
)

// request is an open request with its place in the log.
type request struct {
	decode.Request
	place
	busy     bool // it came while the engine was on move, so it may wait
	forgiven bool // a finding has explained why it stays open
}

// forgive keeps the request that a glued reply was for from being reported as well.
func (s *session) forgive(reply string) {
	kind := map[string]decode.Kind{
		"readyok": decode.KindIsReady, "uciok": decode.KindUCI, "pong": decode.KindPing, "bestmove": decode.KindGo,
		"move": decode.KindGo, "feature": decode.KindProtover,
	}[reply]
	for i := range s.asked {
		s.asked[i].forgiven = s.asked[i].forgiven || s.asked[i].Kind == kind
	}
}

func (s *session) checkReplies() {
	if s.From == decode.Engine && s.Answers != nil {
		s.checkAnswer()
	} else if s.From == decode.Engine && s.greeted && !s.explained {
		s.checkUnasked()
	}
	if s.From == decode.GUI || s.Answers != nil || s.state.Mode() != s.mode {
		s.followRequests()
	}
}

// followRequests keeps asked in step with the session's open requests.
func (s *session) followRequests() {
	var asked []request
	rest := s.asked
	for _, open := range s.state.Requests() {
		if i := slices.IndexFunc(rest, func(r request) bool { return r.Request == open }); i >= 0 {
			asked, rest = append(asked, rest[i]), rest[i+1:]
		} else {
			asked = append(asked, request{Request: open, place: s.here, busy: s.mode == decode.ModeThinking && !s.isUCI()})
		}
	}
	s.asked = asked
}

func (s *session) checkUnasked() {
	switch s.Kind {
	case decode.KindPong:
		i := slices.IndexFunc(s.asked, func(r request) bool { return r.Kind == decode.KindPing && !r.forgiven })
		if i < 0 || s.Number == s.order.lastPong {
			s.say(codeBadPong, Warning, fmt.Sprintf("pong %d answers no open ping", s.Number))
			return
		}
		s.asked[i].forgiven = true
		s.say(codeBadPong, Error, fmt.Sprintf("pong %d is not the answer to ping %d", s.Number, s.asked[i].Number))
	case decode.KindUCIOK, decode.KindReadyOK:
		s.say(codeUnaskedReply, Warning, fmt.Sprintf("nobody asked for this %s", s.Kind))
	}
}

func (s *session) checkAnswer() {
	i := slices.IndexFunc(s.asked, func(r request) bool { return r.Request == *s.Answers })
	if i < 0 {
		return
	}
	r, took := s.asked[i], s.here.time-s.Answers.At
	if s.Kind == decode.KindPong {
		s.order.lastPong = s.Number
		for j := range s.asked[:i] {
			if older := &s.asked[j]; older.Kind == decode.KindPing && !older.forgiven {
				older.forgiven = true
				s.add(fault{code: codeUnanswered, severity: Warning, at: older.place, message: "the engine answered a later ping, and never this one"})
			}
		}
	}
	// These commands are meant to bring the reply about.
	prompted := slices.Contains([]decode.Kind{
		decode.KindMoveNow, decode.KindStop, decode.KindPonderHit, decode.KindForce, decode.KindQuit, decode.KindResult,
	}, s.commandKind) && !slices.Contains([]decode.Kind{decode.KindUCI, decode.KindProtover}, r.Kind)
	silence := s.command.time - max(r.time, s.search.lastBefore)
	switch {
	case s.explained:
	case s.command.line > r.line && silence > time.Second && s.here.time-s.command.time < 20*time.Millisecond && !prompted && !r.busy && !s.isCoarse():
		s.say(codeLateOutput, Warning, fmt.Sprintf("this reply came after %s of silence, the moment that %q was sent", describe.Duration(silence), s.command.text))
	case r.Kind == decode.KindStop && took > time.Second+s.slack():
		s.say(codeStopIgnored, errorIf(took > patience), "the engine searched on for "+describe.Duration(took)+" after stop")
	case (r.Kind == decode.KindPing || r.Kind == decode.KindIsReady) && !r.busy && took > patience:
		s.say(codeSlowReply, errorIf(s.gui.ping > 0 && took > s.gui.ping), fmt.Sprintf("%s took %s to answer", r.text, describe.Duration(took)))
	}
}

// checkPending reports what is still open when the session or the log ends. That
// alone is no stall: the log must show that the GUI waited long, or gave up.
func (s *session) checkPending() {
	if s.reportRefusal(); s.startUp.wrong || s.ending.crashed {
		return
	}
	for _, r := range s.asked {
		waited := cmp.Or(s.ending.at, s.checker.latest.Sub(s.start)) - r.time
		if !s.timed {
			waited = 0
		}
		if f, stalled := s.stall(r, waited); stalled && !r.forgiven {
			if f.blame, f.at = decode.Engine, cmp.Or(f.at, r.place); waited > time.Second {
				f.message += ", for " + describe.Duration(waited)
			}
			s.add(f)
			return // the requests behind it wait for the same reason
		}
	}
}

func (s *session) stall(r request, waited time.Duration) (f fault, stalled bool) {
	gaveUp := s.ending.terminated || waited >= patience
	f = fault{code: codeUnanswered, severity: Error, message: fmt.Sprintf("%.40s was never answered", r.text)}
	switch r.Kind {
	case decode.KindUCI, decode.KindProtover:
		switch f.code = codeNoHandshake; {
		case s.heard.line == 0:
			f.message = r.text + " was not answered with a single byte, so the engine's output may not be flushed"
		case s.state.Feature("done") == "0":
			f.at, f.message = s.startUp.held, "done=0 was never followed by done=1: CECP allows an hour, but Cute Chess gives up after 35s"
		case r.Kind == decode.KindProtover:
			return f, false // an engine need not send features
		}
		return f, gaveUp
	case decode.KindIsReady:
		if !gaveUp && s.greeted && s.heard.line > r.line && s.mode == decode.ModeIdle && s.order.remark == s.heard.line && s.search.answered < r.line {
			f.severity, f.message = Warning, "the engine spoke after isready, but the log ends without its readyok"
			return f, true
		}
		return f, gaveUp
	case decode.KindPing:
		return f, gaveUp && !r.busy
	case decode.KindStop:
		f.code = codeStopIgnored
		return f, gaveUp
	case decode.KindGo, decode.KindMove, decode.KindPonderHit:
		limit, limited := s.search.limit, s.search.limited
		f.in = s.now
		return f, s.mode == decode.ModeThinking && !slices.ContainsFunc(s.asked, func(r request) bool { return r.Kind == decode.KindStop }) &&
			(s.ending.terminated || limited && waited > limit+time.Second)
	default:
		return f, false
	}
}
