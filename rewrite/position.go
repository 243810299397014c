package rewrite

import (
	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/board"
)

// position remembers one session's game until that changes.
type position struct {
	game     *board.Game
	revision int
}

// of returns the session's game, or nil if its position or its rules are not known.
func (p *position) of(s *decode.Session) *board.Game {
	if revision := s.Revision(); revision != p.revision {
		p.game, p.revision = nil, revision
		if g := s.Game(); g.FEN != "" {
			p.game, _ = board.NewGame(g.Start, g.Chess960, g.Moves...)
		}
	}
	return p.game
}

// rootGame returns the GUI's game.
func (m *Machine) rootGame() *board.Game { return m.guiPosition.of(&m.gui) }
