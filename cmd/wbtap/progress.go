package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"
)

// progress draws a bar on stderr as bytes are written to it. The usual library for
// this links net/http, which adds 5 MB to the program and costs every tap memory.
type progress struct {
	done, total int64
	drawn       time.Time
}

func (p *progress) Write(data []byte) (int, error) {
	const width = 30
	if p.done = min(p.done+int64(len(data)), p.total); time.Since(p.drawn) >= 100*time.Millisecond {
		p.drawn = time.Now()
		fmt.Fprintf(os.Stderr, "\r%3d%% [%-*s] %10s of %s", 100*p.done/p.total, width, strings.Repeat("=", int(width*p.done/p.total)), byteCount(p.done), byteCount(p.total))
	}
	return len(data), nil
}

// withProgress shows a bar on a terminal while a large file is read.
func (in *inputs) withProgress(file *os.File) (_ io.Reader, done func()) {
	info, err := file.Stat()
	if err != nil || info.Size() < 8<<20 || in.quiet || !isTerminal(os.Stderr) {
		return file, func() {}
	}
	return io.TeeReader(file, &progress{total: info.Size()}), func() { fmt.Fprintf(os.Stderr, "\r%64s\r", "") }
}
