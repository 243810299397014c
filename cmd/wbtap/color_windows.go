package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// takesColor asks a console to obey escape sequences, which it otherwise prints. An old one refuses.
func takesColor(console *os.File) bool {
	var mode uint32
	h := windows.Handle(console.Fd())
	return windows.GetConsoleMode(h, &mode) == nil &&
		windows.SetConsoleMode(h, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
