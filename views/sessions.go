package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

func (d *dashboard) sessionsTitle() string {
	live := 0
	for _, s := range d.listed {
		if s.live {
			live++
		}
	}
	return fmt.Sprintf("%d live, %d ended", live, len(d.listed)-live)
}

// tagOf returns the letter that marks a session's lines when two are interleaved.
func (d *dashboard) tagOf(key sessionKey) string {
	switch {
	case key == d.partner:
		return "B"
	case key != d.chosen:
		return " "
	case d.partner != sessionKey{}:
		return "A"
	default:
		return ">"
	}
}

func (d *dashboard) sessionLines(width, height int) (lines []line) {
	th := &d.theme
	if len(d.listed) == 0 {
		return d.welcome(width)
	}
	for i, s := range d.listed {
		state := span{"ended ", th.faint}
		if s.live {
			state = span{"live  ", th.accent}
		}
		started := s.header.Format
		if !s.header.Start.IsZero() {
			started = s.header.Start.Local().Format("Jan 02 15:04:05")
		}
		l := line{
			{d.tagOf(s.key) + " ", th.bold}, state,
			{fmt.Sprintf("%-22.22s %-4s ", cmp.Or(s.engine, "?"), strings.ToUpper(string(s.protocol))), th.plain},
			d.tallySpan(s), {started + " " + s.header.ID(), th.faint},
		}
		if p := d.panes[sessionsPane]; s.key == d.chosen {
			if p.scroll = min(max(p.scroll, i+1-height), i); d.focus == sessionsPane {
				l = d.highlight(l, width)
			}
		}
		lines = append(lines, l)
	}
	return lines
}

func (d *dashboard) welcome(width int) (lines []line) {
	where := slices.Concat(d.catalog.config.Folders, d.catalog.config.Files)
	for _, text := range []string{
		"", "No sessions yet. One appears here as soon as a GUI starts its engine through wbtap:", "",
		`    xboard -fcp "wbtap --multivar 3 fairymax"`, "",
		"In another GUI, put wbtap in front of the engine's command. Without a GUI, run:", "",
		"    wbtap demo", "", "Watching " + strings.Join(where, ", "),
	} {
		lines = append(lines, d.wrap(span{text: " "}, text, d.theme.plain, width)...)
	}
	return lines
}

// opponent returns the other engine of the chosen one's game: the session that
// ran at the same time and began closest to it, under the same GUI if there is one.
func (d *dashboard) opponent() (best sessionKey) {
	own := d.summaryOf(d.chosen)
	least := time.Duration(-1)
	for _, s := range d.listed {
		overlaps := (s.live || !s.written.Before(own.header.Start)) && (own.live || !own.written.Before(s.header.Start))
		distance := s.header.Start.Sub(own.header.Start).Abs()
		if s.header.Format != "" {
			// Such sessions have the start of their file. A game's two engines are started one after the other.
			overlaps, distance = s.key.path == own.key.path, time.Duration(s.key.number^own.key.number)
		}
		if s.header.GUIPID != own.header.GUIPID {
			distance += 1000 * time.Hour
		}
		if s.key != own.key && overlaps && (least < 0 || distance < least) {
			best, least = s.key, distance
		}
	}
	return best
}

// firstOfGame prefers the first engine of a GUI that has just started two.
func (d *dashboard) firstOfGame(newest summary) summary {
	if len(d.listed) > 1 {
		if s := d.listed[1]; s.live && s.header.GUIPID == newest.header.GUIPID {
			return s
		}
	}
	return newest
}

func (d *dashboard) moveSession(rows int) {
	if i := slices.IndexFunc(d.listed, func(s summary) bool { return s.key == d.chosen }); i >= 0 {
		d.pickSession(max(0, min(i+rows, len(d.listed)-1)))
	}
}

func (d *dashboard) pickSession(i int) {
	if i >= 0 && i < len(d.listed) {
		d.byUser = true
		d.choose(d.listed[i].key)
	}
}

func (d *dashboard) toggleInterleaving() {
	t := &d.traffic
	if t.interleaving = !t.interleaving; len(d.listed) == 0 {
		return
	}
	if d.choose(d.chosen); t.interleaving && d.partner == (sessionKey{}) {
		d.say("No other session has run at the same time; one that starts will be added.")
	}
}
