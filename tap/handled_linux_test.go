package tap

import (
	"runtime"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAHandlerLeavesItsTrace(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	trace, quiet := traceHandlers(), 0
	for range 100 {
		if _ = unix.Tgkill(unix.Getpid(), unix.Gettid(), unix.SIGURG); !trace.mayHaveRun() {
			t.Fatal("a signal went unnoticed")
		}
		if !trace.mayHaveRun() { // the runtime's own signals may come at any time
			quiet++
		}
	}
	if quiet < 50 && runtime.GOARCH == "amd64" {
		t.Errorf("only %d of 100 looks found that nothing had come", quiet)
	}
}
