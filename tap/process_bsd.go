//go:build unix && !linux

package tap

import "syscall"

func groupAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func guardGroup(pgid int) { _ = startWatchdog(pgid) } // the game goes on without one

func hurryThread() {}

// dieOf leaves the job to the shell that mirror falls back on.
func dieOf(syscall.Signal) {}

// handlerTrace knows nothing here, so each command is preceded by a look for signals.
type handlerTrace struct{}

func traceHandlers() handlerTrace { return handlerTrace{} }

func (handlerTrace) mayHaveRun() bool { return true }
