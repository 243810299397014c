package board

import (
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// StartFEN is the opening position of standard chess.
const StartFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// ParseFEN reads FEN, Shredder-FEN or X-FEN. The fields after the side to move
// may be missing. Castling and en passant rights that the pieces do not bear
// out are dropped; a position in which the rules cannot be applied is an error.
func ParseFEN(fen string, chess960 bool) (Position, error) {
	p := Position{Chess960: chess960, Number: 1, enPassant: noSquare}
	p.castles = [2][2]Square{{noSquare, noSquare}, {noSquare, noSquare}}
	fields := append(strings.Fields(fen), "", "", "", "", "", "")
	if err := p.readPieces(fields[0]); err != nil {
		return p, err
	}
	switch fields[1] {
	case "w":
	case "b":
		p.Turn = Black
	default:
		return p, fmt.Errorf("the side to move is %q, not w or b", fields[1])
	}
	if err := p.validate(); err != nil {
		return p, err
	}
	for _, letter := range []byte(fields[2]) {
		p.readCastling(letter)
	}
	p.readEnPassant(fields[3])
	if n, err := strconv.ParseUint(fields[4], 10, 16); err == nil {
		p.Clock = int(n)
	}
	if n, err := strconv.ParseUint(fields[5], 10, 16); err == nil && n > 0 {
		p.Number = int(n)
	}
	return p, nil
}

func colorOf(letter byte) Color {
	if letter >= 'a' {
		return Black
	}
	return White
}

func (p *Position) readPieces(field string) error {
	rows := strings.Split(field, "/")
	if len(rows) != 8 {
		return fmt.Errorf("%d ranks, not 8", len(rows))
	}
	for i, row := range rows {
		file := 0
		for _, c := range []byte(row) {
			switch {
			case c >= '1' && c <= '8':
				file += int(c - '0')
			case kindOf(c) == 0:
				return fmt.Errorf("%q is no chess piece", c)
			default:
				if file < 8 {
					p.put(SquareAt(file, 7-i), kindOf(c), colorOf(c))
				}
				file++
			}
		}
		if file != 8 {
			return fmt.Errorf("rank %d has %d squares, not 8", 8-i, file)
		}
	}
	return nil
}

func (p *Position) validate() error {
	const backRanks = 0xff000000000000ff
	switch {
	case bits.OnesCount64(p.pieces(King, White)) != 1 || bits.OnesCount64(p.pieces(King, Black)) != 1:
		return errors.New("each side needs exactly one king")
	case p.kinds[Pawn]&backRanks != 0:
		return errors.New("a pawn stands on the first or last rank")
	case p.attackers(p.king(p.Turn.Other()), p.Turn, p.occupied()) != 0:
		return errors.New("the side that is not to move is in check")
	}
	return nil
}

// homeRooks returns a side's rooks on one wing of its back rank, if its king is on that rank.
func (p *Position) homeRooks(c Color, wing int) uint64 {
	king := p.king(c)
	if king.Rank() != 7*int(c) {
		return 0
	}
	return rays[4*wing][king] & p.pieces(Rook, c)
}

func (p *Position) outerRook(c Color, wing int) Square {
	rooks := p.homeRooks(c, wing)
	if wing == kingside && rooks != 0 {
		return Square(bits.Len64(rooks) - 1)
	}
	return lowest(rooks)
}

func (p *Position) readCastling(letter byte) {
	c, lower := colorOf(letter), letter|0x20
	var rook Square
	switch {
	case lower == 'k':
		rook = p.outerRook(c, kingside)
	case lower == 'q':
		rook = p.outerRook(c, queenside)
	case lower >= 'a' && lower <= 'h':
		rook = SquareAt(int(lower-'a'), 7*int(c))
		p.Chess960 = p.Chess960 || p.king(c).File() != 4 || rook.File()%7 != 0
	default:
		return
	}
	if !p.Chess960 && (p.king(c).File() != 4 || rook.File()%7 != 0) {
		return
	}
	for wing := range p.castles[c] {
		if p.homeRooks(c, wing)&rook.bit() != 0 {
			p.castles[c][wing] = rook
		}
	}
}

func (p *Position) readEnPassant(field string) {
	s, ok := parseSquare(field)
	if !ok || s.Rank() != 5-3*int(p.Turn) || p.squares[s] != 0 {
		return
	}
	if victim := SquareAt(s.File(), 4-int(p.Turn)); p.pieces(Pawn, p.Turn.Other())&victim.bit() != 0 {
		p.offerEnPassant(s)
	}
}

func parseSquare(s string) (Square, bool) {
	if len(s) != 2 || s[0] < 'a' || s[0] > 'h' || s[1] < '1' || s[1] > '8' {
		return noSquare, false
	}
	return SquareAt(int(s[0]-'a'), int(s[1]-'1')), true
}

// FEN returns the position in X-FEN, which for standard chess is plain FEN.
// The en passant square is given only when the capture is legal.
func (p *Position) FEN() string {
	var b []byte
	for rank := 7; rank >= 0; rank-- {
		for file := range 8 {
			kind, color := p.At(SquareAt(file, rank))
			switch {
			case kind != 0:
				b = append(b, kind.Letter()|byte(color)<<5)
			case file > 0 && b[len(b)-1] <= '8':
				b[len(b)-1]++
			default:
				b = append(b, '1')
			}
		}
		b = append(b, '/')
	}
	enPassant := "-"
	if p.enPassant != noSquare {
		enPassant = p.enPassant.String()
	}
	return fmt.Sprintf("%s %c %s %s %d %d", b[:len(b)-1], "wb"[p.Turn], p.castlingField(), enPassant, p.Clock, p.Number)
}

func (p *Position) castlingField() string {
	var b []byte
	for c := White; c <= Black; c++ {
		for wing, rook := range p.castles[c] {
			if rook == noSquare {
				continue
			}
			letter := "KQ"[wing]
			if rook != p.outerRook(c, wing) {
				letter = 'A' + byte(rook.File())
			}
			b = append(b, letter|byte(c)<<5)
		}
	}
	if len(b) == 0 {
		return "-"
	}
	return string(b)
}
