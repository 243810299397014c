package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/testkit"
)

const (
	testedDepth    = 10
	referenceDepth = 13
	tolerance      = 30 // centipawns below the third best move
)

// search returns the lines of a search from an empty hash table, and its nodes.
func (p *peer) search(fen string, depth int) (lines []decode.Thinking, nodes int64) {
	p.send("ucinewgame", "isready")
	p.until("readyok", func(e *decode.Event) bool { return e.Kind == decode.KindReadyOK })
	p.send("position fen "+fen, fmt.Sprint("go depth ", depth))
	p.until("bestmove", func(e *decode.Event) bool {
		nodes = max(nodes, e.Thinking.Nodes)
		return e.Kind == decode.KindMove
	})
	last := p.session.Search().Iterations[0]
	if last.Depth != depth {
		p.fail(fmt.Sprint("the search ended at depth ", last.Depth))
	}
	return last.Lines, nodes
}

// BenchmarkQuality judges each strategy's three lines by a deeper search of all
// moves. The positions are from games of Stockfish against itself.
func BenchmarkQuality(b *testing.B) {
	data, err := os.ReadFile("testdata/positions.fen")
	if err != nil {
		b.Fatal(err)
	}
	fens := strings.Split(strings.TrimSpace(string(data)), "\n")
	stockfish := func(b *testing.B, strategy string, lines int) *peer {
		p := start(b, "--no-log", "--multivar", fmt.Sprint(lines), "--strategy", strategy, testkit.Program(b, "stockfish"))
		p.send("uci")
		p.until("uciok", func(e *decode.Event) bool { return e.Kind == decode.KindUCIOK })
		return p
	}
	var good [][]decode.Thinking
	judge := stockfish(b, "count", 500)
	for _, fen := range fens {
		all, _ := judge.search(fen, referenceDepth)
		bar := all[2].Score.Rank() - tolerance
		good = append(good, slices.DeleteFunc(all, func(l decode.Thinking) bool { return l.Score.Rank() < bar }))
	}
	var ownNodes int64
	for _, strategy := range []string{"count", "exclude", "probe"} {
		b.Run(strategy, func(b *testing.B) {
			p := stockfish(b, strategy, 3)
			var hits, total int64
			for b.Loop() {
				hits, total = 0, 0
				for i, fen := range fens {
					lines, nodes := p.search(fen, testedDepth)
					for _, l := range lines[:min(3, len(lines))] {
						if slices.ContainsFunc(good[i], func(g decode.Thinking) bool { return g.Root == l.Root }) {
							hits++
						}
					}
					total += nodes
				}
			}
			if strategy == "count" {
				ownNodes = total
			}
			b.ReportMetric(100*float64(hits)/float64(3*len(fens)), "%good")
			b.ReportMetric(float64(total)/float64(ownNodes), "x-nodes")
		})
	}
}
