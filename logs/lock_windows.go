package logs

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

const openFlags = 0

// Locks on Windows keep readers out, so the locked byte lies far beyond any content.
func farRegion() *windows.Overlapped { return &windows.Overlapped{OffsetHigh: 1 << 30} }

// lock marks f as live, and reports false if another tap has.
func lock(f *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	return !errors.Is(windows.LockFileEx(windows.Handle(f.Fd()), flags, 0, 1, 0, farRegion()), windows.ERROR_LOCK_VIOLATION)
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
