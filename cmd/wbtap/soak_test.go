//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/wbtap/wbtap/decode"
)

// BenchmarkSoak has XBoard play 100 bullet games with both engines tapped and 100
// with neither, in turns of ten. It fails if more are lost off the board when tapped.
func BenchmarkSoak(b *testing.B) {
	const rounds, perRound = 10, 10
	x := display(b)
	ending := regexp.MustCompile(`(\{[^}]*\})\s+(?:1-0|0-1|1/2-1/2|\*)\s`)
	var games, onTime, forfeits [2]int
	recorded := 0
	for round := range 2 * rounds {
		withTap, engines := round%2, [2]string{}
		for i, name := range [...]string{"sjaakii", "polyglot -noini -ec stockfish"} {
			if engines[i] = strings.Join(engineCommand(b, name), " "); withTap == 1 {
				engines[i] = tapped(b, "", name)
			}
		}
		flags := fmt.Sprint("-noGUI -xexit -xponder -tc 0:01 -inc 0.05 -autoCallFlag true -adjudicateDrawMoves 50 -matchPause 50 -sgf games.pgn -mg ", perRound)
		gui := startXBoard(b, x, append(strings.Fields(flags), "-fcp", engines[0], "-scp", engines[1])...)
		_, _ = io.Copy(io.Discard, gui.lines) // the games tell
		pgn, _ := os.ReadFile(filepath.Join(gui.dir, "games.pgn"))
		for _, match := range ending.FindAllStringSubmatch(strings.ReplaceAll(string(pgn), "\n", " "), -1) {
			switch games[withTap]++; {
			case endsOnTheBoard.MatchString(match[1]):
			case strings.Contains(match[1], "time"):
				onTime[withTap]++
			default:
				forfeits[withTap]++
				fmt.Printf("tapped %v: %s\n", withTap == 1, match[1])
			}
		}
		for _, e := range captured(b, gui.dir) {
			if e.From == decode.Engine && e.Event.Kind == decode.KindMove {
				recorded++
			}
		}
	}
	for i, name := range [...]string{"untapped", "tapped"} {
		fmt.Printf("%s: %d games, %d lost on time, %d forfeited\n", name, games[i], onTime[i], forfeits[i])
	}
	if fmt.Printf("%d moves were recorded\n", recorded); games[1] != rounds*perRound || onTime[1] > onTime[0] || forfeits[1] > forfeits[0] {
		b.Error("the tap has made a difference")
	}
}
