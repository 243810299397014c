package control

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/wbtap/wbtap/internal/owner"
	"golang.org/x/sys/windows"
)

// A named pipe, unlike a socket's file, goes with its process, and WinBoard ends
// its engines with TerminateProcess. It also has an access list of its own.
const pipePrefix = `\\.\pipe\wbtap-`

// Path returns where this process is to listen. All users share the names of
// pipes, so a random part keeps another from taking this one first.
func Path() (string, error) {
	return fmt.Sprintf("%s%d-%016x", pipePrefix, os.Getpid(), rand.Uint64()), nil
}

// Listener is a tap's end of the pipe.
type Listener struct {
	path   string
	next   windows.Handle // the instance that the next client gets
	closed windows.Handle // an event
}

// Listen opens the pipe, for this user and on this machine alone.
func Listen(path string) (*Listener, error) {
	first, err := newInstance(path, windows.FILE_FLAG_FIRST_PIPE_INSTANCE)
	if err != nil {
		return nil, err
	}
	closed, err := windows.CreateEvent(nil, 1, 0, nil)
	if err != nil {
		return nil, errors.Join(err, windows.CloseHandle(first))
	}
	return &Listener{path: path, next: first, closed: closed}, nil
}

func newInstance(path string, flags uint32) (windows.Handle, error) {
	name, errName := windows.UTF16PtrFromString(path)
	private, errOwner := owner.Only()
	if err := errors.Join(errName, errOwner); err != nil {
		return 0, err
	}
	const buffer = 4 << 10
	h, err := windows.CreateNamedPipe(name, windows.PIPE_ACCESS_DUPLEX|windows.FILE_FLAG_OVERLAPPED|flags,
		windows.PIPE_REJECT_REMOTE_CLIENTS, windows.PIPE_UNLIMITED_INSTANCES, buffer, buffer, 0, private)
	if err != nil {
		return 0, &os.PathError{Op: "listen", Path: path, Err: err}
	}
	return h, nil
}

// Close makes [Serve] remove the pipe and return.
func (l *Listener) Close() error { return windows.SetEvent(l.closed) }

func (l *Listener) accept() (conn, error) {
	h, err := l.next, l.awaitClient()
	if err == nil {
		l.next, err = newInstance(l.path, 0)
	}
	if err != nil {
		return nil, errors.Join(err, windows.CloseHandle(h))
	}
	return os.NewFile(uintptr(h), l.path), nil
}

func (l *Listener) awaitClient() error {
	event, err := windows.CreateEvent(nil, 1, 0, nil)
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(event) }()
	connecting := &windows.Overlapped{HEvent: event}
	var pinner runtime.Pinner // Windows writes to connecting after the call has returned
	pinner.Pin(connecting)
	defer pinner.Unpin()
	switch err := windows.ConnectNamedPipe(l.next, connecting); {
	case errors.Is(err, windows.ERROR_PIPE_CONNECTED), errors.Is(err, windows.ERROR_NO_DATA):
		return nil // a client came first, and in the second case has left again
	case !errors.Is(err, windows.ERROR_IO_PENDING):
		return err
	}
	if first, err := windows.WaitForMultipleObjects([]windows.Handle{event, l.closed}, false, windows.INFINITE); err != nil || first != 0 {
		_ = windows.CancelIoEx(l.next, connecting)
	}
	return windows.GetOverlappedResult(l.next, connecting, new(uint32), true)
}

func dial(path string) (conn, error) {
	// The path comes from a capture, and the call that opens a pipe would open any file.
	if rest, ok := strings.CutPrefix(path, pipePrefix); !ok || strings.Trim(rest, "-0123456789abcdef") != "" {
		return nil, fmt.Errorf("%s is not the pipe of a tap on Windows", path)
	}
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	// Anonymous, so that whoever listens there cannot act as this user.
	const flags = windows.FILE_FLAG_OVERLAPPED | windows.SECURITY_SQOS_PRESENT | windows.SECURITY_ANONYMOUS
	for deadline := time.Now().Add(timeLimit); ; time.Sleep(5 * time.Millisecond) {
		h, err := windows.CreateFile(name, windows.GENERIC_READ|windows.GENERIC_WRITE, 0, nil, windows.OPEN_EXISTING, flags, 0)
		if err == nil {
			return os.NewFile(uintptr(h), path), nil
		}
		if !errors.Is(err, windows.ERROR_PIPE_BUSY) || time.Now().After(deadline) {
			return nil, &os.PathError{Op: "dial", Path: path, Err: err}
		}
	}
}
