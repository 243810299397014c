package views

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/check"
	"github.com/wbtap/wbtap/logs"
)

const (
	catalogInterval = 400 * time.Millisecond
	// maxEnded is how many of a folder's finished captures are listed.
	maxEnded = 200
	// peekEntries is how far a file is read for its engine's name and protocol.
	peekEntries = 500
	// maxChecked is the size up to which a file that is not on screen is checked for faults.
	maxChecked = 16 << 20
	// peekTime bounds each look at a file that must be read to its end.
	peekTime = 50 * time.Millisecond
)

// sessionKey names a session: a file, and a number within it.
type sessionKey struct {
	path   string
	number int
}

// summary is a row of the sessions pane.
type summary struct {
	key      sessionKey
	header   logs.Header
	engine   string
	protocol decode.Protocol
	live     bool
	ended    bool // its engine is known to have exited
	tally    tally
	checked  bool // to its end
	size     int64
	written  time.Time
}

// catalog keeps the list of sessions.
type catalog struct {
	config  Config
	files   map[string]*catalogFile
	scanned time.Time

	mu   sync.Mutex
	list []summary
}

type catalogFile struct {
	follower *logs.Follower // nil while the file is not live
	read     int            // entries of its latest session
	whole    bool           // it is read to its end, since it may hold several sessions
	checker  check.Checker
	tallies  map[int]tally // by session
	checking bool          // it is read to its end for the findings, unless it is large
	sessions []summary
	info     os.FileInfo
}

func newCatalog(config Config) (*catalog, error) {
	c := &catalog{config: config, files: make(map[string]*catalogFile)}
	for _, path := range config.Files {
		if err := c.look(path); err != nil {
			return nil, err
		}
	}
	if c.update(); config.Session != "" && len(c.list) > 0 && !slices.ContainsFunc(c.list, c.isWanted) {
		return nil, fmt.Errorf("there is no session %q near the start of the log", config.Session)
	}
	return c, nil
}

func (c *catalog) isWanted(s summary) bool {
	return c.config.Session == "" || (&logs.Session{Header: s.header, Number: s.key.number}).Matches(c.config.Session)
}

func (c *catalog) sessions() []summary {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.list
}

func (c *catalog) watch(ctx context.Context, changed func()) {
	for ticker := time.Tick(catalogInterval); ; {
		select {
		case <-ctx.Done():
			for _, f := range c.files {
				f.stop()
			}
			return
		case <-ticker:
			if c.update() {
				changed()
			}
		}
	}
}

