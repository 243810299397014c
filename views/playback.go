package views

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// playback moves the selection through a log at its recorded pace.
type playback struct {
	playing bool
	speed   float64
	at      time.Duration // since the file began
	moved   time.Time     // when at was last brought up to date
	cursor  position      // where playback left the selection
}

// untimedStep is the time that a line takes in a log without times.
const untimedStep = 100 * time.Millisecond

// timeOf returns when a row is due.
func (d *dashboard) timeOf(at position) time.Duration {
	if d.summaryOf(at.source.key).header.Untimed {
		return time.Duration(at.row().line) * untimedStep
	}
	return at.row().moment.Sub(d.origin())
}

// play advances the selection to the present of the playback.
func (d *dashboard) play() {
	p, t := d.playback, &d.traffic
	if t.cursor.source == nil {
		return
	}
	now := time.Now()
	if t.cursor != p.cursor {
		p.at = d.timeOf(t.cursor) // the user has moved
	} else if p.playing {
		p.at += time.Duration(float64(now.Sub(p.moved)) * p.speed)
	}
	if p.moved = now; p.playing {
		d.seekTo(p.at)
		if t.step(t.cursor, 1).source == nil && !t.cursor.source.status().indexing {
			p.playing, p.at = false, d.timeOf(t.cursor)
		}
		d.wake.Reset(frameInterval)
	}
	p.cursor = t.cursor
}

// seekTo selects the last line that is due at a time.
func (d *dashboard) seekTo(at time.Duration) {
	t := &d.traffic
	moment := d.origin().Add(at + time.Millisecond/2)
	if d.summaryOf(d.chosen).header.Untimed {
		moment = d.origin().Add(at/untimedStep + 1) // such a log's moments are its line numbers
	}
	last := t.nearest(position{}, -1, func(s *source, _ int) int { return s.visible(s.index.Find(moment)-1, -1, t.folding) })
	if last.source == nil {
		last = t.step(position{}, 1)
	}
	if last != t.cursor {
		t.cursor, t.above, t.following = last, toTheEnd, false
	}
	d.playback.at, d.playback.cursor = max(at, 0), last
}

func (p *playback) String() string {
	state := "paused"
	if p.playing {
		state = "playing"
	}
	return fmt.Sprintf("%s at %s, speed %g", state, clock(p.at), p.speed)
}

func (d *dashboard) playbackBindings() []binding {
	p := d.playback
	speed := func(factor float64) func() { return func() { p.speed = max(1.0/16, min(p.speed*factor, 256)) } }
	return []binding{
		{"Space", "pause or play", []action{on(" ", func() { p.playing, p.moved, d.traffic.following = !p.playing, time.Now(), false })}},
		{"+ -", "play twice or half as fast", []action{on("+=", speed(2)), on("-", speed(0.5))}},
		{"] [, t", "seek ten seconds on or back; seek to a time", []action{
			on("]", func() { d.seekTo(p.at + 10*time.Second) }), on("[", func() { d.seekTo(p.at - 10*time.Second) }), on("t", d.askTime),
		}},
	}
}

// parseTime reads seconds, M:SS or H:MM:SS.
func parseTime(text string) (at time.Duration, err error) {
	for part := range strings.SplitSeq(strings.TrimSpace(text), ":") {
		seconds, err := strconv.ParseFloat(part, 64)
		if err != nil || !(seconds >= 0 && seconds < 1e6) || at > 1000*time.Hour {
			return 0, errors.New("want seconds, or M:SS")
		}
		at = at*60 + time.Duration(seconds*float64(time.Second))
	}
	return at, nil
}

func (d *dashboard) askTime() {
	d.ask(question{
		label: "seek to: ", hint: "Seconds, or M:SS.",
		check: func(text string) error {
			_, err := parseTime(text)
			return err
		},
		accept: func(text string) {
			if at, err := parseTime(text); err == nil {
				d.seekTo(at)
			}
		},
	})
}
