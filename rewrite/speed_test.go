package rewrite_test

import (
	"os"
	"testing"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/rewrite"
	"github.com/wbtap/wbtap/rules"
)

func BenchmarkMachine(b *testing.B) {
	source, _ := os.ReadFile("testdata/ten-rules.toml")
	list, err := rules.Parse("ten-rules.toml", source)
	if len(list) != 10 {
		b.Fatal(err)
	}
	m := rewrite.New(rewrite.Config{MultiVar: decode.MultiVar{Lines: 3}, Rules: list})
	m.Input(0, decode.GUI, "uci\n")
	m.Input(0, decode.Engine, "option name MultiPV type spin default 1 min 1 max 9\nuciok\n")
	b.Run("round trip", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			m.Input(0, decode.GUI, "isready\n")
			m.Wake()
			m.Input(0, decode.Engine, "readyok\n")
			m.Wake()
		}
	})
	m.Input(0, decode.GUI, "position startpos\ngo depth 99\n")
	b.Run("thinking", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			m.Input(0, decode.Engine, "info depth 20 seldepth 28 multipv 1 score cp 31 nodes 2418934 nps 1512000 time 1600 pv e2e4 e7e5 g1f3 b8c6 f1b5\n")
		}
	})
}