// update looks for news, and reports whether the list has changed.
func (c *catalog) update() bool {
	if c.foldersMayHaveChanged() {
		c.scan()
	}
	var list []summary
	for path, f := range c.files {
		if f.follower != nil {
			_ = f.peek(path) // a file that has gone bad keeps the sessions that were found
		}
		list = append(list, f.sessions...)
	}
	slices.SortFunc(list, func(a, b summary) int {
		if a.live && !b.live {
			return -1
		} else if b.live && !a.live {
			return 1
		}
		return cmp.Or(b.header.Start.Compare(a.header.Start), cmp.Compare(a.key.path, b.key.path), a.key.number-b.key.number)
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	same := slices.EqualFunc(list, c.list, func(a, b summary) bool {
		return a.key == b.key && a.live == b.live && a.engine == b.engine && a.protocol == b.protocol && a.tally == b.tally && a.checked == b.checked
	})
	c.list = list
	return !same
}

// foldersMayHaveChanged spares an idle dashboard most listings. A session
// appended to an old file leaves no mark on the folder, so some are made anyway.
func (c *catalog) foldersMayHaveChanged() bool {
	return time.Since(c.scanned) > 5*catalogInterval || slices.ContainsFunc(c.config.Folders, func(dir string) bool {
		info, err := os.Stat(dir)
		return err == nil && info.ModTime().After(c.scanned.Add(-catalogInterval))
	})
}

func (c *catalog) scan() {
	c.scanned = time.Now()
	wanted := slices.Clone(c.config.Files)
	for _, dir := range c.config.Folders {
		paths, _ := logs.ListAll(dir) // a folder that cannot be read has no sessions
		wanted = append(wanted, paths[max(0, len(paths)-maxEnded):]...)
	}
	for _, path := range wanted {
		_ = c.look(path) // a folder may hold files that are no captures
	}
	for path, f := range c.files {
		if f.follower == nil && !slices.Contains(wanted, path) {
			delete(c.files, path)
		}
	}
}

// look starts to read a file that is new, or has grown since it was finished.
func (c *catalog) look(path string) error {
	f := c.files[path]
	if f != nil && f.follower != nil {
		return nil
	}
	info, err := os.Stat(path)
	if err != nil || f != nil && f.info != nil && info.Size() == f.info.Size() {
		return err
	}
	follower, err := logs.Follow(path, c.config.Format)
	if err != nil {
		return err
	}
	f = &catalogFile{follower: follower, info: info}
	f.tallies = make(map[int]tally)
	f.checker.Report = func(finding check.Finding) {
		t := f.tallies[finding.SessionNumber]
		t.add(finding)
		f.tallies[finding.SessionNumber] = t
	}
	c.files[path] = f
	return f.peek(path)
}

func (f *catalogFile) stop() {
	if f.follower != nil {
		_ = f.follower.Close()
		f.follower = nil
	}
}

// peek reads as much as the list needs, in portions, and lets go of a file that is finished.
func (f *catalogFile) peek(path string) (err error) {
	live := f.follower.Live()
	var e logs.Entry
	for end := time.Now().Add(peekTime); err == nil && (f.whole || f.checking || f.read < peekEntries) && time.Now().Before(end); {
		err = f.follower.Next(&e)
		s := f.follower.Session()
		if err == nil {
			s = e.Session
			f.read++
			f.checker.Add(&e)
		}
		if s != nil && (err == nil || s.PID != 0) {
			f.note(path, s)
		}
	}
	if info, statErr := os.Stat(path); statErr == nil {
		f.info = info
	}
	// The first look is short, so that the list is soon there.
	f.checking = f.info.Size() < maxChecked
	for i := range f.sessions {
		s := &f.sessions[i]
		s.tally, s.checked = f.tallies[i], err != nil
		s.live, s.size, s.written = live && (i == len(f.sessions)-1 || s.header.Format != "") && !s.ended, f.info.Size(), f.info.ModTime()
	}
	for _, finding := range f.checker.Pending() {
		if err != nil {
			f.sessions[finding.SessionNumber].tally.add(finding)
		}
	}
	switch {
	case errors.Is(err, logs.ErrCaughtUp) || err == nil && (live || f.whole || f.checking || f.read < peekEntries):
		return nil
	case errors.Is(err, logs.ErrRewritten):
		f.stop()
		f.info = nil // so that the next scan reads it again
		return nil
	case err == io.EOF && len(f.sessions) == 0:
		f.stop()
		return fmt.Errorf("%s: %w", path, logs.ErrFormat)
	case err == nil || err == io.EOF:
		f.stop()
		return nil
	default:
		f.stop()
		return fmt.Errorf("%s: %w", path, err)
	}
}

func (f *catalogFile) note(path string, s *logs.Session) {
	for len(f.sessions) <= s.Number {
		f.sessions = append(f.sessions, summary{key: sessionKey{path, len(f.sessions)}})
	}
	row := &f.sessions[s.Number]
	row.header, row.engine, row.protocol = s.Header, s.GUI().Name(), s.GUI().Protocol()
	row.ended = s.Ended
	// Of captures, only a file given with --log is ever appended to.
	f.whole = f.whole || s.Format != "" || slices.ContainsFunc(s.Settings, func(flag string) bool { return strings.HasPrefix(flag, "log ") })
}
