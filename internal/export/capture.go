package export

import (
	"bytes"
	"errors"
	"io"
	"os"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/logs"
)

// capture writes one session after another. A log may interleave them, so they
// gather in pieces in a temporary file.
type capture struct {
	out   io.Writer
	spool *os.File
	size  int64
	open  map[sessionKey]*pieces
	all   []*pieces
}

// pieces is one session: its records in the temporary file, and then those that are not there yet.
type pieces struct {
	key      sessionKey
	writer   *logs.Writer
	sections []io.Reader
	pending  bytes.Buffer
}

// Capture returns an exporter in wbtap's own format.
func Capture(out io.Writer) Exporter { return &capture{out: out, open: make(map[sessionKey]*pieces)} }

func (c *capture) Add(file int, e *logs.Entry) error {
	p := c.open[keyOf(file, e)]
	if p == nil {
		header := e.Session.Header
		header.Control, header.Label = "", header.ID()
		if len(c.all) == maxOpen {
			if err := c.writeOldest(); err != nil {
				return err
			}
		}
		p = &pieces{key: keyOf(file, e)}
		p.writer, c.open[keyOf(file, e)], c.all = logs.NewWriter(&p.pending, header), p, append(c.all, p)
	}
	text := e.Text + e.Ending
	if e.Cut {
		text += "~\n" // beyond the limit, so it is marked as cut again
	}
	p.writer.Add(e.Time, e.Route, []byte(text))
	if err := p.writer.Flush(); err != nil || p.pending.Len() < 32<<10 && e.Event.Kind != decode.KindQuit {
		return err
	}
	return c.spill(p)
}

func (c *capture) spill(p *pieces) (err error) {
	if c.spool == nil {
		if c.spool, err = os.CreateTemp("", "wbtap-export-"); err != nil {
			return err
		}
	}
	n, err := p.pending.WriteTo(c.spool)
	p.sections, p.pending, c.size = append(p.sections, io.NewSectionReader(c.spool, c.size, n)), bytes.Buffer{}, c.size+n
	return err
}

func (c *capture) writeOldest() error {
	p := c.all[0]
	c.all = c.all[1:]
	delete(c.open, p.key)
	_, err := io.Copy(c.out, io.MultiReader(append(p.sections, &p.pending)...))
	return err
}

func (c *capture) Close() (err error) {
	for len(c.all) > 0 && err == nil {
		err = c.writeOldest()
	}
	if c.spool != nil {
		err = errors.Join(err, c.spool.Close(), os.Remove(c.spool.Name()))
	}
	return err
}
