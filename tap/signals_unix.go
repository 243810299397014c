//go:build unix

package tap

import (
	"cmp"
	"os"
	"os/signal"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

var forwarded = [...]os.Signal{unix.SIGINT, unix.SIGTERM, unix.SIGHUP, unix.SIGQUIT, unix.SIGUSR1, unix.SIGUSR2}

// signals passes the tap's signals to the engine's group.
type signals struct {
	queue   chan os.Signal // emptied under mu, by whoever gets there first
	wake    chan os.Signal
	barrier chan os.Signal
	seen    atomic.Bool

	mu     sync.Mutex
	pgid   int
	record func(name string)
}

// catchSignals must be called before the engine starts. It leaves alone the
// signals that the GUI has set to be ignored, so that the engine inherits that.
func catchSignals() *signals {
	s := &signals{queue: make(chan os.Signal, 64), wake: make(chan os.Signal, 1), barrier: make(chan os.Signal, 1)}
	for _, sig := range forwarded {
		if !signal.Ignored(sig) {
			signal.Notify(s.queue, sig)
		}
	}
	return s
}

func (s *signals) forward(engine *process, record func(name string)) {
	s.pgid, s.record = engine.pid, record
	signal.Notify(s.queue, forwarded[:]...)
	signal.Notify(s.wake, forwarded[:]...)
	s.flush()
	go func() {
		for range s.wake {
			s.flush()
		}
	}()
}

// flush passes on every signal that has arrived. XBoard sends SIGINT and then a
// move; the other way round, the signal would cut short the search for the reply.
// The kernel runs the handler on the main thread before its read returns the
// move, and signal.Stop waits until the runtime has put that signal in the queue.
// Very rarely another thread takes the signal, and is slower than that.
func (s *signals) flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	signal.Notify(s.barrier, forwarded[0])
	signal.Stop(s.barrier)
	for len(s.queue) > 0 {
		if sig, ok := (<-s.queue).(syscall.Signal); ok {
			s.seen.Store(true)
			s.record(signalName(sig))
			_ = unix.Kill(-s.pgid, sig)
		}
	}
}

// beforeCommand returns what the calling thread must do before it relays what it has read.
//
// A flush allocates, so it is left out where no handler has run on this thread. But a
// thread that is just starting can take a signal too, and the runtime starts threads
// early in a session and when signals come. So at those times it is never left out.
func (s *signals) beforeCommand() func() {
	trace, begun := traceHandlers(), time.Now()
	return func() {
		if trace.mayHaveRun() || s.seen.Load() || time.Since(begun) < settleTime {
			s.flush()
		}
	}
}

// ignoreInterrupts is for a stand-in, which XBoard interrupts as it would the engine.
func ignoreInterrupts() { signal.Ignore(unix.SIGINT) }

func signalName(sig syscall.Signal) string {
	return cmp.Or(unix.SignalName(sig), strconv.Itoa(int(sig)))
}
