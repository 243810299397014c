//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/testkit"
	"github.com/wbtap/wbtap/logs"
)

// display starts an X server for the test.
func display(t testing.TB) string {
	cmd := command(t.TempDir(), testkit.Program(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24")
	cmd.Stderr = io.Discard
	server := startCommand(t, cmd)
	t.Cleanup(func() { _ = cmd.Process.Signal(syscall.SIGTERM); server.wait() })
	return "DISPLAY=:" + server.until("the display", func(*decode.Event) bool { return true }).Text
}

func startXBoard(t testing.TB, display string, args ...string) *peer {
	// Fairy-Max often crashes on a command that it does not know, such as "computer", before it has read a move.
	always := []string{"-saveSettingsOnExit", "false", "-soundProgram", "", "-firstComputerString", "", "-secondComputerString", ""}
	cmd := command(t.TempDir(), testkit.Program(t, "xboard"), append(always, args...)...)
	cmd.Env, cmd.SysProcAttr = append(cmd.Env, display), &syscall.SysProcAttr{Setpgid: true}
	gui := startCommand(t, cmd)
	t.Cleanup(func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }) // its engines too, if it has hung
	return gui
}

func tapped(t testing.TB, flags, engine string) string {
	return strings.Join(slices.Concat([]string{self}, strings.Fields(flags), engineCommand(t, engine)), " ")
}

// The controls are words in the Engine Output window, which a right click operates.
func TestXBoardFewerAndMore(t *testing.T) {
	x := display(t)
	xdotool := func(args string) string {
		cmd := command(t.TempDir(), testkit.Program(t, "xdotool"), strings.Fields(args)...)
		cmd.Env = append(cmd.Env, x)
		out, _ := cmd.Output() // the window may not be there yet
		return strings.TrimSpace(string(out))
	}
	gui := startXBoard(t, x, "-size", "Medium", "-mode", "Analysis", "-engineOutputUp", "true", "-fcp", tapped(t, "--multivar 2", "sjaakii"))
	var setting, most int
	look := func() {
		paths, _ := logs.List(gui.dir)
		_ = new(inputs).read(strings.Join(paths, ""), func(e *logs.Entry) error { // it may not be there yet either
			if s := e.Event.Strategy; s != nil {
				setting, most = s.MultiVar.Lines, 0
			}
			if its := e.Session.GUI().Search().Iterations; e.Event.Kind == decode.KindThinking && len(its) > 0 {
				most = max(most, len(its[0].Lines))
			}
			if e.Event.Kind == decode.KindIllegal {
				t.Errorf("Sjaak said %s", e.Text)
			}
			return nil
		})
	}
	report := func() string { return fmt.Sprintf("the setting is %d, with %d lines", setting, most) }
	testkit.Eventually(t, func() bool { look(); return most >= 2 }, report)
	window := xdotool("search --sync --name Engine.output")
	xdotool("windowmove " + window + " 0 650 windowsize " + window + " 900 200")
	// Where the words are depends on the font, so the clicks go along the header: "fewer" comes first.
	for column, want := 200, 1; want < 3; want++ {
		testkit.Eventually(t, func() bool {
			if look(); setting != want {
				column = 200 + (column-185)%450
				xdotool(fmt.Sprintf("mousemove --window %s %d 32 click 3", window, column))
			}
			return setting == want
		}, report)
	}
	testkit.Eventually(t, func() bool { look(); return most >= 2 }, report)
}

// endsOnTheBoard matches the comment of a game that was neither forfeited nor lost on time.
var endsOnTheBoard = regexp.MustCompile(`\{(?i:Xboard adjudication: long game|\w+ mates|\w+ resigns|[^}]*(checkmate|repetition|stalemate|insufficient|fifty)[^}]*)\}`)

// playGame has XBoard play one quick game, which must end on the board.
func playGame(t *testing.T, display string, args ...string) (pgn, dir string) {
	gui := startXBoard(t, display, append(strings.Fields("-noGUI -mg 1 -tc 0:04 -inc 0.1 -adjudicateDrawMoves 15 -xexit -xponder -sgf game.pgn"), args...)...)
	output := gui.rest()
	data, _ := os.ReadFile(filepath.Join(gui.dir, "game.pgn"))
	if pgn = strings.ReplaceAll(string(data), "\n", " "); !endsOnTheBoard.MatchString(pgn) {
		t.Fatalf("the game did not end on the board:\n%s%s", data, output)
	}
	return pgn, gui.dir
}

func TestXBoardMatch(t *testing.T) {
	x := display(t)
	for _, c := range []struct{ flags, first, second, variant, ponder string }{
		{"", "fairymax", "phalanx", "normal", "-xponder"},
		{"--multivar 3", "fairymax", "polyglot -noini -ec stockfish", "normal", "-ponder"},
		{"--multivar 3,50", "hoichess", "sjeng", "normal", "-xponder"},
		{"--multivar 3", "fairymax", "fairymax", "roman", "-xponder"},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			_, dir := playGame(t, x, c.ponder, "-variant", c.variant, "-fcp", tapped(t, c.flags, c.first), "-scp", tapped(t, c.flags, c.second))
			moves := make(map[string]int)
			for _, e := range captured(t, dir) {
				if e.From == decode.Engine && e.Event.Kind == decode.KindMove && e.Event.Move.Legality != decode.Illegal {
					moves[e.Session.ID()]++
				}
				if c.flags == "" && e.Cause != "" {
					t.Errorf("a plain tap changed %q", e.Text)
				}
			}
			if len(moves) != 2 {
				t.Errorf("moves were recorded of %v", moves)
			}
		})
	}
}

// XBoard sends an opening's moves in one burst, which UCI2WB garbles, and then loses by an illegal move.
func TestXBoardWithAPacedAdapter(t *testing.T) {
	opening := write(t, filepath.Join(t.TempDir(), "opening.pgn"), "[Event \"?\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *\n")
	if pgn, _ := playGame(t, display(t), "-inc", "0.3", "-lgf", opening, "-fcp", tapped(t, "--fix pace=60", "uci2wb stockfish"), "-scp", tapped(t, "", "fairymax")); !strings.Contains(pgn, " 6. ") {
		t.Errorf("the game is too short:\n%s", pgn)
	}
}

func TestXBoardPlaysAVariantThatRulesDefine(t *testing.T) {
	rules, _ := filepath.Abs("../../rules/own-variant.toml")
	pgn, _ := playGame(t, display(t), "-variant", "knights", "-fcp", tapped(t, "--rules "+rules, "hoichess"), "-scp", tapped(t, "--rules "+rules, "phalanx"))
	if !strings.Contains(pgn, `[Variant "knights"]`) || !strings.Contains(pgn, `[FEN "rnnqknnr/`) {
		t.Error(pgn)
	}
}
