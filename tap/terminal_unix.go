//go:build unix

package tap

import (
	"errors"
	"fmt"
	"os"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// terminal is a pseudo-terminal that stands for a pipe: the C library flushes each
// line to it, and in raw mode it changes no byte. The engine's input stays a
// pipe, since a terminal has no end of input and makes some engines prompt.
func terminal() (ends [2]int, err error) {
	master, slave, err := pty.Open()
	if err != nil {
		return ends, fmt.Errorf("no pseudo-terminal for the fix pty: %w", err)
	}
	for i, file := range [...]*os.File{master, slave} {
		fd, failed := unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, 0)
		ends[i], err = fd, errors.Join(err, failed, file.Close())
	}
	if err == nil {
		_, err = term.MakeRaw(ends[1])
	}
	return ends, err
}
