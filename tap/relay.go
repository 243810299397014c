package tap

import (
	"fmt"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/logs"
	"github.com/wbtap/wbtap/rewrite"
)

// relay is the state that the threads share. Nothing that can block on the GUI
// or the engine is done while mu is held.
type relay struct {
	start                           time.Time
	fromGUI, fromEngine, fromStderr lane
	lastSignal                      atomic.Int64 // as time since start; 0 if none

	mu      sync.Mutex
	capture *logs.Writer     // nil if the session is not recorded
	machine *rewrite.Machine // nil while nothing is rewritten
	timer   *time.Timer
	wakeAt  time.Duration // when timer fires; 0 if it is idle
}

// lane carries what one side says.
type lane struct {
	from    decode.Side
	in      endpoint
	out     outbox
	midLine bool // under relay.mu

	turns atomic.Int64 // odd while the pump is reading
	bytes atomic.Int64
	done  chan struct{}
}

// endpoint is one end of a pipe, or a standard stream. Its calls block.
type endpoint interface {
	io.ReadWriteCloser
	// readable reports whether a read would return at once.
	readable() bool
}

func (r *relay) connect(engine *process) {
	stdin, stdout, stderr := standardStreams(engine.stderr == nil)
	r.fromGUI.connect(decode.GUI, stdin, engine.stdin)
	r.fromEngine.connect(decode.Engine, engine.stdout, stdout)
	r.fromStderr.connect(decode.Stderr, engine.stderr, stderr)
	if engine.stderr == nil {
		close(r.fromStderr.done)
	}
}

func (l *lane) connect(from decode.Side, in, out endpoint) {
	l.from, l.in, l.out.to, l.done = from, in, out, make(chan struct{})
}

func (r *relay) lane(from decode.Side) *lane {
	if from == decode.GUI {
		return &r.fromGUI
	}
	return &r.fromEngine
}

// pump relays one lane until its source ends or its destination is gone.
func (r *relay) pump(l *lane, beforeRelay func()) {
	runtime.LockOSThread()
	hurryThread()
	defer close(l.done)
	buffer := make([]byte, 64<<10)
	for {
		l.turns.Add(1)
		n, _ := l.in.Read(buffer)
		l.turns.Add(1)
		l.bytes.Add(int64(n))
		if beforeRelay != nil {
			beforeRelay()
		}
		r.take(l, buffer[:n])
		if err := l.out.flush(); err != nil || n == 0 {
			// The writer now gets EPIPE, as it would without the tap.
			_ = l.in.Close()
			return
		}
	}
}

// take records a chunk, which is empty at the end of input, and queues what is to be written.
func (r *relay) take(l *lane, data []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.machine != nil && l.from != decode.Stderr {
		ok := r.run(l, func(now time.Duration) []rewrite.Effect {
			if len(data) == 0 {
				return r.machine.End(now, l.from)
			}
			return r.machine.Input(now, l.from, string(data))
		})
		if ok {
			return
		}
	}
	if now := time.Since(r.start); len(data) == 0 {
		r.write(now, rewrite.Effect{Action: rewrite.Close, Side: l.from})
		r.save()
		l.out.finish()
	} else {
		if r.capture != nil {
			r.capture.Add(now, logs.Route{From: l.from}, data)
		}
		r.save()
		l.out.add(data)
		l.midLine = data[len(data)-1] != '\n'
	}
}

// needMachine gives a plain tap a machine that changes nothing but what the operator asks for.
func (r *relay) needMachine() {
	if r.machine != nil {
		return
	}
	r.machine = rewrite.New(rewrite.Config{})
	for _, l := range [...]*lane{&r.fromGUI, &r.fromEngine} {
		if l.midLine {
			r.machine.Join(l.from)
		}
	}
}

// run carries out one step of the machine, with mu held. The caller flushes its
// own lane, if it has one. A panic ends rewriting, not the game.
func (r *relay) run(own *lane, step func(now time.Duration) []rewrite.Effect) (ok bool) {
	now := time.Since(r.start)
	defer func() {
		if cause := recover(); cause != nil {
			r.machine = nil
			r.write(now, rewrite.Effect{Action: rewrite.Record, Data: fmt.Sprint("note rewriting has failed and is off: ", cause)})
			r.save()
		}
	}()
	effects := step(now)
	for _, e := range effects {
		r.write(now, e)
	}
	r.save()
	for _, l := range [...]*lane{&r.fromGUI, &r.fromEngine} {
		if l.queue(effects) && l != own {
			l.out.flushSoon()
		}
	}
	if at, wanted := r.machine.Wake(); wanted && (r.wakeAt == 0 || at < r.wakeAt) {
		if r.wakeAt = max(at, 1); r.timer == nil {
			r.timer = time.AfterFunc(at-now, r.tick)
		} else {
			r.timer.Reset(at - now)
		}
	}
	return true
}

// queue adds the lane's share of the effects to its outbox in one piece, so that
// lines which were written together stay together. It reports whether there was any.
func (l *lane) queue(effects []rewrite.Effect) bool {
	var data []byte
	closes := false
	for _, e := range effects {
		if e.Action == rewrite.Forward && e.Side == l.from || e.Action == rewrite.Send && e.Side == l.from.Peer() {
			data = append(data, e.Data...)
		}
		closes = closes || e.Action == rewrite.Close && e.Side == l.from
	}
	if l.out.add(data); closes {
		l.out.finish()
	}
	return closes || len(data) > 0
}

func (r *relay) tick() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.wakeAt = 0; r.machine != nil {
		r.run(nil, r.machine.Tick)
	}
}

// write adds an effect to the capture.
func (r *relay) write(now time.Duration, e rewrite.Effect) {
	switch {
	case r.capture == nil:
	case e.Action == rewrite.Record:
		r.capture.Event(now, e.Data)
	case e.Action == rewrite.Close:
		r.capture.Event(now, "eof "+string(e.Side))
	case e.Action == rewrite.Send:
		r.capture.Add(now, logs.Route{From: decode.Tap, To: e.Side, Cause: e.Cause}, []byte(e.Data))
	default:
		r.capture.Add(now, logs.Route{From: e.Side, Dropped: e.Action == rewrite.Drop, Cause: e.Cause}, []byte(e.Data))
	}
}

func (r *relay) save() {
	if r.capture != nil {
		_ = r.capture.Flush() // a full disk ends the capture, not the game
	}
}

// event records something that happened to the process.
func (r *relay) event(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.write(time.Since(r.start), rewrite.Effect{Action: rewrite.Record, Data: text})
	r.save()
}

func (r *relay) signalled(name string) {
	r.lastSignal.Store(int64(time.Since(r.start)))
	r.event("signal " + name)
}
