package views

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/wbtap/wbtap/rules"
)

// traffic is the list of lines and the selection in it. There is no table of
// rows: the neighbours of a position are looked up, so a file may be of any size.
type traffic struct {
	sources []*source
	cursor  position // its source is nil while there is no row
	above   int      // rows above the cursor on screen
	shown   []position
	shift   int // bytes scrolled off to the left

	following, folding, interleaving bool
	filter, search                   *rules.Condition
	filterText, searchText           string
	seeking                          int // the direction of a search that waits for its scan, or 0
}

// position is an entry of a source.
type position struct {
	source *source
	n      int
}

func (p position) row() *row { return p.source.row(p.n) }

// before orders positions by time, and those of one moment by source.
func (t *traffic) before(a, b position) bool {
	if a.source == b.source {
		return a.n < b.n
	}
	order := a.row().moment.Compare(b.row().moment)
	return order < 0 || order == 0 && slices.Index(t.sources, a.source) < slices.Index(t.sources, b.source)
}

// nearest returns the position next to from in a direction, among those that
// pick gives for each source. From no position, it starts at that end.
func (t *traffic) nearest(from position, direction int, pick func(s *source, start int) int) (best position) {
	for i, s := range t.sources {
		start := from.n + direction
		switch {
		case from.source == nil && direction > 0:
			start = 0
		case from.source == nil:
			start = math.MaxInt32
		case s != from.source:
			moment := from.row().moment
			if i < slices.Index(t.sources, from.source) {
				moment = moment.Add(time.Nanosecond)
			}
			start = s.index.Find(moment) + min(direction, 0)
		}
		if n := pick(s, start); n >= 0 {
			if at := (position{s, n}); best.source == nil || t.before(at, best) == (direction > 0) {
				best = at
			}
		}
	}
	return best
}

// step returns the next row in a direction, or no position.
func (t *traffic) step(from position, direction int) position {
	return t.nearest(from, direction, func(s *source, start int) int { return s.visible(start, direction, t.folding) })
}

// settle keeps the cursor on a row as lines arrive, fold or are filtered out.
func (t *traffic) settle() {
	switch at := t.cursor; {
	case t.following:
		t.cursor, t.above = t.step(position{}, -1), math.MaxInt32
	case at.source == nil:
		t.cursor = t.step(position{}, 1)
	case at.source.seek(at.n, 1, false) != at.n:
		if next := t.step(at, 1); next.source != nil {
			t.cursor = next
		} else if previous := t.step(at, -1); previous.source != nil && !at.source.status().filtering {
			t.cursor = previous
		}
	default:
		t.reveal()
	}
}

// reveal unfolds a run in which the cursor would be hidden.
func (t *traffic) reveal() {
	if first, _ := t.cursor.source.foldAt(t.cursor.n, t.folding); first != t.cursor.n {
		t.cursor.source.unfolded[first] = true
	}
}

func (t *traffic) move(rows int) {
	t.following = false
	for direction := min(max(rows, -1), 1); rows != 0; rows -= direction {
		next := t.step(t.cursor, direction)
		if next.source == nil {
			return
		}
		t.cursor, t.above = next, t.above+direction
	}
}

// stepMove selects the next move in a direction.
func (t *traffic) stepMove(direction int) {
	if next := t.nearest(t.cursor, direction, func(s *source, start int) int { return s.seekMove(start, direction) }); next.source != nil {
		t.cursor, t.following, t.above = next, false, len(t.shown)/2
	}
}

func (t *traffic) home() { t.following, t.cursor, t.above = false, position{}, 0 }

// toggleFold folds or unfolds the run of search output that the cursor is in.
func (t *traffic) toggleFold() {
	s := t.cursor.source
	if s == nil {
		return
	}
	if first := s.runStart(t.cursor.n); first >= 0 {
		if s.unfolded[first] = !s.unfolded[first]; !s.unfolded[first] {
			t.cursor.n, _ = s.foldAt(t.cursor.n, t.folding)
		}
	}
}

// seek goes on with a search, and reports whether it is over and whether it found a line.
func (t *traffic) seek() (over, found bool) {
	direction := t.seeking
	pick := func(s *source, start int) int { return s.seek(start, direction, true) }
	scanning := slices.ContainsFunc(t.sources, func(s *source) bool { return s.status().searching })
	next := t.nearest(t.cursor, direction, pick)
	if scanning && (next.source == nil || direction < 0) {
		return false, false
	}
	if next.source == nil {
		next = t.nearest(position{}, direction, pick) // round the end
	}
	if t.seeking = 0; next.source != nil {
		t.cursor, t.following, t.above = next, false, len(t.shown)/2
		t.reveal()
	}
	return true, next.source != nil
}

// window returns the rows that fill a height around the cursor.
func (t *traffic) window(height int) []position {
	if t.shown = nil; t.cursor.source == nil || height < 1 {
		return nil
	}
	var above, below []position
	gather := func(list []position, direction, count int) []position {
		for len(list) < count {
			from := t.cursor
			if len(list) > 0 {
				from = list[len(list)-1]
			}
			next := t.step(from, direction)
			if next.source == nil {
				break
			}
			list = append(list, next)
		}
		return list
	}
	above = gather(above, -1, min(t.above, height-1))
	if !t.following {
		below = gather(below, 1, height-1-len(above))
	}
	above = gather(above, -1, height-1-len(below))
	slices.Reverse(above)
	if t.above = len(above); t.cursor.source.seek(t.cursor.n, 1, false) == t.cursor.n {
		above = append(above, t.cursor)
	}
	t.shown = append(above, below...)
	return t.shown
}

func (d *dashboard) trafficLines(width, height int) (lines []line) {
	for _, at := range d.traffic.window(height) {
		l := d.rowLine(at, width)
		if at == d.traffic.cursor {
			l = d.highlight(l, width)
		}
		lines = append(lines, l)
	}
	if lines == nil && d.traffic.filter != nil {
		return []line{{{"No line passes the filter. Esc clears it.", d.theme.faint}}}
	}
	return lines
}

func (d *dashboard) trafficTitle() string {
	t := &d.traffic
	var total sourceStatus
	var notes []string
	for _, s := range t.sources {
		status := s.status()
		total.lines, total.matching = total.lines+status.lines, total.matching+status.matching
		switch done, size := s.index.Progress(); {
		case status.err != nil:
			notes = append(notes, status.err.Error())
		case status.indexing && done < size:
			notes = append(notes, fmt.Sprintf("indexing %d%%", 100*done/size))
		case status.filtering:
			notes = append(notes, "filtering")
		}
	}
	count := fmt.Sprint(total.lines, " lines")
	if t.filter != nil {
		count = fmt.Sprintf("%d of %s where %s", total.matching, count, t.filterText)
	}
	state := "paused"
	if t.following {
		state = "following"
	}
	if d.playback != nil {
		state = d.playback.String()
	}
	return strings.Join(slices.Concat([]string{state}, notes, []string{count}), ", ")
}
