package check

import (
	"fmt"
	"strings"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/board"
)

func (s *session) checkMove() {
	if s.Kind != decode.KindMove || s.explained || s.order.lost || s.quitting || s.checkTurn() {
		return
	}
	at := s.searched()
	if s.From == decode.GUI {
		at = s.now
	}
	move := s.Move.Text
	t, readable := board.ParseText(move)
	switch {
	case s.From == decode.Engine && (s.Move.Notation() == "null" || readable && t.From == t.To && t.To != ""):
		// After stop, an engine may not have had the time to find one.
		if at != nil && len(at.Moves(nil)) > 0 {
			s.add(fault{code: codeNullMove, severity: errorIf(s.mode == decode.ModeThinking), in: at, message: move + " stands for no move, but there are legal ones"})
		}
	case !readable && at != nil:
		s.add(fault{code: codeIllegalMove, severity: Error, in: at, message: fmt.Sprintf("%q is no move", move)})
	case s.Move.Legality == decode.Illegal && at != nil:
		s.explainIllegal(at, move)
	case s.Move.Legality == decode.Legal && at != nil:
		s.checkNotation(at, move)
	}
}

func (s *session) explainIllegal(at *position, move string) {
	f := fault{code: codeIllegalMove, severity: Error, in: at, message: move + " is illegal"}
	as960 := at.Position
	as960.Chess960 = true
	_, castles := as960.Parse(move)
	start, _ := board.NewGame(board.StartFEN, false)
	switch {
	case castles:
		f.code, f.message = codeNotation, move+" is castling as Chess960 writes it, but Chess960 is not on"
	case at.allows(move + "q"):
		f.code, f.message = codeNotation, move+" lacks the letter of the promotion"
	case len(move) == 5 && at.allows(move[:4]):
		f.code, f.message = codeNotation, move+" has a promotion letter, but does not promote"
	case s.From == decode.Engine && at.Number == 1 && s.order.lastGame.allows(move):
		f.code, f.message = codeBoardNotReset, move+" is illegal, but fits the end of the previous game"
	case s.From == decode.GUI && s.order.over && (&position{Game: start}).allows(move):
		f.code, f.message = codeBoardNotReset, move+" starts a game, but no new came after the last result"
	case s.Kind == decode.KindPosition:
		f.message += ", so the engine may search an earlier position"
	}
	s.add(f)
}

func (s *session) checkNotation(at *position, move string) {
	m, legal := at.Parse(move)
	t, _ := board.ParseText(move)
	want, fatal := "", s.isUCI() || s.gui.strict
	switch {
	case !legal:
	case s.isUCI():
		want = at.UCI(m)
	case t.Notation == board.LongAlgebraic && t.Piece == "", t.Notation == board.Coordinates:
		want = at.CECP(m)
	case t.To == "" && move[0] != 'O':
		want = at.SAN(m)
	}
	if want != "" && board.TrimMarks(want) != board.TrimMarks(move) {
		s.add(fault{code: codeNotation, severity: errorIf(fatal && !strings.EqualFold(want, move)), in: at, message: fmt.Sprintf("%s should be written %s", move, want)})
	}
}

// checkPosition looks at a FEN, and at the moves of UCI's position.
func (s *session) checkPosition() {
	fen := s.Value
	switch {
	case s.Kind == decode.KindPosition && s.Problem != "":
		s.say(codeBadFEN, Error, s.Problem)
		return
	case s.Kind == decode.KindPosition:
		fen = s.Position.FEN
	case s.Kind != decode.KindSetBoard:
		return
	}
	if s.Move.Text == "" && fen == "" {
		s.checkLastNotation()
		return
	}
	game := s.state.Game()
	// In a fragment, the variant may have been chosen earlier.
	if !s.greeted || game.Variant != "normal" && game.Variant != "fischerandom" {
		return
	}
	g, err := board.NewGame(game.Start, game.Chess960)
	if err != nil {
		s.say(codeBadFEN, Warning, "this is no position of chess: "+err.Error())
		return
	}
	for _, move := range game.Moves {
		t, _ := board.ParseText(move)
		next := g.Follow(t)
		if next == nil {
			s.explainIllegal(&position{Game: g}, move)
			return
		}
		g = next
	}
	s.checkLastNotation()
}

// checkLastNotation looks at the last two moves of a position, since the others were in the previous one.
func (s *session) checkLastNotation() {
	if s.Position == nil {
		return
	}
	tail := s.Position.Moves[max(0, len(s.Position.Moves)-12):]
	if !strings.ContainsAny(tail, "-xQRBNO=") && !s.state.Game().Chess960 {
		return
	}
	game := s.state.Game()
	for i := max(0, len(game.Moves)-2); i < len(game.Moves) && game.FEN != ""; i++ {
		before, _ := board.NewGame(game.Start, game.Chess960, game.Moves[:i]...)
		s.checkNotation(&position{Game: before}, game.Moves[i])
	}
}

func (s *session) checkClaim() {
	if s.Kind != decode.KindResult || s.From != decode.Engine || s.now == nil || s.order.over || s.explained ||
		s.mode == decode.ModeAnalyzing || s.mode == decode.ModeForce || s.Value == strings.TrimSpace(s.here.text) {
		return
	}
	// The GUI may have sent the next move before it read the claim.
	holds := func(p *position) bool {
		if p == nil {
			return false
		}
		switch ending := p.Ending(); s.Name {
		case "1/2-1/2":
			return ending > board.Checkmate
		case "1-0", "0-1":
			return ending == board.Checkmate && (p.Turn == board.Black) == (s.Name == "1-0")
		default:
			return true
		}
	}
	own := s.now.Turn
	if s.mode != decode.ModeThinking {
		own = own.Other()
	}
	resigns := s.Name == [...]string{"0-1", "1-0"}[own] && !strings.Contains(s.Value, "mate") || strings.Contains(s.Value, "esign")
	if !resigns && !holds(s.now) && !holds(s.earlier) {
		s.add(fault{code: codeFalseClaim, severity: Error, in: s.now, message: fmt.Sprintf("the engine claims %s, but the game is not over", s.Name)})
	}
}
