//go:build unix

package tap

import (
	"cmp"
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// descriptor is read and written with plain blocking system calls. Go's poller
// would cost a thread switch for each line, and making an inherited descriptor
// non-blocking changes it for the GUI too.
type descriptor int

func (d descriptor) Read(p []byte) (int, error) {
	for {
		n, err := unix.Read(int(d), p)
		if !d.retry(err, unix.POLLIN) {
			if n <= 0 {
				return 0, cmp.Or(err, io.EOF)
			}
			return n, nil
		}
	}
}

func (d descriptor) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		n, err := unix.Write(int(d), rest)
		if rest = rest[max(n, 0):]; err != nil && !d.retry(err, unix.POLLOUT) {
			return len(p) - len(rest), err
		}
	}
	return len(p), nil
}

// retry waits where the GUI has handed over a non-blocking descriptor.
func (d descriptor) retry(err error, event int16) bool {
	if errors.Is(err, unix.EAGAIN) {
		d.poll(event, -1)
		return true
	}
	return errors.Is(err, unix.EINTR)
}

func (d descriptor) poll(event int16, milliseconds int) bool {
	n, err := unix.Poll([]unix.PollFd{{Fd: int32(d), Events: event}}, milliseconds)
	return n != 0 || err != nil
}

func (d descriptor) readable() bool { return d.poll(unix.POLLIN, 0) }

// Close leaves the null device in the descriptor's place, so that no other file can take its number.
func (d descriptor) Close() error {
	null, err := unix.Open(os.DevNull, unix.O_RDWR|unix.O_CLOEXEC, 0)
	if err != nil {
		return unix.Close(int(d))
	}
	return errors.Join(unix.Dup2(null, int(d)), unix.Close(null))
}

// joined is standard output where standard error is the same pipe.
type joined struct{ descriptor }

func (j joined) Close() error {
	return errors.Join(j.descriptor.Close(), descriptor(unix.Stderr).Close())
}

func standardStreams(merged bool) (stdin, stdout, stderr endpoint) {
	if stdout = descriptor(unix.Stdout); merged {
		stdout = joined{descriptor(unix.Stdout)}
	}
	return descriptor(unix.Stdin), stdout, descriptor(unix.Stderr)
}

// impatient makes a full FIFO an error, as a full disk is, instead of a wait.
func impatient(file *os.File) io.Writer {
	c := &captureFile{file: file, fd: int(file.Fd())}
	_ = unix.SetNonblock(c.fd, true) // it makes no difference to a regular file
	return c
}

type captureFile struct {
	file *os.File // keeps fd open
	fd   int
}

func (c *captureFile) Write(p []byte) (int, error) {
	n, err := unix.Write(c.fd, p)
	if err == nil && n < len(p) {
		err = io.ErrShortWrite
	}
	return max(n, 0), err
}
