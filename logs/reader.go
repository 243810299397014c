package logs

import (
	"io"

	"github.com/wbtap/wbtap/decode"
)

// Reader reads the entries of a capture or of another program's log, in bounded
// memory. Set its fields before the first call.
type Reader struct {
	// Format is one of [Formats], or empty to tell it from the content.
	Format string
	// Growing says that the file may still be written to. At its end the reader
	// then waits for the rest of an unfinished line instead of returning it.
	Growing bool

	input    *input
	lines    lineSource
	layout   layout
	session  *Session // of the latest entry, or header
	sessions int      // how many have begun

	// For a capture.
	pristine bool            // the file is as the tap wrote it
	parts    [streams]record // each stream's unfinished line
	queued   record          // read, but other streams' unfinished lines come first
	scratch  []byte

	foreign foreign
}

// NewReader returns a reader of the log in in, which may be compressed with gzip or zstd.
func NewReader(in io.Reader) *Reader {
	r := &Reader{}
	r.input = &input{file: in, growing: &r.Growing}
	r.lines.in = r.input
	return r
}

// Session returns the latest session as read so far, or nil before the first.
func (r *Reader) Session() *Session { return r.session }

// Next reads the next entry into e. The entry's session changes with every later
// call. At the end of the file it returns [io.EOF], and may be called again when
// the file has grown. For a file that is no log it returns [ErrFormat].
func (r *Reader) Next(e *Entry) error {
	if r.layout.format == nil {
		if err := r.detect(); err != nil {
			return err
		}
	}
	if r.layout.name == captureFormat {
		return r.nextCaptured(e)
	}
	return r.nextForeign(e)
}

// copyKind is how much of each session a fork keeps.
type copyKind int

const (
	whole copyKind = iota
	outline
)

var copiers = [...]func(*decode.Session) *decode.Session{whole: (*decode.Session).Clone, outline: (*decode.Session).Outline}

// fork returns a reader that goes on from the same place, once it is given the rest of the text.
func (r *Reader) fork(kind copyKind) *Reader {
	f := &Reader{
		lines:  lineSource{offset: r.lines.offset, number: r.lines.number},
		Format: r.Format, layout: r.layout, sessions: r.sessions,
		pristine: r.pristine, parts: r.parts, queued: r.queued, foreign: r.foreign.fork(kind),
	}
	if r.session != nil && r.layout.name == captureFormat {
		f.session = r.session.copy(copiers[kind])
	}
	return f
}
