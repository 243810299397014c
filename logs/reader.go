package logs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
)

// ErrFormat is the error for a file that is not a capture.
var ErrFormat = errors.New("not a wbtap capture: it does not begin with \"#wblog\"")

// Reader reads the entries of a capture, in bounded memory.
type Reader struct {
	// Growing says that the file may still be written to. At its end the reader
	// then waits for the rest of an unfinished line instead of returning it.
	Growing bool

	lines    lineSource
	session  *Session
	sessions int             // how many have begun
	parts    [streams]record // each stream's unfinished line
	queued   record          // read, but other streams' unfinished lines come first
	scratch  []byte
}

// record is one line of the file, or several that make one line of the session.
type record struct {
	Route
	line   int // 0 if there is no record
	time   time.Duration
	text   string
	mark   string
	header bool // the first line of a session
}

// NewReader returns a reader of the capture in in.
func NewReader(in io.Reader) *Reader { return &Reader{lines: lineSource{in: in}} }

// Session returns the latest session as read so far, or nil before the first.
func (r *Reader) Session() *Session { return r.session }

// fork returns a reader that goes on from the same place, once it is given the rest of the file.
func (r *Reader) fork(how func(*decode.Session) *decode.Session) *Reader {
	f := &Reader{
		lines:    lineSource{offset: r.lines.offset, number: r.lines.number},
		sessions: r.sessions, parts: r.parts, queued: r.queued,
	}
	if r.session != nil {
		f.session = r.session.copy(how)
	}
	return f
}

// Next reads the next entry into e. The entry's session changes with every later
// call. At the end of the file it returns [io.EOF], and may be called again when
// the file has grown. A last record that was cut short is left out.
func (r *Reader) Next(e *Entry) error {
	for {
		if r.queued.line == 0 {
			err := r.readRecord()
			if err == io.EOF && !r.Growing && r.finish(e, func(*record) bool { return true }) {
				return nil
			}
			if err != nil {
				return err
			}
		}
		next := &r.queued
		if r.finish(e, next.interrupts) {
			return nil
		}
		if next.header {
			r.session, next.line = newSession(r.sessions), 0
			r.sessions++
			continue
		}
		part := &r.parts[next.stream()]
		if part.line != 0 {
			next.text = part.text + next.text
		}
		if len(next.text) > MaxLine {
			next.text, next.mark = next.text[:MaxLine], cutMark
		}
		*part, next.line = *next, 0
		if part.mark != unfinishedMark {
			r.emit(e, part)
			return nil
		}
	}
}

// interrupts reports whether an unfinished line must stand by itself because of next.
func (next *record) interrupts(part *record) bool {
	switch {
	case next.header:
		return true
	case next.From == part.From:
		return next.Dropped != part.Dropped
	case next.To != "":
		return part.From == next.To.Peer() && !part.Dropped
	case next.From == decode.Tap:
		return next.text == "eof "+string(part.From) ||
			strings.HasPrefix(next.text, "exited ") || strings.HasPrefix(next.text, "killed ")
	default:
		return false
	}
}

// finish emits an unfinished line that is due, if there is one.
func (r *Reader) finish(e *Entry, due func(*record) bool) bool {
	for i := range r.parts {
		if part := &r.parts[i]; part.line != 0 && due(part) {
			r.emit(e, part)
			return true
		}
	}
	return false
}

func (r *Reader) emit(e *Entry, rec *record) {
	e.Route, e.Line, e.Session, e.Time = rec.Route, rec.line, r.session, rec.time
	e.Text, e.Ending, e.Cut = rec.text, "", rec.mark == cutMark
	if rec.mark == "" {
		e.Ending = "\n"
		if text, ok := strings.CutSuffix(e.Text, "\r"); ok {
			e.Text, e.Ending = text, "\r\n"
		}
	}
	*rec = record{}
	r.session.decode(e)
}

// readRecord reads up to the next record, into r.queued.
func (r *Reader) readRecord() error {
	for {
		line, err := r.lines.next()
		if err != nil {
			if rest := r.lines.unfinished(); r.session == nil && err == io.EOF &&
				!strings.HasPrefix(magic+version, string(rest)) {
				return ErrFormat
			}
			return err
		}
		// A record's own CR is escaped, so this one was added in transit, as a BOM is.
		line = bytes.TrimPrefix(bytes.TrimSuffix(line, []byte("\r")), []byte("\ufeff"))
		switch {
		case len(line) == 0:
		case bytes.HasPrefix(line, []byte(magic)):
			if got := string(line[len(magic):]); got != version {
				return fmt.Errorf("line %d: capture format %.20q needs a newer wbtap; this one reads format %s", r.lines.number, got, version)
			}
			r.queued = record{line: r.lines.number, header: true}
			return nil
		case r.session == nil:
			return ErrFormat
		case line[0] == '#':
			text, _ := r.unescape(line[1:])
			r.session.set(text)
		default:
			r.parseRecord(line)
			return nil
		}
	}
}

var routes = [streams]Route{
	{From: decode.GUI}, {From: decode.Engine}, {From: decode.Stderr},
	{From: decode.Tap, To: decode.Engine}, {From: decode.Tap, To: decode.GUI}, {From: decode.Tap},
}

// parseRecord reads "MICROSECONDS TAG [CAUSE] TEXT". A damaged record becomes a note.
func (r *Reader) parseRecord(line []byte) {
	rec := &r.queued
	rec.line, rec.header = r.lines.number, false
	stamp, rest, _ := bytes.Cut(line, []byte(" "))
	tag, rest, _ := bytes.Cut(rest, []byte(" "))
	tag, dropped := bytes.CutPrefix(tag, []byte("x"))
	micros, err := strconv.ParseUint(string(stamp), 10, 52)
	stream := slices.Index(tags[:], string(tag))
	if err != nil || stream < 0 {
		rec.Route, rec.mark = routes[tapStream], ""
		rec.text = fmt.Sprintf("note this record is damaged: %.200q", line)
		return
	}
	rec.Route, rec.time = routes[stream], time.Duration(micros)*time.Microsecond
	if rec.Dropped = dropped; dropped || rec.To != "" {
		cause, text, _ := bytes.Cut(bytes.TrimPrefix(rest, []byte("[")), []byte("]"))
		rec.Cause, _ = r.unescape(cause)
		rest = bytes.TrimPrefix(text, []byte(" "))
	}
	rec.text, rec.mark = r.unescape(rest)
}

func (r *Reader) unescape(text []byte) (plain, mark string) {
	if bytes.IndexByte(text, '\\') < 0 {
		return string(text), ""
	}
	r.scratch, mark = appendUnescaped(r.scratch[:0], text)
	return string(r.scratch), mark
}
