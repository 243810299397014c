package tap

import (
	"bufio"
	"fmt"
	"io"
	"runtime"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/logs"
)

// child is an engine that this process talks to itself.
type child struct {
	process *process
	input   chan string     // closing it closes the engine's input
	output  <-chan sideLine // its last line is from the tap, and says how the engine ended
}

type sideLine struct {
	from decode.Side
	text string
}

// startChild must be called from a goroutine that outlives the engine.
func startChild(command []string) (*child, error) {
	runtime.LockOSThread()
	path, err := FindEngine(command[0])
	if err != nil {
		return nil, err
	}
	p, err := startEngine(path, command, false, false)
	if err != nil {
		return nil, fmt.Errorf(`engine "%s" cannot be started: %w`, command[0], err)
	}
	output := make(chan sideLine, 1024)
	c := &child{process: p, input: make(chan string, 1024), output: output}
	go func() {
		for data := range c.input {
			_, _ = io.WriteString(p.stdin, data) // an engine that is gone shows in its output
		}
		_ = p.stdin.Close()
	}()
	streams := make(chan struct{}, 2)
	for from, in := range map[decode.Side]endpoint{decode.Engine: p.stdout, decode.Stderr: p.stderr} {
		go func() {
			readLines(in, func(text string) { output <- sideLine{from, text} })
			streams <- struct{}{}
		}()
	}
	go func() {
		status := p.wait()
		p.killGroup()
		for range cap(streams) {
			select {
			case <-streams:
			case <-time.After(drainTime):
			}
		}
		output <- sideLine{decode.Tap, status.String()}
	}()
	return c, nil
}

// readLines gives each line without its ending, and no more of it than a capture would keep.
func readLines(in io.Reader, visit func(string)) {
	lines := bufio.NewReaderSize(in, logs.MaxLine)
	for skipping := false; ; {
		line, more, err := lines.ReadLine()
		if err != nil {
			return
		}
		if !skipping {
			visit(strings.TrimSuffix(string(line), "\r"))
		}
		skipping = more
	}
}
