//go:build unix && !linux

package tap

import "syscall"

func groupAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// guardGroup never closes the leash, which leaves that to the end of this process.
// The game goes on without a watchdog.
func guardGroup(pgid int) { _, _ = startWatchdog(pgid) }

func hurryThread() {}

// dieOf leaves the job to the shell that mirror falls back on.
func dieOf(syscall.Signal) {}
