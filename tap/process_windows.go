package tap

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/windows"
)

// process is the running engine. It and all that it starts are in a job, which
// Windows ends when this process goes, even by TerminateProcess.
type process struct {
	pid           int
	stdin, stdout endpoint
	stderr        endpoint // nil if it shares the pipe of stdout
	handle        windows.Handle
	job           windows.Handle // 0 if there is none
}

// startEngine gives the engine one pipe for stdout and stderr if they are to be merged.
func startEngine(path string, argv []string, merged, onTerminal bool) (*process, error) {
	if onTerminal {
		return nil, errors.New("the fix pty is not for Windows")
	}
	program, line, err := commandLine(path, argv)
	if err != nil {
		return nil, err
	}
	in, errIn := pipe()
	out, errOut := pipe()
	p := &process{stdin: newPipeEnd(in[1]), stdout: newPipeEnd(out[0])}
	theirs, errDiagnostics := []windows.Handle{in[0], out[1]}, error(nil)
	if !merged {
		var diagnostics [2]windows.Handle
		diagnostics, errDiagnostics = pipe()
		p.stderr, theirs = newPipeEnd(diagnostics[0]), append(theirs, diagnostics[1])
	}
	if err := errors.Join(errIn, errOut, errDiagnostics); err != nil {
		return nil, err
	}
	for _, h := range theirs {
		defer func() { _ = windows.CloseHandle(h) }()
		if err := windows.SetHandleInformation(h, windows.HANDLE_FLAG_INHERIT, windows.HANDLE_FLAG_INHERIT); err != nil {
			return nil, err
		}
	}
	p.job = newJob()
	if err = p.create(program, line, theirs); err != nil && p.job != 0 {
		// A GUI's own job may forbid another inside it, and an engine without a job is better than none.
		_ = windows.CloseHandle(p.job)
		p.job = 0
		err = p.create(program, line, theirs)
	}
	if errors.Is(err, windows.ERROR_BAD_EXE_FORMAT) || errors.Is(err, windows.ERROR_EXE_MACHINE_TYPE_MISMATCH) {
		return nil, errors.New("it is not a program for this Windows; if it is a script, put its interpreter before it")
	} else if err != nil {
		return nil, err
	}
	return p, nil
}

// newJob returns a job that ends with its only handle, or 0. It lets no process
// break away, since some launchers would then do so without being asked.
func newJob() windows.Handle {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		_ = windows.CloseHandle(job)
		return 0
	}
	return job
}

// create starts the engine inside the job, which os.StartProcess cannot do: an
// engine that joined later could have started a helper first. The streams are
// stdin, stdout and perhaps stderr, and the engine inherits no other handle.
func (p *process) create(program, line string, streams []windows.Handle) error {
	program16, errProgram := windows.UTF16PtrFromString(program)
	line16, errLine := windows.UTF16PtrFromString(line)
	attributes, err := windows.NewProcThreadAttributeList(2)
	if err := errors.Join(errProgram, errLine, err); err != nil {
		return err
	}
	defer attributes.Delete()
	const (
		jobList    = 0x2000D // PROC_THREAD_ATTRIBUTE_JOB_LIST
		handleSize = unsafe.Sizeof(p.job)
	)
	err = attributes.Update(windows.PROC_THREAD_ATTRIBUTE_HANDLE_LIST, unsafe.Pointer(&streams[0]), uintptr(len(streams))*handleSize)
	if err == nil && p.job != 0 {
		err = attributes.Update(jobList, unsafe.Pointer(&p.job), handleSize)
	}
	if err != nil {
		return err
	}
	startup := windows.StartupInfoEx{ProcThreadAttributeList: attributes.List()}
	startup.Cb, startup.Flags = uint32(unsafe.Sizeof(startup)), windows.STARTF_USESTDHANDLES
	startup.StdInput, startup.StdOutput, startup.StdErr = streams[0], streams[1], streams[len(streams)-1]
	var info windows.ProcessInformation
	err = windows.CreateProcess(program16, line16, nil, nil, true, windows.EXTENDED_STARTUPINFO_PRESENT|consoleFlag(), nil, nil, &startup.StartupInfo, &info)
	if err != nil {
		return err
	}
	p.pid, p.handle = int(info.ProcessId), info.Process
	_ = windows.CloseHandle(info.Thread)
	return nil
}

// consoleFlag shares this process's console, so that Ctrl-C reaches the engine.
// Where there is none, as under WinBoard, the engine gets one without a window:
// were it detached too, each program that it starts would open a window.
func consoleFlag() uint32 {
	if page, _ := windows.GetConsoleCP(); page != 0 {
		return 0
	}
	return windows.CREATE_NO_WINDOW
}

func (p *process) killGroup() {
	const code = 1 // what taskkill leaves
	if p.job == 0 || windows.TerminateJobObject(p.job, code) != nil {
		_ = windows.TerminateProcess(p.handle, code)
	}
}

// interrupt does nothing: engines for Windows are written for GUIs that send no signals.
func (*process) interrupt() {}

func (p *process) wait() status {
	code := uint32(1)
	if _, err := windows.WaitForSingleObject(p.handle, windows.INFINITE); err == nil {
		_ = windows.GetExitCodeProcess(p.handle, &code)
	}
	return status(code)
}

// hurryThread does nothing, since Windows itself favours a thread that wakes from a pipe.
func hurryThread() {}
