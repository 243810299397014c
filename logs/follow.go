package logs

import (
	"errors"
	"io"
	"os"
	"time"
)

// ErrCaughtUp is what a [Follower] returns when there is no entry now, but may be later.
var ErrCaughtUp = errors.New("no more entries yet")

// Follower reads a capture while a tap writes it.
type Follower struct {
	file    *os.File
	reader  *Reader
	wasLive bool
}

// Follow opens a capture from its start.
func Follow(path string) (*Follower, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	reader := NewReader(file)
	reader.Growing = true
	return &Follower{file: file, reader: reader}, nil
}

// Next reads the next entry into e without waiting. It returns [ErrCaughtUp] if
// more may come, and [io.EOF] once the session is over.
func (f *Follower) Next(e *Entry) error {
	err := f.reader.Next(e)
	if err != io.EOF {
		return err
	}
	if f.mayGrow() {
		return ErrCaughtUp
	}
	f.reader.Growing = false
	defer func() { f.reader.Growing = true }() // a new session may be appended
	return f.reader.Next(e)
}

// Live reports whether a tap is writing the capture.
func (f *Follower) Live() bool { return isLive(f.file) }

// Session returns the latest session as read so far, or nil before the first.
func (f *Follower) Session() *Session { return f.reader.Session() }

// quiet is how long a capture that no tap holds is given to grow, as it does while it is copied.
const quiet = 3 * time.Second

func (f *Follower) mayGrow() bool {
	if isLive(f.file) {
		f.wasLive = true
		return true
	}
	if s := f.reader.session; f.wasLive || s != nil && s.Ended {
		return false
	}
	info, err := f.file.Stat()
	return err == nil && time.Since(info.ModTime()).Abs() < quiet
}

// Close closes the file.
func (f *Follower) Close() error { return f.file.Close() }
