package export

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/wbtap/wbtap/internal/board"
	"github.com/wbtap/wbtap/internal/visible"
)

// rules returns the game's start if its rules are those of chess.
func (g *game) rules() *board.Game {
	if !slices.Contains([]string{"normal", "chess", "nocastle", "fischerandom"}, g.Variant) {
		return nil
	}
	start, _ := board.NewGame(g.Start, g.Chess960)
	return start
}

// notated returns the moves in SAN, or in a variant as written. From one that is illegal or is no move, they are "".
func (g *game) notated() []string {
	moves, at := make([]string, len(g.Moves)), g.rules()
	for i, text := range g.Moves {
		t, ok := board.ParseText(text)
		switch {
		case !ok:
			return moves
		case t.Notation == board.Null:
			text = "--"
		case at != nil:
			m, legal := at.Resolve(t)
			if !legal {
				return moves
			}
			text = at.SAN(m)
		}
		if moves[i] = text; at != nil {
			if at = at.Follow(t); at == nil {
				return moves
			}
		}
	}
	return moves
}

// outcome returns the result that was stated, or else the one on the board.
func (g *game) outcome() string {
	end, err := board.NewGame(g.Start, g.Chess960, g.Moves...)
	switch {
	case g.result != "":
		return g.result
	case err != nil || g.rules() == nil || end.Ending() == 0:
		return "*"
	case end.Ending() != board.Checkmate:
		return "1/2-1/2"
	default:
		return [...]string{board.White: "0-1", board.Black: "1-0"}[end.Turn]
	}
}

// plain keeps text from acting as PGN syntax.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) || strings.ContainsRune(`{}[]"\%`, r) {
			return ' '
		}
		return r
	}, strings.ToValidUTF8(text[:min(len(text), 200)], "?"))
}

func (p *pgn) write(g *game) error {
	var b strings.Builder
	tag := func(name, value string) { fmt.Fprintf(&b, "[%s \"%s\"]\n", name, value) }
	p.written++
	tag("Event", "?")
	tag("Site", "?")
	tag("Date", g.date)
	tag("Round", fmt.Sprint(p.written))
	tag("White", plain(cmp.Or(g.players[board.White], "?")))
	tag("Black", plain(cmp.Or(g.players[board.Black], "?")))
	tag("Result", g.outcome())
	if g.Chess960 {
		tag("Variant", "fischerandom")
	} else if g.Variant != "normal" && g.Variant != "chess" {
		tag("Variant", plain(g.Variant))
	}
	number, black := 1, strings.Contains(g.Start, " b")
	if start := g.rules(); start != nil {
		number = start.Number
	}
	if g.Start != "" && g.Start != board.StartFEN {
		tag("SetUp", "1")
		// Brackets belong to a FEN with holdings.
		tag("FEN", strings.NewReplacer(`"`, "", `\`, "").Replace(visible.ASCII(g.Start)))
	}
	var words []string
	for ply, move := range g.notated() {
		if move == "" {
			words = append(words, "{illegal move "+plain(g.Moves[ply])+"}")
			break
		}
		if !black {
			move = fmt.Sprint(number, ". ", move)
		} else if number++; ply == 0 {
			move = fmt.Sprint(number-1, "... ", move)
		}
		if black, words = !black, append(words, move); g.comments[ply] != "" {
			words = append(words, "{"+g.comments[ply]+"}")
		}
	}
	if g.reason != "" {
		words = append(words, "{"+plain(g.reason)+"}")
	}
	_, err := io.WriteString(p.out, b.String()+"\n"+fill(append(words, g.outcome()))+"\n\n")
	return err
}

func fill(words []string) string {
	var b strings.Builder
	column := 0
	for i, word := range words {
		switch {
		case i == 0:
		case column+len(word) >= 79:
			b.WriteByte('\n')
			column = 0
		default:
			b.WriteByte(' ')
			column++
		}
		b.WriteString(word)
		column += len(word)
	}
	return b.String()
}
