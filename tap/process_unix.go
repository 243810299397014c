//go:build unix

package tap

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// process is the running engine. It leads a process group of its own, since in
// the tap's group a signal to the group would reach it twice.
type process struct {
	pid           int
	stdin, stdout endpoint
	stderr        endpoint // nil if it shares the pipe of stdout
}

// pipe is safe without the fork lock, since nothing else starts processes meanwhile.
func pipe() (ends [2]int, err error) {
	if err = unix.Pipe(ends[:]); err == nil {
		unix.CloseOnExec(ends[0])
		unix.CloseOnExec(ends[1])
	}
	return ends, err
}

// sharesOutput reports whether the GUI gave one pipe or file for stdout and stderr.
func sharesOutput() bool {
	out, errOut := os.Stdout.Stat()
	err, errErr := os.Stderr.Stat()
	return errOut == nil && errErr == nil && os.SameFile(out, err) && out.Mode()&os.ModeCharDevice == 0
}

// startEngine gives the engine one pipe for stdout and stderr if they are to be merged.
func startEngine(path string, argv []string, merged, onTerminal bool) (*process, error) {
	in, errIn := pipe()
	output := pipe
	if onTerminal {
		output = terminal
	}
	out, errOut := output()
	p := &process{stdin: descriptor(in[1]), stdout: descriptor(out[0])}
	diagnostics, errDiagnostics := out, error(nil)
	if !merged {
		diagnostics, errDiagnostics = pipe()
		p.stderr = descriptor(diagnostics[0])
	}
	if err := errors.Join(errIn, errOut, errDiagnostics); err != nil {
		return nil, err
	}
	attributes := &syscall.ProcAttr{
		Env:   os.Environ(),
		Files: []uintptr{uintptr(in[0]), uintptr(out[1]), uintptr(diagnostics[1])},
		Sys:   groupAttributes(),
	}
	var err error
	if p.pid, err = syscall.ForkExec(path, argv, attributes); errors.Is(err, unix.ENOEXEC) && isText(path) {
		// A script without a #! line, which execvp hands to the shell.
		p.pid, err = syscall.ForkExec("/bin/sh", append([]string{"sh", path}, argv[1:]...), attributes)
	}
	if err != nil {
		return nil, err
	}
	guardGroup(p.pid)
	_, _ = unix.Close(in[0]), unix.Close(out[1])
	if p.stderr != nil {
		_ = unix.Close(diagnostics[1])
	}
	return p, nil
}

func isText(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	head := make([]byte, 128)
	n, _ := file.Read(head)
	return !slices.Contains(head[:n], 0)
}

func (p *process) killGroup() { _ = unix.Kill(-p.pid, unix.SIGKILL) }

func (p *process) interrupt() { _ = unix.Kill(-p.pid, unix.SIGINT) }

// dieOfSignal ends this process as a recorded engine ended.
func dieOfSignal(name string) {
	status{unix.WaitStatus(cmp.Or(unix.SignalNum(name), unix.SIGABRT))}.mirror()
}

// status is how the engine ended.
type status struct{ unix.WaitStatus }

func (p *process) wait() (s status) {
	for {
		if _, err := unix.Wait4(p.pid, &s.WaitStatus, 0, nil); !errors.Is(err, unix.EINTR) {
			return s
		}
	}
}

func (s status) String() string {
	if s.Signaled() {
		return "killed " + signalName(s.Signal())
	}
	return fmt.Sprint("exited ", s.ExitStatus())
}

// mirror ends this process in the same way.
func (s status) mirror() {
	if !s.Signaled() {
		os.Exit(s.ExitStatus())
	}
	// Go's runtime will not die of most signals, and exec is what resets its handlers.
	_ = unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{})
	dieOf(s.Signal())
	_ = unix.Exec("/bin/sh", []string{"sh", "-c", "kill -" + strconv.Itoa(int(s.Signal())) + " $$"}, nil)
	os.Exit(128 + int(s.Signal()))
}
