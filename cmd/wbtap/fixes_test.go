//go:build unix

package main

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/check"
	"github.com/wbtap/wbtap/rewrite"
)

// scripted is an engine that answers each command that begins with a word by a printf format.
func scripted(wordsAndReplies ...string) []string {
	script := "while read -r line; do case $line in "
	for pair := range slices.Chunk(wordsAndReplies, 2) {
		script += pair[0] + "*) printf '" + pair[1] + `\n';; `
	}
	return []string{"sh", "-c", script + "esac; done"}
}

// converse sends commands, and at each "<WORD" reads up to a line that holds it.
func converse(t *testing.T, args []string, steps string) (dir string) {
	p := start(t, args...)
	for step := range strings.SplitSeq(steps, "|") {
		if word, waits := strings.CutPrefix(step, "<"); waits {
			p.until(word, func(e *decode.Event) bool { return strings.Contains(e.Text, word) })
		} else {
			p.send(step)
		}
	}
	_ = p.cmd.Process.Kill()
	p.wait()
	return p.dir
}

func findingOf(dir string, code check.Code) (found check.Finding) {
	out, _, _ := run(dir, "", "check", "--json")
	for line := range strings.Lines(out) {
		var f check.Finding
		if json.Unmarshal([]byte(line), &f) == nil && f.Code == code {
			return f
		}
	}
	return found
}

// Each case fails without its fix, in a way for which check names that fix, and is cured by it.
func TestCheckNamesTheFixThatCures(t *testing.T) {
	const uci, cecp = "uci|<uciok|position startpos|", "xboard|protover 2|<done=1|new|post|force|"
	const mateInOne = cecp + "setboard 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1|st 1|go|<move a1a8"
	for _, c := range []struct {
		fix    string
		code   check.Code
		engine []string
		steps  string
	}{
		{"clean-bytes", "byte-order-mark", scripted("uci", `\357\273\277uciok`), uci},
		{"clean-bytes", "control-character", scripted("uci", "uciok", "go", `bestmove e2e4\0`), uci + "go depth 1|<bestmove"},
		{"clean-bytes", "control-character", []string{"sjaakii"}, cecp},
		{"quiet-chatter", "chatter", []string{"hoichess"}, cecp + "sd 3|go|<move "},
		{"quiet-chatter", "xboard-misreads", scripted("protover", `feature done=1`, "new", "book not found"), cecp + "<book"},
		{"notation", "notation", scripted("protover", `feature done=1`, "go", "move e2-e4"), cecp + "go|<move"},
		{"notation", "notation", []string{"stockfish"},
			uci + "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves e1h1|isready|<readyok"},
		{"mate-scores", "mate-encoding", []string{"phalanx"}, mateInOne},
		{"clamp-clocks", "bad-clock", []string{"stockfish"}, uci + "go wtime -20 btime 900 depth 1|<bestmove"},
		{"add-ping", "missing-feature", scripted("protover", `feature setboard=1 done=1`), cecp},
		{"hold-bestmove", "move-while-pondering", scripted("uci", "uciok", "go", `bestmove e2e4\ninfo string over`),
			uci + "go ponder|<over|ponderhit"},
		{"sort-multipv", "unsorted-lines", scripted("uci", "uciok", "go", `info depth 1 multipv 1 score cp 50 pv e2e4\ninfo depth 1 multipv 2 score cp 58 pv d2d4\nbestmove d2d4`), uci + "go depth 1|<bestmove"},
	} {
		t.Run(c.fix+"/"+c.engine[0], func(t *testing.T) {
			engine := append(engineCommand(t, c.engine[0]), c.engine[1:]...)
			if f := findingOf(converse(t, engine, c.steps), c.code); !strings.Contains(f.Fix, "--fix "+c.fix) {
				t.Errorf("without the fix: %+v", f)
			}
			if f := findingOf(converse(t, append([]string{"--fix", c.fix}, engine...), c.steps), c.code); f.Code != "" {
				t.Errorf("with the fix: %+v", f)
			}
		})
	}
}

func TestMoveMarginReachesTheEngine(t *testing.T) {
	if out, _, _ := run(t.TempDir(), "uci\ngo movetime 500\n", "--fix", "move-margin=120", "cat"); out != "uci\ngo movetime 380\n" {
		t.Errorf("got %q", out)
	}
}

// Like many a small engine, sed leaves flushing to the C library, which on a pipe waits for the end.
func TestPseudoTerminal(t *testing.T) {
	p := start(t, "--fix", "pty", "sed", "s/^uci$/uciok/")
	p.send("uci")
	p.expect("uciok")
	long := strings.Repeat("x", 70000) + "\x03\x04\t\xff\r"
	go func() { _, _ = p.in.WriteString(long + "\nlast\n"); _ = p.in.Close() }()
	if got, state := p.rest(), p.wait(); got != long+"\nlast\n" || !state.Success() {
		t.Errorf("%d bytes came back, and then %v", len(got), state)
	}
}

func TestRulesList(t *testing.T) {
	out, _, status := run(t.TempDir(), "", "rules", "list")
	manual, _ := os.ReadFile("../../docs/rules.md")
	for _, fix := range rewrite.Fixes() {
		if status != 0 || !strings.Contains(out, fix.Usage+" ") || !strings.Contains(string(manual), "| `"+fix.Usage+"` |") {
			t.Errorf("%s is not both listed and documented", fix.Usage)
		}
	}
}
