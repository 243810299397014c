package main

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"testing"
	"time"
	"unsafe"

	"github.com/wbtap/wbtap/internal/testkit"
	"golang.org/x/sys/windows"
)

// startAsWinBoard starts a program without a console, and with the very same
// handle for stdout and stderr, of which os/exec would make two copies.
func startAsWinBoard(t *testing.T, program string, args ...string) *peer {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("WBTAP_DIR", dir)
	inRead, inWrite, errIn := os.Pipe()
	outRead, outWrite, errOut := os.Pipe()
	startup := &windows.StartupInfo{Flags: windows.STARTF_USESTDHANDLES}
	startup.Cb = uint32(unsafe.Sizeof(*startup))
	startup.StdInput, startup.StdOutput, startup.StdErr = windows.Handle(inRead.Fd()), windows.Handle(outWrite.Fd()), windows.Handle(outWrite.Fd())
	line := windows.ComposeCommandLine(append([]string{program}, args...))
	var info windows.ProcessInformation
	if err := errors.Join(errIn, errOut,
		windows.SetHandleInformation(windows.Handle(inWrite.Fd()), windows.HANDLE_FLAG_INHERIT, 0),
		windows.SetHandleInformation(windows.Handle(outRead.Fd()), windows.HANDLE_FLAG_INHERIT, 0),
		windows.CreateProcess(nil, windows.StringToUTF16Ptr(line), nil, nil, true, windows.DETACHED_PROCESS, nil, windows.StringToUTF16Ptr(dir), startup, &info),
		inRead.Close(), outWrite.Close(),
	); err != nil {
		t.Fatal(err)
	}
	process, err := os.FindProcess(int(info.ProcessId))
	if err := errors.Join(err, windows.CloseHandle(info.Process), windows.CloseHandle(info.Thread)); err != nil {
		t.Fatal(err)
	}
	cmd := &exec.Cmd{Process: process}
	t.Cleanup(func() { _, _, _, _ = process.Kill(), cmd.Wait(), inWrite.Close(), outRead.Close() })
	return limited(&peer{t: t, dir: dir, cmd: cmd, in: inWrite, out: outRead, lines: bufio.NewReader(outRead)})
}

// limited ends a read that goes on for too long, since the pipes of Windows take no deadline.
func limited(p *peer) *peer {
	timer := time.AfterFunc(testkit.Patience, func() { _ = p.out.Close() })
	p.t.Cleanup(func() { timer.Stop() })
	return p
}
