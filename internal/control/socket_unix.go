//go:build unix

package control

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
)

// Path returns where this process is to listen: in a folder that only its owner can enter.
func Path() (string, error) {
	base := os.Getenv("XDG_RUNTIME_DIR")
	if info, err := os.Stat(base); err != nil || !info.IsDir() {
		base = os.TempDir()
	}
	const longest = 70 // a socket's whole path must fit in about 100 bytes
	if len(base) > longest {
		base = "/tmp"
	}
	dir, err := filepath.Abs(filepath.Join(base, fmt.Sprint("wbtap-", os.Getuid())))
	if err != nil {
		return "", err
	}
	_ = os.Mkdir(dir, 0o700) // it may exist, which is checked next
	info, err := os.Lstat(dir)
	if err != nil {
		return "", err
	}
	if !info.IsDir() || !isPrivate(info) {
		return "", fmt.Errorf("%s is not a folder of this user alone", dir)
	}
	return filepath.Join(dir, strconv.Itoa(os.Getpid())), nil
}

// Listener is a tap's end of the socket.
type Listener struct{ socket net.Listener }

// Listen opens the socket, and clears away those of taps that were killed.
func Listen(path string) (*Listener, error) {
	_ = os.Remove(path)
	listener, err := net.Listen("unix", path)
	if err != nil {
		return nil, err
	}
	_ = os.Chmod(path, 0o600) // the folder is what keeps others out
	go func() {
		entries, _ := os.ReadDir(filepath.Dir(path))
		for _, entry := range entries {
			if pid, err := strconv.Atoi(entry.Name()); err == nil && isGone(pid) {
				_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
			}
		}
	}()
	return &Listener{listener}, nil
}

// Close removes the socket.
func (l *Listener) Close() error { return l.socket.Close() }

func (l *Listener) accept() (conn, error) { return l.socket.Accept() }

func dial(path string) (conn, error) { return net.DialTimeout("unix", path, timeLimit) }

func isPrivate(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Getuid() && info.Mode().Perm() == 0o700
}

func isGone(pid int) bool { return pid > 0 && errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }
