//go:build unix

package tap

import (
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// startWatchdog starts a shell that kills a process group when its input ends.
// This process keeps the pipe's other end open until it ends, however that comes.
// It is for systems whose kernel cannot be asked to do so; Linux builds it only to test it.
func startWatchdog(pgid int) error {
	ends, err := pipe()
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(ends[0]) }()
	// With the tap's stdout or stderr, the shell would keep the GUI from seeing them end.
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err == nil {
		defer func() { _ = null.Close() }()
		// A GUI may signal the tap's group, or each of its children; neither must take the watchdog along.
		const script = `trap '' HUP INT QUIT TERM; read line; kill -s KILL -- "-$1"`
		_, err = syscall.ForkExec("/bin/sh", []string{"sh", "-c", script, "wbtap-watchdog", strconv.Itoa(pgid)}, &syscall.ProcAttr{
			Dir: "/", Files: []uintptr{uintptr(ends[0]), null.Fd(), null.Fd()}, Sys: &syscall.SysProcAttr{Setpgid: true},
		})
	}
	if err != nil {
		_ = unix.Close(ends[1])
	}
	return err
}
