package decode

import (
	"fmt"

	"github.com/wbtap/wbtap/internal/quirks"
)

// Score is an evaluation from the side of the player to move.
type Score struct {
	Centipawns int
	Mate       int  // moves to mate; 0 or less is being mated
	IsMate     bool // whether Mate holds the score
}

const mateRank = 1 << 29

// Rank orders scores: a quicker mate above a slower one, and any mate above any
// centipawn score. Between centipawn scores its differences are centipawns.
func (s Score) Rank() int {
	switch {
	case !s.IsMate:
		return max(-mateRank/4, min(s.Centipawns, mateRank/4))
	case s.Mate > 0:
		return mateRank - min(s.Mate, mateRank/4)
	default:
		return -mateRank + min(-s.Mate, mateRank/4)
	}
}

// String writes pawns with a sign, or a mate as #3 or #-3.
func (s Score) String() string {
	if s.IsMate {
		return fmt.Sprintf("#%d", s.Mate)
	}
	return fmt.Sprintf("%+.2f", float64(s.Centipawns)/100)
}

// Bound says whether a score is exact.
type Bound uint8

// A search that fails high gives a Lower bound, and one that fails low an Upper bound.
const (
	Exact Bound = iota
	Lower
	Upper
)

func (b Bound) String() string { return [...]string{"exact", "lower", "upper"}[b] }

// usualCeilings are tried for an engine whose mate encoding is not known.
var usualCeilings = [...]int{10000, 16000, 30000, 32000, 32767, 100000, 999999}

// longestMate is how many plies below a ceiling a score still counts as a mate.
const longestMate = 200

// ReadScore reads a number that may be a mate, in CECP's standard encoding or in this engine's own.
func (s *Session) ReadScore(raw int) Score { return cecpScore(raw, s.quirks.MateCeiling) }

// cecpScore reads a score in the standard mate encoding or the engine's own.
func cecpScore(raw, ceiling int) Score {
	size, sign := raw, 1
	if raw < 0 {
		size, sign = -raw, -1
	}
	if size < usualCeilings[0]-longestMate {
		return Score{Centipawns: raw}
	}
	mate := func(moves int) Score {
		if sign > 0 {
			moves = max(moves, 1)
		}
		return Score{Mate: sign * moves, IsMate: true}
	}
	for _, usual := range usualCeilings {
		if plies := usual - size; plies >= 0 && plies <= longestMate && (ceiling == 0 || ceiling == usual) {
			return mate((plies + 1) / 2)
		}
	}
	if size >= quirks.StandardMate && size < 2*quirks.StandardMate {
		return mate(size - quirks.StandardMate)
	}
	return Score{Centipawns: raw}
}
