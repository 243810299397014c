package tap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
)

// Finish waits for what the recording left open, ends the engine, and compares how
// it ended. If the rest of the log was not played, whole is false. It returns the engine's end.
func (r *Replay) Finish(whole bool) (status string) {
	r.flush()
	crashed := whole && r.expected != "" && !r.quit && r.expected != "exited 0"
	switch open := r.live.Requests(); {
	case r.stopped || r.quit:
	case crashed:
		r.listen(r.config.Timeout, func() bool { return false })
	case len(open) > 0 && r.live.Mode() != decode.ModeAnalyzing:
		// The recording may end here because its engine did.
		r.listen(r.config.Timeout, func() bool { return len(r.live.Requests()) == 0 })
	}
	early, recordedQuit := r.status != "" && !r.quit, r.quit
	if !r.quit && r.status == "" {
		r.queue("quit")
		r.flush()
	}
	close(r.engine.input)
	if r.listen(min(r.config.Timeout, 2*time.Second), func() bool { return false }); r.status == "" {
		r.engine.process.killGroup()
		r.listen(r.config.Timeout, func() bool { return false })
	}
	for _, e := range r.errors {
		// A GUI stops logging at quit, and so misses the replies to its last commands.
		unlogged := recordedQuit && r.expected == "" && e.line > r.replyLine
		if e.live && !unlogged && !slices.Contains(r.excused, e.text) {
			r.differ(e.line, fmt.Sprintf("the engine said %q, which is not in the recording", e.text))
		} else if !e.live && !r.stopped {
			r.differ(e.line, fmt.Sprintf("the engine did not say %q", e.text))
		}
	}
	r.compareEnd(early, crashed)
	return r.status
}

func (r *Replay) compareEnd(early, crashed bool) {
	// After quit, GUIs race the engine's own exit with signals.
	isOrderly := func(status string) bool {
		return slices.Contains([]string{"", "exited 0", "killed SIGTERM", "killed SIGKILL"}, status)
	}
	switch {
	case early && (r.stopped || r.status != r.expected), !early && r.status != r.expected && !isOrderly(r.status):
		message := fmt.Sprintf("the engine %s, where the recorded one %s", describeEnd(r.status), describeEnd(r.expected))
		if r.status == r.expected {
			message += " only at the end"
		}
		if r.stderr != "" {
			message += fmt.Sprintf("; its last words on stderr: %q", r.stderr)
		}
		r.differ(r.sentLine, message)
	case !early && (crashed || r.quit && !isOrderly(r.expected)) && r.status != r.expected:
		r.differ(r.line, "the engine went on, where the recorded one "+describeEnd(r.expected))
	}
}

func describeEnd(status string) string {
	return cmp.Or(strings.NewReplacer("exited", "exited with", "killed", "died of").Replace(status), "went on")
}
