package views

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/describe"
)

const (
	axisWidth = 8
	// Scores beyond this many centipawns, and mates, are drawn at the edge.
	scoreLimit = 1000
)

func (d *dashboard) plotLines(width, height int) []line {
	turns := d.selected.Session.GUI().History()
	room := max(width-axisWidth, 1)
	if turns = turns[max(0, len(turns)-room):]; len(turns) == 0 {
		return []line{{{"Score and time per move appear here.", d.theme.faint}}}
	}
	var scores, times []float64
	low, high, longest := -25.0, 25.0, time.Millisecond
	for _, t := range turns {
		score := whiteScore(t)
		scores, times = append(scores, score), append(times, float64(t.Time))
		if t.HasScore {
			low, high = min(low, score), max(high, score)
		}
		longest = max(longest, t.Time)
	}
	each, last := max(1, min(3, room/len(turns))), turns[len(turns)-1]
	timeRows := max(1, (height-2)/3)
	pawns := func(centipawns float64) string { return decode.Score{Centipawns: int(centipawns)}.String() }

	lines := []line{{{fmt.Sprintf("score for White, plies %d to %d", turns[0].Ply+1, last.Ply+1), d.theme.faint}}}
	lines = append(lines, d.bars(scores, low, high, max(2, height-2-timeRows), each, pawns)...)
	lines = append(lines, line{{"time per move, last " + describe.Duration(last.Time), d.theme.faint}})
	return append(lines, d.bars(times, 0, float64(longest), timeRows, each, func(t float64) string {
		return describe.Duration(time.Duration(t))
	})...)
}

// whiteScore returns NaN for a turn without a score.
func whiteScore(t decode.Turn) float64 {
	score := float64(max(-scoreLimit, min(t.Score.Rank(), scoreLimit)))
	switch {
	case !t.HasScore:
		return math.NaN()
	case t.Black:
		return -score
	default:
		return score
	}
}

// bars draws each value as a bar from zero, which lies on the border of two rows.
func (d *dashboard) bars(values []float64, low, high float64, rows, each int, label func(float64) string) (lines []line) {
	below := 0
	if low < 0 {
		below = max(1, min(int(math.Round(float64(rows)*-low/(high-low))), rows-1))
	}
	unit := max(high/float64(rows-below), -low/float64(max(below, 1)))
	up, down := []rune(" ▁▂▃▄▅▆▇█"), []rune(" ▔▔▀▀▀▀██")
	if !d.theme.unicode {
		up, down = []rune(" __..oo##"), []rune(` ''""oo##`)
	}
	for level := rows - below - 1; level >= -below; level-- {
		axis := ""
		switch {
		case level == rows-below-1:
			axis = label(unit * float64(level+1))
		case level == -below && below > 0:
			axis = label(unit * float64(level))
		case level == 0 && below > 0:
			axis = "0"
		}
		var bar strings.Builder
		for _, v := range values {
			glyphs, filled := up, v/unit-float64(level)
			if level < 0 {
				glyphs, filled = down, -v/unit+float64(level+1)
			}
			eighths := 0
			if filled > 0 || v == 0 && level == 0 {
				eighths = max(1, int(math.Round(8*min(filled, 1))))
			}
			bar.WriteString(strings.Repeat(string(glyphs[eighths]), each))
		}
		style := d.theme.tones[describe.FromGUI]
		if level < 0 {
			style = d.theme.tones[describe.FromTap]
		}
		lines = append(lines, line{{fmt.Sprintf("%*s%s", axisWidth-1, axis, d.theme.wall), d.theme.faint}, {bar.String(), style}})
	}
	return lines
}
