package views

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/wbtap/wbtap/internal/check"
	"github.com/wbtap/wbtap/internal/describe"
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
	list    []check.Finding // by line
	pending []check.Finding // those that hold if the log ends where it does now
	tally   tally
}

func (f *findings) add(finding check.Finding) {
	if f.tally.add(finding); len(f.list) < maxFindings && finding.Severity != check.Note || len(f.list) < maxFindings/2 {
		i := sort.Search(len(f.list), func(i int) bool { return f.list[i].Line > finding.Line })
		f.list = slices.Insert(f.list, i, finding)
	}
}

func (s *source) tally() tally {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := s.findings.tally
	for _, f := range s.findings.pending {
		t.add(f)
	}
	return t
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
		d.say("This session has no errors or warnings.")
		return
	}
	if next.source.seek(next.n, 1, false) != next.n {
		_ = d.setFilter("") // it would hide the line, and no text is no error
	}
	d.pause()
	t.cursor, t.following, t.above, d.side = next, false, len(t.shown)/2, detailPane
}

func (d *dashboard) tallySpan(s summary) span {
	t := s.tally
	for _, source := range d.traffic.sources {
		if source.key == s.key {
			t, s.checked = source.tally(), true
		}
	}
	switch {
	case t.errors > 0:
		return span{fmt.Sprintf("%-12s", fmt.Sprintf("%dE %dW", t.errors, t.warnings)), d.theme.tones[describe.Trouble]}
	case t.warnings > 0:
		return span{fmt.Sprintf("%-12s", fmt.Sprintf("0E %dW", t.warnings)), d.theme.plain}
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
