package tap

import "time"

const (
	// grace lets the engine's helpers, such as a tee in its script, write their last lines.
	grace = 50 * time.Millisecond
	// A process that has left the group may hold a pipe open and write for ever.
	// No pipe holds more than drainBytes, so anything beyond is not the engine's.
	drainBytes = 1 << 20
	drainTime  = 10 * grace
)

// drain delivers what the engine wrote before it ended, however slowly the GUI
// reads, and ends the rest of its process group.
func (r *relay) drain(engine *process) {
	lanes := [...]*lane{&r.fromEngine, &r.fromStderr}
	ended := time.Now()
	for _, l := range lanes {
		select {
		case <-l.done:
		case <-time.After(grace - time.Since(ended)):
		}
	}
	engine.killGroup()
	for _, l := range lanes {
		if r.awaitEnd(l, ended) {
			continue
		}
		// The end of input never came, so say it for the pipe: that releases held lines.
		r.take(l, nil)
		flushed := make(chan struct{})
		go func() { _ = l.out.flush(); close(flushed) }()
		select {
		case <-flushed:
		case <-time.After(drainTime):
		}
	}
}

// awaitEnd reports true when the lane's pump is done, and false once there is no point in waiting.
func (r *relay) awaitEnd(l *lane, ended time.Time) bool {
	limit := l.bytes.Load() + drainBytes
	for stuck := 0; l.bytes.Load() < limit; {
		turns := l.turns.Load()
		select {
		case <-l.done:
			return true
		case <-time.After(grace):
		}
		if stuck++; turns != l.turns.Load() {
			stuck = 0
		}
		signal := time.Duration(r.lastSignal.Load())
		switch reading := l.turns.Load()%2 == 1; {
		case reading && !l.in.readable() && (stuck > 0 || time.Since(ended) > drainTime):
			return false
		case !reading && time.Duration(stuck)*grace >= drainTime && signal > 0 && signal > ended.Sub(r.start)-time.Second:
			return false // the GUI has signalled and stopped reading: it is waiting for us to end
		}
	}
	return false
}
