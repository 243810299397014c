//go:build unix && !linux

package tap

import (
	"fmt"
	"syscall"

	"golang.org/x/sys/unix"
)

func groupAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// guardGroup starts a shell that kills the group when its input ends, which is when this process does.
func guardGroup(pgid int) {
	ends, err := pipe()
	if err != nil {
		return
	}
	const closed = ^uintptr(0)
	_, _ = syscall.ForkExec("/bin/sh", []string{"sh", "-c", fmt.Sprintf("read x; kill -9 -%d", pgid)},
		&syscall.ProcAttr{Files: []uintptr{uintptr(ends[0]), closed, closed}, Sys: groupAttributes()})
	_ = unix.Close(ends[0])
}

func hurryThread() {}

func dieOf(syscall.Signal) {}
