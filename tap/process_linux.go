package tap

import (
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The parent-death signal covers the moment before guardGroup. It is tied to the
// thread that starts the engine, which lives as long as the process.
func groupAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: unix.SIGKILL}
}

// guardGroup has the kernel kill the group when this process ends, even by
// SIGKILL: closing one end of a spare pipe signals the owner of the other.
func guardGroup(pgid int) {
	ends, err := pipe()
	if err != nil {
		return
	}
	for _, fd := range ends {
		_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETOWN, -pgid)
		_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETSIG, int(unix.SIGKILL))
		_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETFL, unix.O_ASYNC)
	}
}

// hurryThread asks for a short time slice, so that the scheduler runs the thread
// promptly when searches keep every core busy. It takes no privilege.
func hurryThread() {
	if attr, err := unix.SchedGetAttr(0, 0); err == nil && attr.Policy == unix.SCHED_NORMAL {
		attr.Runtime = 100_000 // nanoseconds
		_ = unix.SchedSetAttr(0, attr, 0)
	}
}

// dieOf restores a signal's default action behind the runtime's back, and raises it.
func dieOf(signal syscall.Signal) {
	runtime.LockOSThread()
	var action [4]uint64 // a struct sigaction of zeros is SIG_DFL
	const setSize = 8
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(&action)), 0, setSize, 0, 0)
	_ = unix.PthreadSigmask(unix.SIG_SETMASK, &unix.Sigset_t{}, nil)
	_ = unix.Tgkill(unix.Getpid(), unix.Gettid(), signal)
}
