// Package export writes logs in other forms. Each exporter takes the entries of one file after another.
package export

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/board"
	"github.com/wbtap/wbtap/logs"
)

// Exporter takes entries, and has written everything once Close returns.
type Exporter interface {
	// Add takes an entry, and the number of its file.
	Add(file int, e *logs.Entry) error
	Close() error
}

// sessionKey tells the sessions of all files apart, and orders them.
type sessionKey int64

// maxOpen is how many later sessions may begin before one that has not ended is taken to be over.
const maxOpen = 1000

func keyOf(file int, e *logs.Entry) sessionKey {
	return sessionKey(file)<<32 | sessionKey(e.Session.Number)
}

// game is what one session, or the two of its players, showed of a game.
type game struct {
	decode.Game
	comments map[int]string // by ply
	players  [2]string
	date     string
	result   string
	reason   string
	session  sessionKey
	edited   bool        // its start is from edit, which cannot give castling and en passant rights
	mode     decode.Mode // of the session, before its latest line
	revision int
}

// pgn writes games, and makes one of the two views that a log has of a game between its engines.
type pgn struct {
	out      io.Writer
	current  map[sessionKey]*game // by session
	finished []*game              // waiting for the opponent's view
	written  int
}

const maxWaiting = 64

// PGN returns an exporter of games in SAN, with each engine's score, depth and time as comments.
func PGN(out io.Writer) Exporter { return &pgn{out: out, current: make(map[sessionKey]*game)} }

func (p *pgn) Add(file int, e *logs.Entry) (err error) {
	if e.Dropped && e.From == decode.Engine || e.To == decode.Engine {
		return nil
	}
	number, state, kind := keyOf(file, e), e.Session.GUI(), e.Event.Kind
	if kind == decode.KindNew || kind == decode.KindUCINewGame || kind == decode.KindQuit || e.Session.Ended {
		if err = p.finish(number); kind == decode.KindQuit {
			// The lines that follow still see the game, and must not begin it again.
			p.current[number] = newGame(number, e)
			p.current[number].revision = state.Revision()
		}
		return err
	}
	g := p.current[number]
	if g == nil {
		g = newGame(number, e)
		p.current[number] = g
		if err = p.finish(number - maxOpen); err != nil {
			return err
		}
	}
	before := g.mode
	g.mode = state.Mode()
	played := kind == decode.KindMove && e.Speaker() == decode.Engine && before == decode.ModeThinking
	var now decode.Game
	switch uci := state.Protocol() == decode.UCI; {
	case kind == decode.KindResult:
		g.result, g.reason = e.Event.Name, e.Event.Value
		return nil
	case uci && played:
		if now = state.Game(); e.Event.Move.Notation() != "null" {
			now.Moves = append(now.Moves, e.Event.Move.Text)
		}
	case uci && kind == decode.KindGo && g.mode != decode.ModePondering, !uci && state.Revision() != g.revision:
		now, g.revision = state.Game(), state.Revision()
	default:
		return nil
	}
	// Another start, or in UCI a position that does not go on from the last, is another game.
	if len(g.Moves) > 0 && (now.Start != g.Start || state.Protocol() == decode.UCI && len(now.Moves) < len(g.Moves)-2) {
		err = p.finish(number)
		g = newGame(number, e)
		p.current[number] = g
	}
	g.advance(now)
	g.edited = g.edited || kind == decode.KindEditEnd
	if played {
		g.comment(state, cmp.Or(state.Name(), e.Session.ID()), !e.Session.Untimed)
	}
	return err
}

func newGame(session sessionKey, e *logs.Entry) *game {
	g := &game{comments: make(map[int]string), session: session, date: "????.??.??", mode: e.Session.GUI().Mode(), revision: -1}
	if !e.Session.Start.IsZero() {
		g.date = e.Moment().Format("2006.01.02")
	}
	return g
}

// advance takes the game as it now stands, and forgets what was said of moves that were taken back.
func (g *game) advance(now decode.Game) {
	for ply := range g.comments {
		if ply >= len(now.Moves) || now.Moves[ply] != g.Moves[ply] {
			delete(g.comments, ply)
		}
	}
	g.Game = now
}

func (g *game) comment(state *decode.Session, name string, timed bool) {
	turns := state.History()
	if len(turns) == 0 || turns[len(turns)-1].Ply != len(g.Moves)-1 {
		return
	}
	t := turns[len(turns)-1]
	var parts []string
	if t.HasScore {
		// XBoard reads this form back into its graph, and writes mates like this too.
		pawns := float64(t.Score.Centipawns) / 100
		if t.Score.IsMate {
			pawns = float64(cmp.Or(cmp.Compare(t.Score.Mate, 0), -1)*100000+t.Score.Mate) / 100
		}
		parts = append(parts, fmt.Sprintf("%+.2f/%d", pawns, t.Depth))
	}
	if timed {
		parts = append(parts, fmt.Sprintf("%.1f", t.Time.Seconds()))
	}
	if g.comments[t.Ply] = strings.Join(parts, " "); t.Black {
		g.players[board.Black] = name
	} else {
		g.players[board.White] = name
	}
}

func (p *pgn) finish(session sessionKey) error {
	g := p.current[session]
	if delete(p.current, session); g == nil || len(g.Moves) == 0 || g.Start == "" && g.Variant == "normal" {
		return nil
	}
	if i := slices.IndexFunc(p.finished, g.isOpponentsView); i >= 0 {
		p.finished[i].merge(g)
		return nil
	}
	if p.finished = append(p.finished, g); len(p.finished) <= maxWaiting {
		return nil
	}
	g, p.finished = p.finished[0], p.finished[1:]
	return p.write(g)
}

// isOpponentsView reports whether another session played the other side of the same moves.
func (g *game) isOpponentsView(other *game) bool {
	shared := min(len(g.Moves), len(other.Moves))
	for side := range g.players {
		if g.players[side] != "" && other.players[side] != "" {
			return false
		}
	}
	own, theirs := g.notated(), other.notated()
	return g.session != other.session && g.Variant == other.Variant && max(len(g.Moves), len(other.Moves))-shared <= 2 &&
		slices.Equal(own[:shared], theirs[:shared])
}

func (g *game) merge(other *game) {
	if len(other.Moves) > len(g.Moves) {
		g.Moves = other.Moves
	}
	if g.edited && !other.edited {
		g.Start = other.Start
	}
	maps.Copy(g.comments, other.comments)
	for side := range g.players {
		g.players[side] = cmp.Or(g.players[side], other.players[side])
	}
	g.result, g.reason = cmp.Or(g.result, other.result), cmp.Or(g.reason, other.reason)
}

func (p *pgn) Close() (err error) {
	for _, session := range slices.Sorted(maps.Keys(p.current)) {
		err = cmp.Or(err, p.finish(session))
	}
	for _, g := range p.finished {
		err = cmp.Or(err, p.write(g))
	}
	if p.written == 0 {
		return errors.New("the log holds no game whose start and moves it shows")
	}
	return err
}
