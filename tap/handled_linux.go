package tap

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// handlerTrace tells whether a signal handler has run on one thread, without the
// allocation that asking the runtime takes. The kernel builds a handler's frame
// at the top of the thread's signal stack, which is kept zero in between.
type handlerTrace struct{ top *[traceSize]byte }

const traceSize = 256

// traceHandlers is for the calling thread, which must be locked. It tries the
// method on a signal that the runtime ignores, and does without if that leaves no trace.
func traceHandlers() handlerTrace {
	var stack struct {
		base  unsafe.Pointer
		flags int32
		size  uintptr
	}
	if _, _, errno := unix.RawSyscall(unix.SYS_SIGALTSTACK, 0, uintptr(unsafe.Pointer(&stack)), 0); errno != 0 || stack.flags != 0 || stack.size < traceSize {
		return handlerTrace{}
	}
	t := handlerTrace{(*[traceSize]byte)(unsafe.Add(stack.base, stack.size-traceSize))}
	t.mayHaveRun()
	if _ = unix.Tgkill(unix.Getpid(), unix.Gettid(), unix.SIGURG); *t.top == [traceSize]byte{} {
		return handlerTrace{}
	}
	return t
}

// mayHaveRun reports on the time since the last call. Only the traced thread may call it.
func (t handlerTrace) mayHaveRun() bool {
	if t.top == nil {
		return true
	}
	if *t.top == [traceSize]byte{} {
		return false
	}
	clear(t.top[:])
	return true
}
