package views

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/describe"
)

// header says at a glance who is waiting for whom.
func (d *dashboard) header(width int) line {
	th := &d.theme
	l := line{{" wbtap ", th.accent.Reverse(true)}, {" ", th.plain}}
	if d.selected == nil {
		return l
	}
	session := d.selected.Session
	state := session.GUI()
	name := fmt.Sprintf("%.*s", max(width/5, 8), cmp.Or(state.Name(), session.ID()))
	l = append(l, span{name, th.bold}, span{"  " + string(state.Mode()) + "  ", th.plain}, span{d.waiting(), th.accent})
	return append(l, span{"  " + clockText(state.Clocks()), th.plain})
}

// waiting names the oldest open request with its age, or else the side that is expected to speak.
func (d *dashboard) waiting() string {
	session := d.selected.Session
	requests := session.GUI().Requests()
	switch {
	case session.Ended:
		return "the engine has ended"
	case len(requests) > 0:
		age := d.now() - requests[0].At
		if d.now() != d.selected.Time && d.playback == nil {
			d.wake.Reset(min(max(age/10, 100*time.Millisecond), time.Second))
		}
		return fmt.Sprintf("GUI waits %s for: %.16s", describe.Duration(age), requests[0].Text)
	case session.GUI().Mode() == decode.ModeAnalyzing:
		return "nobody waits"
	default:
		return "engine waits for the GUI"
	}
}

func clockText(c decode.Clocks) string {
	var parts []string
	if c.HasWhite {
		parts = append(parts, "W "+clock(c.White))
	}
	if c.HasBlack {
		parts = append(parts, "B "+clock(c.Black))
	}
	return strings.Join(parts, " ")
}

func clock(d time.Duration) string {
	if d < 0 {
		return "-" + clock(-d)
	}
	tenths := d.Milliseconds() / 100
	return fmt.Sprintf("%d:%02d.%d", tenths/600, tenths/10%60, tenths%10)
}
