package rewrite

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/wbtap/wbtap/decode"
)

// uciDriver runs each pass as a go depth.
type uciDriver struct {
	m      *Machine
	x      *emulation
	played bool // the engine's position has a candidate on it
}

func (d *uciDriver) send(command string) { d.m.sendEngine(string(d.x.strategy), command) }

func (d *uciDriver) guiPosition() string {
	return strings.TrimSpace(cmp.Or(d.m.steering.lastPosition, "position startpos"))
}

func (d *uciDriver) stop() {
	if m := d.m; m.engine.Awaits(decode.KindGo) && !m.owed.lateBestMove {
		m.stopSearch(string(d.x.strategy), func() { d.x.silent("the engine did not answer stop") })
	}
}

func (d *uciDriver) start(p *pass) {
	m, x := d.m, d.x
	x.muted = true
	d.stop()
	m.then(func() {
		if x.failure != nil {
			return
		}
		root, position := x.analysis.root, d.guiPosition()
		if d.played = p.after != nil; d.played {
			if !strings.Contains(position, "moves") {
				position += " moves"
			}
			position += " " + root.UCI(*p.after)
		}
		search := fmt.Sprint("go depth ", p.depth)
		if p.excluded.Rest || len(p.excluded.Moves) > 0 {
			search += " searchmoves"
			for _, move := range x.analysis.moves {
				if text := root.UCI(move); !m.isExcluded(p.excluded, text) {
					search += " " + text
				}
			}
		}
		d.send(position)
		d.send(search)
		m.owed.bestMove, p.running, p.begun = true, true, m.now
	})
}

func (d *uciDriver) leave() {
	d.stop()
	d.m.then(func() {
		if d.played {
			d.send(d.guiPosition())
		}
		d.played, d.x.muted = false, false
	})
}

func (d *uciDriver) resume() { d.m.resumeGo(string(d.x.strategy)) }
