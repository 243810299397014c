package check

import (
	"fmt"
	"slices"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/board"
)

type order struct {
	aborted         bool // a search was cut off, so a move may still come
	over            bool // the GUI has given the result, and no new game yet
	lost            bool // after a move out of turn, the two sides have different boards
	lastGame        *position
	guiMove         string
	guiMoveWasLegal bool
	lastPong        int64
	remark          int // the line of the engine's latest info string or chatter
}

// searched returns the position that the engine's lines and its move belong to.
func (s *session) searched() *position {
	if s.isUCI() {
		return s.search.root
	}
	return s.now
}

func (s *session) isAsked(kind decode.Kind) bool {
	return slices.ContainsFunc(s.asked, func(r request) bool { return r.Kind == kind })
}

// checkOrder follows what the other checks need, and checks the GUI's side of taking turns.
func (s *session) checkOrder() {
	o := &s.order
	if s.From == decode.Engine {
		if s.Kind == decode.KindUnknown || s.Kind == decode.KindInfo && s.Value != "" {
			o.remark = s.here.line
		}
		o.aborted = o.aborted && s.Kind != decode.KindMove
		return
	}
	if s.mode == decode.ModeThinking && s.state.Mode() != decode.ModeThinking {
		o.aborted = true
	}
	switch s.Kind {
	case decode.KindResult:
		o.over = true
	case decode.KindNew, decode.KindUCINewGame, decode.KindSetBoard, decode.KindEdit, decode.KindUndo, decode.KindRemove:
		if o.over, o.lost = false, false; s.Kind == decode.KindNew && s.now != nil && s.now.Before() != nil {
			o.lastGame = s.now
		}
	case decode.KindMove:
		o.guiMove, o.guiMoveWasLegal = s.Move.Text, s.Move.Legality == decode.Legal && s.Move.Notation() != "null"
	}
	restarts := s.Kind == decode.KindGo || s.Kind == decode.KindPosition || s.Kind == decode.KindUCINewGame
	if s.isUCI() && restarts && s.isAsked(decode.KindGo) && !s.isAsked(decode.KindStop) && !s.asked[0].forgiven && !s.explained {
		s.say(codeOutOfTurn, Warning, fmt.Sprintf("%s was sent while the engine was still searching", s.Kind))
	}
}

// checkTurn reports a move that nobody asked for, and whether it has dealt with the move.
func (s *session) checkTurn() bool {
	at := s.searched()
	say := func(code Code, severity Severity, message string) bool {
		s.add(fault{code: code, severity: severity, in: at, message: message})
		s.order.lost = s.order.lost || !s.isUCI()
		return true
	}
	stopped := s.isAsked(decode.KindStop)
	switch {
	case s.From == decode.GUI:
		return s.mode == decode.ModeThinking && s.isAsked(decode.KindGo) && say(codeOutOfTurn, Warning, "the GUI sent a move while the engine was on move")
	case s.isUCI() && s.Answers == nil:
		return !s.greeted || say(codeUnaskedReply, Error, "nobody asked for this bestmove, and a GUI may take it for the answer to the next go")
	case s.isUCI() && s.mode == decode.ModePondering && !stopped:
		return say(codeMoveWhilePondering, Error, "bestmove came during go ponder, before ponderhit or stop")
	case s.isUCI() && s.mode == decode.ModeAnalyzing && !stopped:
		return say(codeMoveWhilePondering, Warning, "bestmove came during go infinite, before stop")
	case s.Answers == nil && (s.order.aborted || s.mode == ""):
		return true // it crossed the command that ended its search
	case at != nil && s.Move.Notation() != "null" && (at.Ending() == board.Checkmate || at.Ending() == board.Stalemate):
		return say(codeMoveAfterEnd, Error, "the engine moved although it is checkmated or stalemated")
	case s.Answers != nil:
		return false
	case s.order.over || s.mode == decode.ModeIdle:
		return say(codeMoveAfterEnd, Warning, "the engine moved after the game had ended")
	case s.mode == decode.ModeForce || s.mode == decode.ModeAnalyzing:
		return say(codeMoveInForceMode, Error, "the engine moved while it was playing neither side")
	case s.mode == decode.ModePondering:
		return say(codeMoveWhilePondering, Error, "the engine moved while it was pondering")
	default:
		return say(codeOutOfTurn, Error, "the engine moved when it was the opponent's turn")
	}
}
