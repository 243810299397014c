package demo

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
)

// Opening is the line that the demo steps through: the Italian Game.
var Opening = []string{"e2e4", "e7e5", "g1f3", "b8c6", "f1c4", "f8c5"}

// GUI analyses with an engine of either protocol, as XBoard or a UCI GUI would.
type GUI struct {
	in      io.Writer
	output  chan string
	session decode.Session
}

// NewGUI talks to an engine over its standard input and output.
func NewGUI(in io.Writer, out io.Reader) *GUI {
	g := &GUI{in: in, output: make(chan string, 64)}
	go func() {
		defer close(g.output)
		for lines := bufio.NewReader(out); ; {
			line, err := lines.ReadString('\n')
			if err != nil {
				return
			}
			g.output <- strings.TrimRight(line, "\r\n")
		}
	}()
	return g
}

// ErrEnded says that the engine closed its output.
var ErrEnded = errors.New("the engine ended")

func (g *GUI) send(lines ...string) {
	for _, line := range lines {
		var e decode.Event
		g.session.Decode(decode.GUI, line, &e)
		g.session.Apply(&e, 0)
	}
	_, _ = io.WriteString(g.in, strings.Join(lines, "\n")+"\n") // listen notices an engine that is gone
}

// listen takes the engine's lines until done says so, or for a time at most.
func (g *GUI) listen(ctx context.Context, limit time.Duration, done func(*decode.Event) bool) (bool, error) {
	timeout := time.After(limit)
	for {
		select {
		case <-ctx.Done():
			return false, ctx.Err()
		case <-timeout:
			return false, nil
		case line, open := <-g.output:
			if !open {
				return false, ErrEnded
			}
			var e decode.Event
			g.session.Decode(decode.Engine, line, &e)
			g.session.Apply(&e, 0)
			for _, f := range e.Features {
				if f.Name == "san" {
					g.send("rejected san")
				} else {
					g.send("accepted " + f.Name)
				}
			}
			if done != nil && done(&e) {
				return true, nil
			}
		}
	}
}

// Greet finds out the protocol. CECP goes first, since some of its engines die of an unknown command.
func (g *GUI) Greet(ctx context.Context) error {
	g.send("xboard", "protover 2")
	done := func(e *decode.Event) bool { return e.Answers != nil }
	_, err := g.listen(ctx, 1500*time.Millisecond, done)
	if err == nil && g.session.Feature("done") == "0" {
		_, err = g.listen(ctx, 4*time.Second, done)
	}
	// The one feature of a UCI engine is the tap's.
	if err == nil && len(g.session.Features()) <= 1 {
		g.send("uci")
		var uci bool
		if uci, err = g.listen(ctx, 2*time.Second, done); uci {
			g.send("ucinewgame")
			return nil
		}
		g.send("xboard")
	}
	g.send("new", "easy", "post", "force")
	return err
}

// Analyse moves on to the position after some plies of the [Opening], and stays there for a time.
func (g *GUI) Analyse(ctx context.Context, plies int, stay time.Duration) error {
	if g.session.Protocol() == decode.UCI {
		if err := g.stopUCI(ctx); err != nil {
			return err
		}
		g.send(strings.TrimSuffix("position startpos moves "+strings.Join(Opening[:plies], " "), " moves "), "go infinite")
	} else {
		g.stepCECP(plies)
	}
	_, err := g.listen(ctx, stay, nil)
	return err
}

func (g *GUI) stepCECP(plies int) {
	prefix := ""
	if g.session.Feature("usermove") == "1" {
		prefix = "usermove "
	}
	for _, move := range Opening[min(len(g.session.Game().Moves), plies):plies] {
		g.send(prefix + move)
	}
	if g.session.Mode() != decode.ModeAnalyzing {
		g.send("analyze")
	}
}

func (g *GUI) stopUCI(ctx context.Context) error {
	if g.session.Mode() != decode.ModeAnalyzing {
		return nil
	}
	g.send("stop")
	stopped, err := g.listen(ctx, 2*time.Second, func(e *decode.Event) bool { return e.Kind == decode.KindMove })
	if !stopped && err == nil {
		return fmt.Errorf("%s did not answer stop", g.session.Name())
	}
	return err
}

// Quit ends the session, and waits a moment for the engine to go.
func (g *GUI) Quit() {
	if g.session.Protocol() == decode.UCI {
		_ = g.stopUCI(context.Background()) // quit follows either way
	} else if g.session.Mode() == decode.ModeAnalyzing {
		g.send("exit")
	}
	g.send("quit")
	_, _ = g.listen(context.Background(), time.Second, nil)
}
