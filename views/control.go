package views

import (
	"errors"
	"fmt"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/control"
	"github.com/wbtap/wbtap/internal/describe"
)

// order is a request on its way to a tap.
type order struct {
	socket  string
	request control.Request
	done    string // what to say when it has been carried out
}

// deliverOrders makes the calls in the order of the keys, away from the event loop.
func (d *dashboard) deliverOrders() {
	for {
		select {
		case <-d.ctx.Done():
			return
		case o := <-d.orders:
			if err := control.Call(o.socket, o.request); err != nil {
				d.complain(err)
			} else {
				d.say(o.done)
			}
			d.changed()
		}
	}
}

// target returns the live session that the selected line belongs to, or complains.
func (d *dashboard) target() *summary {
	key := d.chosen
	if d.stateOf.source != nil {
		key = d.stateOf.source.key
	}
	if s := d.summaryOf(key); s != nil && s.live && s.header.Format == "" {
		return s
	}
	d.complain(errors.New("only a live session of a tap can be controlled"))
	return nil
}

func (d *dashboard) order(s *summary, request control.Request, done string) {
	select {
	case d.orders <- order{s.header.Control, request, done}:
	default:
		d.complain(errors.New("the tap is not answering"))
	}
}

// multiVar returns the setting that is in force now, wherever the selection is.
// One that was just asked for counts, so that quick keys add up.
func (d *dashboard) multiVar(s *summary) decode.MultiVar {
	for _, source := range d.traffic.sources {
		last, err := source.index.At(source.index.Len() - 1)
		if source.key != s.key || err != nil || last.Session.GUI().Strategy() == nil {
			continue
		}
		if a := d.asked; a.key == s.key && time.Since(a.at) < time.Second {
			return a.value
		}
		return last.Session.GUI().Strategy().MultiVar
	}
	return decode.MultiVar{Lines: 1}
}

// asked is the setting that the dashboard sent last.
type asked struct {
	key   sessionKey
	value decode.MultiVar
	at    time.Time
}

func (d *dashboard) setMultiVar(s *summary, value decode.MultiVar) {
	d.asked = asked{s.key, value, time.Now()}
	d.order(s, control.Request{MultiVar: &value}, "Set to "+describe.Setting(value))
}

func (d *dashboard) changeMultiVar(lines, window int) {
	s := d.target()
	if s == nil {
		return
	}
	value := d.multiVar(s)
	if value.Lines = max(1, value.Lines+lines); window != 0 {
		value.Window = max(0, value.Window+window)
		value.HasWindow = value.Window > 0
	}
	d.setMultiVar(s, value)
}

func (d *dashboard) askMultiVar() {
	s := d.target()
	if s == nil {
		return
	}
	d.ask(question{
		label: "multivar: ", hint: fmt.Sprintf("N, or N,WINDOW in centipawns. It is now %s.", d.multiVar(s)),
		check: func(text string) error {
			_, err := decode.ParseMultiVar(text)
			return err
		},
		accept: func(text string) {
			if value, err := decode.ParseMultiVar(text); err == nil {
				d.setMultiVar(s, value)
			}
		},
	})
}

func (d *dashboard) askLine(to decode.Side) {
	s := d.target()
	if s == nil {
		return
	}
	d.ask(question{
		label: fmt.Sprintf("to %s: ", to), hint: "The line goes into the live game of " + s.header.ID() + ". Esc sends nothing.",
		check: func(string) error { return nil },
		accept: func(text string) {
			if text != "" {
				d.order(s, control.Request{To: to, Line: text}, fmt.Sprintf("Sent to the %s: %s", to, text))
			}
		},
	})
}
