package logs

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// Locks on Windows keep readers out, so the locked byte lies far beyond any content.
func farRegion() *windows.Overlapped { return &windows.Overlapped{OffsetHigh: 1 << 30} }

// lock marks f as live, and reports false if another tap has. Where the file
// system has no locks, no file is in use.
func lock(f *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	// Windows cannot test a lock without taking it, so a reader in isLive may be in the way for a moment.
	for range 100 {
		if err := windows.LockFileEx(windows.Handle(f.Fd()), flags, 0, 1, 0, farRegion()); !errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
			return true
		}
		if isLive(f) {
			break
		}
		time.Sleep(time.Millisecond)
	}
	return false
}

// isLive reports whether another process is writing the capture.
func isLive(f *os.File) bool {
	handle := windows.Handle(f.Fd())
	err := windows.LockFileEx(handle, windows.LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, farRegion())
	if err == nil {
		_ = windows.UnlockFileEx(handle, 0, 1, 0, farRegion())
	}
	return errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}
