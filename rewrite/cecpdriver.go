package rewrite

import (
	"fmt"
	"slices"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/board"
)

const (
	// nudgeWait is how long a pong may take before the ping is repeated. An engine
	// that polls its input but reads it through a buffer, as Phalanx does, leaves
	// commands unread that came in one piece with analyze, until more arrives.
	nudgeWait = 50 * time.Millisecond
	// quietWait stands in for ping with an engine that has none.
	quietWait = 30 * time.Millisecond
)

// cecpDriver runs passes in analysis mode. It moves and pings outside that mode,
// which is the only way that the protocol grants and that all engines agree on.
type cecpDriver struct {
	m         *Machine
	x         *emulation
	played    bool // a candidate is on the engine's board
	searching bool // exclude has sent its analyze
	bookOff   bool
	excluded  []string // the commands that have narrowed the engine's search
}

func (d *cecpDriver) send(commands ...string) { d.m.sendEngine(string(d.x.strategy), commands...) }

// sync adds steps that wait until the engine has done all that it was told.
func (d *cecpDriver) sync() {
	m := d.m
	if m.engine.Feature("ping") != "1" {
		m.await(func() bool { return false }, quietWait, func() {})
		return
	}
	ping := func() { m.raiseFence(string(d.x.strategy)) }
	answered := func() bool { return !m.owed.fenced() }
	m.then(ping)
	m.await(answered, nudgeWait, ping)
	m.await(answered, replyLimit, func() { d.x.silent("the engine did not answer ping") })
}

func (d *cecpDriver) start(p *pass) {
	m, x := d.m, d.x
	if !x.muted {
		// The replies to the GUI's own commands come first, and may change the position.
		if mode := m.engine.Mode(); mode != decode.ModeForce && mode != decode.ModeAnalyzing {
			d.send("force")
		}
		d.sync()
	}
	m.then(func() {
		if x.failure != nil || x.analysis.revision != m.gui.Revision() {
			x.pass = nil
			return
		}
		if x.muted = true; x.strategy == Exclude {
			d.narrow(p)
		} else {
			d.play(p)
		}
		m.then(func() { p.running, p.begun = true, m.now })
	})
}

// narrow changes the exclusions within the analysis, since analyze clears them in some engines.
func (d *cecpDriver) narrow(p *pass) {
	if !d.searching {
		d.searching = true
		d.send("analyze")
	}
	x := decode.Excluded{Rest: p.excluded.Rest}
	for _, text := range p.excluded.Moves {
		if p.position != nil {
			if move, legal := p.position.Parse(text); legal {
				text = d.moveText(&p.position.Position, move)
			}
		}
		x.Moves = append(x.Moves, text)
	}
	commands := exclusionCommands(x)
	if n := len(d.excluded); n >= len(commands) || !slices.Equal(d.excluded, commands[:n]) {
		d.send("include all")
		d.excluded = nil
	}
	d.send(commands[len(d.excluded):]...)
	d.excluded = commands
	d.sync()
}

func (d *cecpDriver) play(p *pass) {
	d.stop()
	d.useBook(!d.x.inBook)
	if d.played = p.after != nil; d.played {
		d.sendMove(&p.position.Before().Position, *p.after)
	}
	d.sync()
	d.m.then(func() {
		if d.x.failure == nil {
			d.send("analyze")
		}
	})
}

func (d *cecpDriver) useBook(use bool) {
	if d.bookOff == use {
		d.bookOff = !use
		d.send(d.m.quirks().BookToggle)
	}
}

func (d *cecpDriver) moveText(at *board.Position, move board.Move) string {
	san := func(f decode.Feature) bool {
		return f.Name == "san" && f.Value == "1" && f.Reply != decode.KindRejected
	}
	if slices.ContainsFunc(d.m.engine.Features(), san) {
		return at.SAN(move)
	}
	return at.CECP(move)
}

func (d *cecpDriver) sendMove(at *board.Position, move board.Move) {
	d.sendMoveText(d.moveText(at, move))
}

func (d *cecpDriver) sendMoveText(text string) {
	if d.m.engine.Feature("usermove") == "1" {
		text = "usermove " + text
	}
	d.send(text)
}

// stop leaves analysis and takes back the candidate.
func (d *cecpDriver) stop() {
	if d.m.engine.Mode() == decode.ModeAnalyzing {
		if x := d.m.engine.Excluded(); x.Rest || len(x.Moves) > 0 {
			d.send("include all")
		}
		if !d.m.quirks().StaysInAnalysis {
			d.send("exit", "force") // the protocol does not say who plays after exit
		}
	}
	if d.played && !d.x.damaged {
		d.send("undo")
	}
	d.played, d.searching, d.excluded = false, false, nil
}

func (d *cecpDriver) leave() {
	m, x := d.m, d.x
	d.stop()
	d.useBook(true)
	// An engine that has missed one pong is not waited for again; the fence still hides its lines.
	if !m.owed.fenced() || x.failure == nil {
		d.sync()
	} else {
		m.raiseFence(string(x.strategy))
	}
	m.then(func() {
		if x.damaged {
			x.damaged = false
			d.rebuild()
			d.sync()
		}
		m.then(func() { x.muted, x.inBook = false, false })
	})
}

// rebuild sets up the GUI's game from its start, for an engine whose position is in doubt.
func (d *cecpDriver) rebuild() {
	m := d.m
	game := m.gui.Game()
	if m.engine.Feature("setboard") == "1" {
		d.send("setboard " + game.Start)
	} else {
		if d.send("new"); game.Variant != "normal" {
			d.send("variant " + game.Variant)
		}
		if d.send("force"); m.gui.Clocks().Depth > 0 {
			d.send(fmt.Sprint("sd ", m.gui.Clocks().Depth))
		}
		if game.Start != board.StartFEN {
			d.edit(game.Start)
		}
	}
	for _, move := range game.Moves {
		d.sendMoveText(move)
	}
}

// edit sets up a position after new, in the protocol's own idiom.
func (d *cecpDriver) edit(fen string) {
	p, _ := board.ParseFEN(fen, false) // probe runs only in positions that parse
	if p.Turn == board.Black {
		d.sendMoveText("a2a3")
	}
	d.send("edit", "#")
	for color, last := range [...]string{board.White: "c", board.Black: "."} {
		for square := range board.Square(64) {
			if kind, owner := p.At(square); kind != 0 && owner == board.Color(color) {
				d.send(string(kind.Letter()) + square.String())
			}
		}
		d.send(last)
	}
}

func (d *cecpDriver) resume() {
	d.m.relay(decode.Engine, "analyze", string(d.x.strategy))
	d.m.repeatExclusions()
}
