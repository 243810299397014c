package views

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/wbtap/wbtap/internal/check"
	"github.com/wbtap/wbtap/internal/describe"
	"github.com/wbtap/wbtap/logs"
)

// maxFindings is how many of a session's findings can be shown. The rest are counted.
const maxFindings = 10000

// tally counts the findings that matter.
type tally struct{ errors, warnings int }

func (t *tally) add(f check.Finding) {
	switch f.Severity {
	case check.Error:
		t.errors++
	case check.Warning:
		t.warnings++
	}
}

// findings are those of a session that is on screen.
type findings struct {
	list     []check.Finding // by line
	pending  []check.Finding // those that hold if the log ends where it does now
	tally    tally
	caughtUp bool
}

// startChecking reads the file once more, since checks take longer than the index and need not hold it up.
func (s *source) startChecking(follower *logs.Follower) {
	checker := check.Checker{Report: func(f check.Finding) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if f.SessionNumber == s.key.number {
			s.findings.add(f)
		}
	}}
	var e logs.Entry
	read := func(limit int) (n int, err error) {
		for ; n < limit; n++ {
			if err = follower.Next(&e); err != nil {
				break
			}
			checker.Add(&e)
		}
		if n > 0 {
			pending := slices.DeleteFunc(checker.Pending(), func(f check.Finding) bool { return f.SessionNumber != s.key.number })
			s.mu.Lock()
			defer s.mu.Unlock()
			s.findings.pending = pending
		}
		return n, err
	}
	_, err := read(batchEntries) // for the first screen; the goroutine meets an error again
	s.findings.caughtUp = err != nil
	go func() {
		defer func() { _ = follower.Close() }()
		// The index comes first, and the keys need a core too.
		for s.status().indexing && s.ctx.Err() == nil {
			time.Sleep(fastPoll)
		}
		s.poll(s.ctx, &s.findings.caughtUp, read)
	}()
}

func (f *findings) add(finding check.Finding) {
	if f.tally.add(finding); len(f.list) < maxFindings && finding.Severity != check.Note || len(f.list) < maxFindings/2 {
		i := sort.Search(len(f.list), func(i int) bool { return f.list[i].Line > finding.Line })
		f.list = slices.Insert(f.list, i, finding)
	}
}

// tally also reports whether the checks have come to the end of the file.
func (s *source) tally() (_ tally, complete bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := s.findings.tally
	for _, f := range s.findings.pending {
		t.add(f)
	}
	return t, s.findings.caughtUp
}

func (s *source) findingsAt(line int) (found []check.Finding) {
	s.mu.Lock()
	defer s.mu.Unlock()
	list := s.findings.list
	for i := sort.Search(len(list), func(i int) bool { return list[i].Line >= line }); i < len(list) && list[i].Line == line; i++ {
		found = append(found, list[i])
	}
	for _, f := range s.findings.pending {
		if f.Line == line {
			found = append(found, f)
		}
	}
	return found
}

// seekFinding returns the first entry with an error or a warning, from start on in a direction, or -1.
func (s *source) seekFinding(start, direction int) int {
	length := s.index.Len()
	if start = min(start, length+min(direction, 0)); start < 0 || start == length {
		return -1
	}
	from, best := s.row(start).line, math.MaxInt
	s.mu.Lock()
	for _, f := range slices.Concat(s.findings.list, s.findings.pending) {
		if distance := (f.Line - from) * direction; distance >= 0 && f.Severity != check.Note {
			best = min(best, distance)
		}
	}
	s.mu.Unlock()
	if best == math.MaxInt {
		return -1
	}
	return min(sort.Search(length, func(n int) bool { return s.row(n).line >= from+best*direction }), length-1)
}

func (d *dashboard) jumpToFinding(direction int) {
	t := &d.traffic
	pick := func(s *source, start int) int { return s.seekFinding(start, direction) }
	next := t.nearest(t.cursor, direction, pick)
	if next.source == nil {
		next = t.nearest(position{}, direction, pick) // round the end
	}
	if next.source == nil {
		d.say("No errors or warnings have been found in this session.")
		return
	}
	if next.source.seek(next.n, 1, false) != next.n {
		_ = d.setFilter("") // it would hide the line, and no text is no error
	}
	d.pause()
	t.cursor, t.following, t.above, d.side = next, false, len(t.shown)/2, detailPane
}

func (d *dashboard) tallySpan(s summary) span {
	t, checking := s.tally, false
	for _, source := range d.traffic.sources {
		if source.key == s.key {
			t, s.checked = source.tally()
			checking = !s.checked
		}
	}
	switch {
	case t.errors > 0:
		return span{fmt.Sprintf("%-12s", fmt.Sprintf("%dE %dW", t.errors, t.warnings)), d.theme.tones[describe.Trouble]}
	case t.warnings > 0:
		return span{fmt.Sprintf("%-12s", fmt.Sprintf("0E %dW", t.warnings)), d.theme.plain}
	case checking:
		return span{"checking    ", d.theme.faint}
	case s.checked:
		return span{"no faults   ", d.theme.faint}
	default:
		return span{"not checked ", d.theme.faint}
	}
}

func (d *dashboard) findingLines(width int) (lines []line) {
	for _, f := range d.stateOf.source.findingsAt(d.selected.Line) {
		style := d.theme.tones[describe.Trouble]
		if f.Severity == check.Note {
			style = d.theme.plain
		}
		lines = append(lines, d.paragraph(fmt.Sprintf("%s: %s [%s, blame: %s]", f.Severity, f.Message, f.Code, f.Blame), style, width)...)
		lines = append(lines, d.labelled("next", f.Fix, width)...)
	}
	return lines
}
