package export

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/logs"
)

// capture writes one session after another. A log may interleave them, so they
// gather in pieces in a temporary file.
type capture struct {
	out      io.Writer
	spool    *os.File
	size     int64
	sessions map[int]*pieces
}

type pieces struct {
	c        *capture
	writer   *logs.Writer
	pending  int
	sections []io.Reader
}

// Capture returns an exporter in wbtap's own format.
func Capture(out io.Writer) Exporter { return &capture{out: out, sessions: make(map[int]*pieces)} }

func (p *pieces) Write(data []byte) (n int, err error) {
	c := p.c
	if c.spool == nil {
		if c.spool, err = os.CreateTemp("", "wbtap-export-"); err != nil {
			return 0, err
		}
	}
	n, err = c.spool.Write(data)
	p.sections, c.size = append(p.sections, io.NewSectionReader(c.spool, c.size, int64(n))), c.size+int64(n)
	return n, err
}

func (c *capture) Add(e *logs.Entry) error {
	p := c.sessions[e.Session.Number]
	if p == nil {
		header := e.Session.Header
		header.Control, header.Label = "", header.ID()
		p = &pieces{c: c}
		p.writer, c.sessions[e.Session.Number] = logs.NewWriter(p, header), p
	}
	text := e.Text + e.Ending
	if e.Cut {
		text += "~\n" // beyond the limit, so it is marked as cut again
	}
	p.writer.Add(e.Time, e.Route, []byte(text))
	if p.pending += len(text); p.pending < 32<<10 && e.Event.Kind != decode.KindQuit {
		return nil
	}
	p.pending = 0
	return p.writer.Flush()
}

func (c *capture) Close() (err error) {
	for _, number := range slices.Sorted(maps.Keys(c.sessions)) {
		p := c.sessions[number]
		if err = cmp.Or(err, p.writer.Flush()); err == nil {
			_, err = io.Copy(c.out, io.MultiReader(p.sections...))
		}
	}
	if c.spool != nil {
		err = errors.Join(err, c.spool.Close(), os.Remove(c.spool.Name()))
	}
	return err
}
