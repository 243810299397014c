package rewrite

import (
	"math"
	"strconv"
	"time"

	"github.com/wbtap/wbtap/decode"
)

// clampClocks is the fix clamp-clocks. A clock stays above 0, which many engines take for no limit.
func (*Machine) clampClocks(_ *decode.Session, e *decode.Event) string {
	if e.Go == nil && e.Level == nil && e.Kind != decode.KindTime && e.Kind != decode.KindOtim && e.Kind != decode.KindSt {
		return e.Text
	}
	return editWords(e.Text, func(previous, word string) string {
		value, err := strconv.ParseFloat(word, 64)
		if err != nil || math.IsNaN(value) {
			return word
		}
		least := 1.0
		switch previous {
		case "winc", "binc":
			least = 0
		case "time", "otim", "wtime", "btime", "movetime":
		case "st":
			if value > 0 {
				return word
			}
		default:
			if e.Level == nil && previous != "movestogo" || value >= 0 {
				return word
			}
			least = 0
		}
		// A GUI that counts without a sign goes from 0 to the top of its range.
		if value > 1<<32-1e7 && value < 1<<32 || value >= 1<<63 {
			value = 0
		}
		return strconv.Itoa(int(max(least, min(value, math.MaxInt32))))
	})
}

// takeMargin is the fix move-margin.
func (m *Machine) takeMargin(s *decode.Session, e *decode.Event) string {
	margin, _ := m.config.fix(fixMoveMargin)
	clock, unit := "wtime", time.Millisecond
	switch {
	case e.Kind == decode.KindTime:
		clock, unit = "time", 10*time.Millisecond
	case e.Kind == decode.KindSt:
		clock, unit = "st", time.Second
	case e.Go == nil:
		return e.Text
	case s.Field("side") == decode.Text("black"):
		clock = "btime"
	}
	return editWords(e.Text, func(previous, word string) string {
		value, err := strconv.ParseInt(word, 10, 64)
		if previous != clock && previous != "movetime" || err != nil || value <= 1 {
			return word
		}
		return strconv.FormatInt(max(1, value-int64((margin+unit-1)/unit)), 10)
	})
}
