//go:build unix

package logs

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// lock marks f as live, and reports false if another tap has. The mark dies
// with the process. Where the file system has no locks, no file is in use.
func lock(f *os.File) bool {
	err := unix.FcntlFlock(f.Fd(), unix.F_SETLK, &unix.Flock_t{Type: unix.F_WRLCK})
	return !errors.Is(err, unix.EAGAIN) && !errors.Is(err, unix.EACCES)
}

// isLive reports whether another process is writing the capture.
func isLive(f *os.File) bool {
	probe := unix.Flock_t{Type: unix.F_RDLCK}
	return unix.FcntlFlock(f.Fd(), unix.F_GETLK, &probe) == nil && probe.Type != unix.F_UNLCK
}
