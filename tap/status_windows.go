package tap

import (
	"fmt"
	"os"

	"golang.org/x/sys/windows"
)

// status is the engine's exit code. Windows reports a crash there too.
type status uint32

var crashes = map[windows.NTStatus]string{
	windows.STATUS_ACCESS_VIOLATION:       "access violation",
	windows.STATUS_BREAKPOINT:             "breakpoint",
	windows.STATUS_CONTROL_C_EXIT:         "ended by Ctrl-C",
	windows.STATUS_DLL_INIT_FAILED:        "a DLL failed to start",
	windows.STATUS_DLL_NOT_FOUND:          "a DLL is missing",
	windows.STATUS_ENTRYPOINT_NOT_FOUND:   "a DLL is of the wrong version",
	windows.STATUS_HEAP_CORRUPTION:        "heap corruption",
	windows.STATUS_ILLEGAL_INSTRUCTION:    "illegal instruction, as in a build for a newer processor",
	windows.STATUS_INTEGER_DIVIDE_BY_ZERO: "division by zero",
	windows.STATUS_INVALID_IMAGE_FORMAT:   "a DLL is for another kind of processor",
	windows.STATUS_NO_MEMORY:              "out of memory",
	windows.STATUS_STACK_BUFFER_OVERRUN:   "abort, or a buffer overrun",
	windows.STATUS_STACK_OVERFLOW:         "stack overflow",
	0xE06D7363:                            "uncaught C++ exception",
}

// String adds the hexadecimal form of a large code, by which such codes are known.
func (s status) String() string {
	switch meaning, known := crashes[windows.NTStatus(s)]; {
	case known:
		return fmt.Sprintf("exited %d (0x%X, %s)", uint32(s), uint32(s), meaning)
	case s >= 1<<30:
		return fmt.Sprintf("exited %d (0x%X)", uint32(s), uint32(s))
	default:
		return fmt.Sprint("exited ", uint32(s))
	}
}

// mirror ends this process in the same way.
func (s status) mirror() { os.Exit(int(s)) }

// dieOfSignal ends this process as an engine that was recorded on Unix would have ended here.
func dieOfSignal(name string) {
	code, known := map[string]windows.NTStatus{
		"SIGSEGV": windows.STATUS_ACCESS_VIOLATION,
		"SIGILL":  windows.STATUS_ILLEGAL_INSTRUCTION,
		"SIGFPE":  windows.STATUS_INTEGER_DIVIDE_BY_ZERO,
		"SIGINT":  windows.STATUS_CONTROL_C_EXIT,
	}[name]
	if !known {
		code = 3 // what abort gives
	}
	status(code).mirror()
}
