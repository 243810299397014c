package decode

import (
	"slices"
	"time"

	"github.com/wbtap/wbtap/internal/board"
)

// Turn is the outcome of one search of the current game: a move, or the analysis of a position.
type Turn struct {
	Ply      int // of the searched position, from the game's start
	Black    bool
	Time     time.Duration // from the request to the move
	Depth    int
	Score    Score
	HasScore bool
}

// turn is a link in a chain that copies of a session share.
type turn struct {
	Turn
	before *turn
}

// remember adds a turn, in place of any that were taken back. Its score is the played move's, or else the best.
func (s *Session) remember(at *ply, played string, took time.Duration) {
	t := &turn{Turn: Turn{Ply: at.number(), Black: at.side() == board.Black, Time: took}, before: s.history}
	for t.before != nil && t.before.Ply >= t.Ply {
		t.before = t.before.before
	}
	if r := &s.search; !r.ended && len(r.iterations) > 0 {
		for _, l := range r.iterations[len(r.iterations)-1].Lines {
			isPlayed := played != "" && at.sameMove(l.Root, played)
			if isPlayed || !t.HasScore || l.Score.Rank() > t.Score.Rank() {
				t.Depth, t.Score, t.HasScore = l.Depth, l.Score, true
			}
			if isPlayed {
				break
			}
		}
	}
	s.history = t
}

// History returns the engine's turns in the current game, in order.
func (s *Session) History() []Turn {
	var turns []Turn
	for t := s.history; t != nil; t = t.before {
		turns = append(turns, t.Turn)
	}
	slices.Reverse(turns)
	return turns
}
