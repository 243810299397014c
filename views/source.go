package views

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/describe"
	"github.com/wbtap/wbtap/logs"
	"github.com/wbtap/wbtap/rules"
)

const (
	batchEntries = 4096
	// A file that has just grown is polled often, and a quiet one less so.
	fastPoll = 20 * time.Millisecond
	slowPoll = 160 * time.Millisecond
)

// source is a session that is on screen.
type source struct {
	key     sessionKey
	format  string
	index   *logs.Index
	ctx     context.Context
	close   context.CancelFunc
	changed func()

	mu       sync.Mutex
	own      bitset // the entry is of this session, not of another in the file
	flood    bitset
	pass     bitset // the entry is the tap's own business with the engine
	moves    bitset
	findings findings
	caughtUp bool
	err      error
	filter   *scan // nil if there is none
	search   *scan

	rows     map[int]*row // a cache, of the event loop alone
	unfolded map[int]bool // by the first entry of the run
}

// scan is a pass over the file that tests each entry of the session.
type scan struct {
	matches  bitset // under source.mu
	caughtUp bool
	cancel   context.CancelFunc
}

func openSource(ctx context.Context, key sessionKey, format string, changed func()) (*source, error) {
	index, err := logs.OpenIndex(key.path, format)
	if err != nil {
		return nil, err
	}
	s := &source{key: key, format: format, index: index, changed: changed, rows: make(map[int]*row), unfolded: make(map[int]bool)}
	follower, err := logs.Follow(key.path, format)
	if err != nil {
		return nil, errors.Join(err, index.Close())
	}
	s.ctx, s.close = context.WithCancel(ctx)
	// The first screen should not have to wait for the goroutine.
	_, _ = s.extend(batchEntries)
	s.startChecking(follower)
	go func() {
		s.poll(s.ctx, &s.caughtUp, s.extend)
		<-s.ctx.Done()
		_ = index.Close()
	}()
	return s, nil
}

func (s *source) extend(limit int) (int, error) {
	type facts struct{ own, flood, pass, move bool }
	var batch []facts
	err := s.index.Extend(limit, func(_ int, e *logs.Entry) {
		own := e.Session.Number == s.key.number
		pass := describe.IsPass(e)
		batch = append(batch, facts{own, own && describe.IsFlood(e), pass, own && !pass && e.Event.Kind == decode.KindMove})
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range batch {
		s.own.push(f.own)
		s.flood.push(f.flood)
		s.pass.push(f.pass)
		s.moves.push(f.move)
	}
	return len(batch), err
}

// seekMove returns the first move, from start on in a direction, or -1.
func (s *source) seekMove(start, direction int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n := s.moves.seek(start, direction, true); n < s.moves.size {
		return n
	}
	return -1
}

// poll calls read for as long as the file may grow.
func (s *source) poll(ctx context.Context, caughtUp *bool, read func(limit int) (int, error)) {
	for wait := fastPoll; ctx.Err() == nil; {
		n, err := read(batchEntries)
		over := err != nil && !errors.Is(err, logs.ErrCaughtUp)
		s.mu.Lock()
		news := n > 0 || over || !*caughtUp
		if *caughtUp = *caughtUp || err != nil; over && err != io.EOF {
			s.err = err
		}
		s.mu.Unlock()
		if wait = min(2*wait, slowPoll); news {
			wait = fastPoll
			s.changed()
		}
		if over {
			return
		}
		if err != nil {
			time.Sleep(wait)
		}
	}
}

func (s *source) setFilter(c *rules.Condition) { s.restart(&s.filter, c) }

func (s *source) setSearch(c *rules.Condition) { s.restart(&s.search, c) }

func (s *source) restart(slot **scan, c *rules.Condition) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if *slot != nil {
		(*slot).cancel()
	}
	if *slot = nil; c == nil {
		return
	}
	follower, err := logs.Follow(s.key.path, s.format)
	if err != nil {
		s.err = err
		return
	}
	ctx, cancel := context.WithCancel(s.ctx)
	result := &scan{cancel: cancel}
	*slot = result
	go func() {
		defer func() { _ = follower.Close() }()
		var e logs.Entry
		s.poll(ctx, &result.caughtUp, func(limit int) (n int, err error) {
			for ; n < limit; n++ {
				if err = follower.Next(&e); err != nil {
					break
				}
				matches := e.Session.Number == s.key.number && c.Match(&e)
				s.mu.Lock()
				result.matches.push(matches)
				s.mu.Unlock()
			}
			return n, err
		})
	}()
}

// A run of flood lines longer than foldAbove shows as one row, and
// its last foldTail lines if the GUI was meant to see them.
const (
	foldAbove = 6
	foldTail  = 3
)

// foldAt returns the entries that are folded into one row with n: first up to
// but not including end. If n has a row to itself, they are n and n+1.
func (s *source) foldAt(n int, folding bool) (first, end int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !folding || s.filter != nil || !s.flood.has(n) {
		return n, n + 1
	}
	first, end = s.flood.seek(n, -1, false)+1, s.flood.seek(n, 1, false)
	length := end - first
	if !s.pass.has(end - 1) {
		end -= foldTail
	}
	if length <= foldAbove || n >= end || s.unfolded[first] {
		return n, n + 1
	}
	return first, end
}

// runStart returns the first entry of the flood that n is in, or -1.
func (s *source) runStart(n int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.flood.has(n) {
		return -1
	}
	return s.flood.seek(n, -1, false) + 1
}

// seek returns the first entry, from start on in a direction, that passes the
// filter, and if asked the search too. It returns -1 if there is none.
func (s *source) seek(start, direction int, searched bool) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	shown := &s.own
	if s.filter != nil {
		shown = &s.filter.matches
	}
	if direction < 0 {
		start = min(start, s.own.size-1)
	}
	for n := start; ; n += direction {
		if searched && s.search != nil {
			n = s.search.matches.seek(n, direction, true)
		} else {
			n = shown.seek(n, direction, true)
		}
		if n < 0 || n >= min(shown.size, s.own.size) || searched && (s.search == nil || n >= s.search.matches.size) {
			return -1
		}
		if shown.has(n) {
			return n
		}
	}
}

// visible returns the first entry with a row of its own, from start on in a direction, or -1.
func (s *source) visible(start, direction int, folding bool) int {
	n := s.seek(start, direction, false)
	if n < 0 {
		return -1
	}
	first, end := s.foldAt(n, folding)
	if direction > 0 && n > first {
		return end
	}
	return first
}

func (s *source) found(n int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.search != nil && s.search.matches.has(n)
}

// sourceStatus is how far the goroutines have come.
type sourceStatus struct {
	lines, matching     int
	indexing, filtering bool
	searching           bool
	err                 error
}

func (s *source) status() sourceStatus {
	s.mu.Lock()
	defer s.mu.Unlock()
	status := sourceStatus{lines: s.own.count, indexing: !s.caughtUp, err: s.err}
	if s.filter != nil {
		status.matching, status.filtering = s.filter.matches.count, !s.filter.caughtUp
	}
	status.searching = s.search != nil && (!s.search.caughtUp || !s.caughtUp)
	return status
}
