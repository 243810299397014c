//go:build unix

package logs

import (
	"os"

	"golang.org/x/sys/unix"
)

// openToAppend does not block, since a FIFO given as the log must not hold up the engine's start.
func openToAppend(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND|unix.O_NONBLOCK, 0o600)
}

func openToFollow(path string) (*os.File, error) { return os.Open(path) }
