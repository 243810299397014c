//go:build unix && !linux

package tap

import "syscall"

func groupAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func guardGroup(pgid int) { _ = startWatchdog(pgid) } // the game goes on without one

func hurryThread() {}

// dieOf leaves the job to the shell that mirror falls back on.
func dieOf(syscall.Signal) {}
