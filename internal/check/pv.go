package check

import (
	"fmt"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/board"
)

func (s *session) checkPV() {
	at := s.searched()
	if s.Kind != decode.KindThinking && s.Kind != decode.KindInfo || s.From != decode.Engine || s.Thinking.PV == "" || at == nil || s.explained || s.order.lost {
		return
	}
	t := &s.Thinking
	bad, ply, drawn := s.checker.trails.follow(at, t)
	if t.Ponder != "" || bad != "" && s.mode != decode.ModeThinking && s.mode != decode.ModeAnalyzing {
		return // a line of pondering may start after the hint, or be of a search that has just ended
	}
	switch {
	case bad == "" && mayBeGlued(t.PV) && s.findGlue():
	case bad == "" && drawn > 0:
		s.add(fault{code: codePVPastDraw, severity: Note, in: at, message: fmt.Sprintf("the PV goes on after its move %d allows a draw to be claimed", drawn)})
	case bad == "" || s.findGlue():
	case s.earlier != nil && s.checker.trails.fits(s.earlier, t):
		s.add(fault{code: codeStaleAnalysis, severity: Warning, in: at, message: "this PV is of the position before the last change"})
	default:
		s.add(fault{code: codeIllegalPV, severity: Warning, in: at, message: fmt.Sprintf("move %d of the PV, %s, is illegal", ply, bad)})
	}
}

// trails remembers a few PVs, since the next one for the same move mostly begins in the same way.
type trails [16]struct {
	root  *position
	steps []step
}

// step is a legal move of a PV.
type step struct {
	text  string
	after board.Position
	hash  uint64 // 0 after a move that cannot be undone
	draws int    // the number of the first move so far that draws by rule, or 0
}

const longestTrail = 512

func (t *trails) fits(root *position, line *decode.Thinking) bool {
	bad, _, _ := t.follow(root, line)
	return bad == ""
}

// follow plays a PV. It returns the first illegal move with its number from 1,
// and the number of a move that draws by rule and is not the last.
func (t *trails) follow(root *position, line *decode.Thinking) (bad string, ply, drawn int) {
	slot := 0
	for i := range len(line.Root) {
		slot = slot*7 + int(line.Root[i])
	}
	trail := &t[uint(slot)%uint(len(t))]
	if trail.root != root {
		trail.root, trail.steps = root, trail.steps[:0]
	}
	at := &root.Position
	for text := range line.Moves() {
		if ply == longestTrail {
			break
		}
		if ply > 0 {
			at, drawn = &trail.steps[ply-1].after, trail.steps[ply-1].draws
		}
		if ply++; ply <= len(trail.steps) && trail.steps[ply-1].text == text {
			continue
		}
		m, legal := at.Parse(text)
		if !legal {
			// Some engines leave the queen out, and show a null move as the last.
			if m, legal = at.Parse(text + "q"); !legal {
				if t, _ := board.ParseText(text); t.Notation == board.Null {
					return "", ply, drawn
				}
				return text, ply, 0
			}
		}
		trail.steps = append(trail.steps[:ply-1], step{text: text, after: at.Play(m), draws: drawn})
		if last := &trail.steps[ply-1]; last.after.Clock > 0 {
			last.hash = last.after.Hash()
			if clock := last.after.Clock; drawn == 0 && clock >= 8 && (clock >= 100 || occurrences(trail.steps, root.hashes) >= 3) {
				last.draws = ply
			}
		}
	}
	return "", ply, drawn
}

// occurrences counts the last of the line's positions, in the line and in the game.
func occurrences(line []step, game []uint64) (count int) {
	wanted := line[len(line)-1].hash
	for i := range line {
		if line[i].hash == wanted {
			count++
		}
	}
	for _, hash := range game {
		if hash == wanted {
			count++
		}
	}
	return count
}
