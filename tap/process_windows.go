package tap

import (
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// process is the running engine.
type process struct {
	pid           int
	stdin, stdout endpoint
	stderr        endpoint
	handle        *os.Process
}

type file struct{ *os.File }

func (file) readable() bool { return false }

func standardStreams(bool) (stdin, stdout, stderr endpoint) {
	return file{os.Stdin}, file{os.Stdout}, file{os.Stderr}
}

func impatient(f *os.File) io.Writer { return f }

func hurryThread() {}

// joinJob puts this process, and so all that it starts, in a job that dies with it.
func joinJob() error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return errors.Join(err, windows.AssignProcessToJobObject(job, windows.CurrentProcess()))
}

func startEngine(path string, argv []string, _, onTerminal bool) (*process, error) {
	if onTerminal {
		return nil, errors.New("the fix pty is not for Windows")
	}
	_ = joinJob() // a GUI's own job may forbid it, and then ends the engine itself
	inRead, inWrite, errIn := os.Pipe()
	outRead, outWrite, errOut := os.Pipe()
	errRead, errWrite, errErr := os.Pipe()
	if err := errors.Join(errIn, errOut, errErr); err != nil {
		return nil, err
	}
	handle, err := os.StartProcess(path, argv, &os.ProcAttr{
		Files: []*os.File{inRead, outWrite, errWrite},
		Sys:   &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW},
	})
	_, _, _ = inRead.Close(), outWrite.Close(), errWrite.Close()
	if err != nil {
		return nil, err
	}
	return &process{pid: handle.Pid, stdin: file{inWrite}, stdout: file{outRead}, stderr: file{errRead}, handle: handle}, nil
}

// killGroup leaves the engine's descendants to the job, which ends with this process.
func (p *process) killGroup() { _ = p.handle.Kill() }

func (*process) interrupt() {}

func sharesOutput() bool { return false }

func ignoreInterrupts() {}

func dieOfSignal(string) { os.Exit(3) } // what abort gives

// status is the engine's exit code.
type status int

func (p *process) wait() status {
	state, err := p.handle.Wait()
	if err != nil {
		return 1
	}
	return status(state.ExitCode())
}

func (s status) String() string { return fmt.Sprint("exited ", int(s)) }

func (s status) mirror() { os.Exit(int(s)) }

// Windows GUIs send no signals.
type signals struct{}

func catchSignals() signals { return signals{} }

func (signals) forward(*process, func(string)) {}

func (signals) flush() {}
