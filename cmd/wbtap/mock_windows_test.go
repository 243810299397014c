package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"strings"

	"golang.org/x/sys/windows"
)

// mock, as the test binary's first argument, makes it an engine, since Windows has no sh.
const mock = "mock-engine"

var kernel32 = windows.NewLazySystemDLL("kernel32.dll")

func init() { mocks[mock] = func() { obey(bufio.NewReader(os.Stdin)) } }

func obey(in *bufio.Reader) {
	for {
		line, err := in.ReadString('\n')
		if err != nil {
			return
		}
		switch verb, rest, _ := strings.Cut(strings.TrimSpace(line), " "); verb {
		case "say":
			fmt.Println(rest)
		case "complain":
			fmt.Fprintln(os.Stderr, rest)
		case "args":
			fmt.Printf("%q\n", os.Args[2:])
		case "copy":
			_, _ = io.Copy(os.Stdout, in)
		case "flood":
			fmt.Print(strings.Repeat("1234567\n", 7000))
		case "nothing":
			_ = windows.WriteFile(windows.Stdout, nil, new(uint32), nil)
		case "close":
			_, _, _ = kernel32.NewProc("FreeConsole").Call() // Wine's console holds copies of the pipes
			_, _ = os.Stdout.Close(), os.Stderr.Close()
		case "exit":
			code, _ := strconv.ParseUint(rest, 0, 32)
			os.Exit(int(code))
		case "hang":
			fmt.Println(os.Getpid())
			_, _ = windows.WaitForSingleObject(windows.CurrentProcess(), windows.INFINITE)
		case "helper":
			helper := exec.Command(os.Args[0], mock)
			helper.Stdin, helper.Stdout = strings.NewReader("hang\n"), os.Stdout
			_ = helper.Start() // the test waits for its line
		case "console":
			page, _ := windows.GetConsoleCP()
			window, _, _ := kernel32.NewProc("GetConsoleWindow").Call()
			fmt.Printf("console %t, window %t\n", page != 0, window != 0)
		case "ctrl-c":
			caught := make(chan os.Signal, 1)
			signal.Notify(caught, os.Interrupt)
			if err := windows.GenerateConsoleCtrlEvent(windows.CTRL_C_EVENT, 0); err != nil {
				fmt.Println(err)
			} else {
				fmt.Println(<-caught)
			}
		}
	}
}
