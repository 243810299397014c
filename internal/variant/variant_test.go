package variant_test

import (
	"os"
	"strings"
	"testing"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/variant"
)

// play takes lines from the GUI, but for setup and move, and returns the last setup.
func play(s *decode.Session, script string) (setup *decode.Setup) {
	for line := range strings.SplitSeq("new|force|"+script, "|") {
		from := decode.GUI
		if strings.HasPrefix(line, "setup") || strings.HasPrefix(line, "move") {
			from = decode.Engine
		}
		var e decode.Event
		s.Decode(from, line, &e)
		if s.Apply(&e, 0); e.Setup != nil {
			setup = e.Setup
		}
	}
	return setup
}

func TestBoardOf(t *testing.T) {
	const losAlamos = "variant losalamos|setup (PN.RQKpn.rqk) 6x6+0_fairy rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1"
	const small = "variant v|setup (PRKprk) 8x4+0_fairy r3k2r/1p5P/2P5/R3K2R w"
	for script, want := range map[string]string{
		"e4|d5|exd5":                       "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR b; e4 d5; ",
		losAlamos + "|c2c3|move b6c4":      "r1qknr/pppppp/2n3/2P3/PP1PPP/RNQKNR w; b6 c4; ",
		small + "|h3h4q":                   "r3k2Q/1p6/2P5/R3K2R b; h3 h4; ",
		small + "|e1g1":                    "r3k2r/1p5P/2P5/R4RK1 b; e1 g1; e1g1 was taken for castling",
		small + "|@@@@|b3b2|c2b3":          "r3k2r/1P5P/8/R3K2R b; c2 b3; c2b3 was taken for en passant",
		small + "|move a1a4,|move a4e4":    "4R2r/1p5P/2P5/4K2R b; a1 a4 a4 e4; ",
		small + "|Rb1":                     "r3k2r/1p5P/2P5/R3K2R b; ; Rb1 cannot be followed without the rules",
		small + "|d2d3":                    "r3k2r/1p5P/2P5/R3K2R b; ; d2d3 does not fit the board",
		small + "|edit|#|Ka1|c|Kh4|.|a1a2": "7k/8/K7/8 b; a1 a2; ",
		"variant xiangqi|b0c2":             "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1CH4C1/9/R1EAKAEHR b; b0 c2; ",
		"variant v|setup (P+Kp+k) 3x3+2_shogi +p1k/P2/2K[-] w|a2a3+|c3c2|P@b1": "+P2/2k/1PK b; b1; ",
		"variant v|setup (PKpk) 3x3+2_crazyhouse *1k/p2/1PK [Pp] w|b1a2":       "*1k/P2/2K[PpP] b; b1 a2; ",
		"variant v|setup (PKpk) 3x3+0_atomic 2k/p2/1PK w|b1a2":                 "2k/P2/2K b; b1 a2; b1a2 sets off an explosion",
		"variant seirawan|b1c3h": "rnbqkbnr/pppppppp/8/8/8/2N5/PPPPPPPP/RHBQKBNR[Ehe] b; b1 c3; ",
		"e2e5":                   "rnbqkbnr/pppppppp/8/4P3/8/8/PPPP1PPP/RNBQKBNR b; e2 e5; e2e5 is illegal",
	} {
		var s decode.Session
		play(&s, script)
		b := variant.BoardOf(s.Game())
		if got := b.FEN() + "; " + strings.Join(b.Last, " ") + "; " + b.Approximate; got != want {
			t.Errorf("%s:\n got %s\nwant %s", script, got, want)
		}
	}
}

func TestEveryShippedSetupCanBeDrawn(t *testing.T) {
	data, err := os.ReadFile("../../decode/testdata/setup-lines.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var s decode.Session
		setup := play(&s, "variant fairy|"+strings.TrimSpace(line))
		if b := variant.BoardOf(s.Game()); !b.Drawable() || b.Width != setup.Width || b.Height != setup.Height || len(b.Pieces()) < 2 {
			t.Errorf("%s gives %+v", line, b.Grid)
		}
	}
}

func TestJudge(t *testing.T) {
	const setup = "setup 2k/3/K2 w"
	for _, c := range []struct {
		script, role string
		want         variant.Verdict
	}{
		{"variant roman|" + setup, "first", variant.Obeyed},
		{"variant fairy|" + setup, "first", variant.Obeyed},
		{"variant 3x3+0_normal|" + setup, "first", variant.Obeyed},
		{"variant roman|" + setup, "", variant.Open},
		{"variant roman|" + setup, "second", variant.Ignored},
		{"variant courier|" + setup, "first", variant.Open},
		{setup, "first", variant.Open},
		{"variant roman|setboard 2k/3/1K1 w|" + setup, "first", variant.Open},
		{"variant roman|a1a2|" + setup, "", variant.Ignored},
		{"variant roman|" + setup + "|" + setup, "", variant.Ignored},
	} {
		if got, reason := variant.Judge(play(new(decode.Session), c.script).Context, c.role); got != c.want {
			t.Errorf("%s from %q: %s (%s), want %s", c.script, c.role, got, reason, c.want)
		}
	}
}

func FuzzSetup(f *testing.F) {
	f.Add("(P+Kp+k) 3x3+2_shogi +p1k/P2/2K[-] w", "a2a3+|c3c2|P@b1|c1a1")
	f.Fuzz(func(t *testing.T, setup, moves string) {
		var s decode.Session
		play(&s, "variant v|setup "+setup+"|"+moves)
		if b := variant.BoardOf(s.Game()); b.Drawable() && strings.Count(b.FEN(), "/") < b.Height-1 {
			t.Errorf("%s lacks ranks", b.FEN())
		}
	})
}
