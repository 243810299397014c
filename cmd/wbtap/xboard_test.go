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
)

// display starts an X server for the test.
func display(t *testing.T) string {
	cmd := command(t.TempDir(), testkit.Program(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24")
	cmd.Stderr = io.Discard
	server := startCommand(t, cmd)
	t.Cleanup(func() { _ = cmd.Process.Signal(syscall.SIGTERM); server.wait() })
	return "DISPLAY=:" + server.until("the display", func(*decode.Event) bool { return true }).Text
}

func startXBoard(t *testing.T, display string, args ...string) *peer {
	cmd := command(t.TempDir(), testkit.Program(t, "xboard"), append([]string{"-saveSettingsOnExit", "false", "-soundProgram", ""}, args...)...)
	cmd.Env = append(cmd.Env, display)
	return startCommand(t, cmd)
}

func tapped(t *testing.T, flags, engine string) string {
	return strings.Join(slices.Concat([]string{self}, strings.Fields(flags), engineCommand(t, engine)), " ")
}

func TestXBoardMatch(t *testing.T) {
	x := display(t)
	for _, c := range []struct{ flags, first, second, variant, ponder string }{
		{"", "fairymax", "phalanx", "normal", "-xponder"},
		{"--multivar 3", "fairymax", "polyglot -noini -ec stockfish", "normal", "-ponder"},
		{"--multivar 3,50", "hoichess", "sjeng", "normal", "-xponder"},
		{"--multivar 3", "fairymax", "sjaakii", "roman", "-xponder"},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			gui := startXBoard(t, x, "-noGUI", "-mg", "1", "-tc", "0:04", "-inc", "0.1", "-adjudicateDrawMoves", "15", "-xexit", c.ponder,
				"-variant", c.variant, "-sgf", "game.pgn", "-fcp", tapped(t, c.flags, c.first), "-scp", tapped(t, c.flags, c.second))
			output := gui.rest()
			pgn, _ := os.ReadFile(filepath.Join(gui.dir, "game.pgn"))
			if !regexp.MustCompile(`\{(?i:Xboard adjudication: long game|\w+ mates|\w+ resigns|.*checkmate.*|.*repetition.*)\}`).MatchString(strings.ReplaceAll(string(pgn), "\n", " ")) {
				t.Fatalf("the game did not end on the board:\n%s%s", pgn, output)
			}
			moves := make(map[string]int)
			for _, e := range captured(t, gui.dir) {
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
