package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wbtap/wbtap/tap"
)

// wrappersVariable lists the settings files of the wrappers that a process descends from.
const wrappersVariable = "WBTAP_WRAPPERS"

func withoutExe(path string) string {
	if ext := filepath.Ext(path); strings.EqualFold(ext, ".exe") {
		return strings.TrimSuffix(path, ext)
	}
	return path
}

func settingsPath(program string) string { return withoutExe(program) + ".toml" }

func isOwnName(program string) bool {
	return strings.EqualFold(withoutExe(filepath.Base(program)), "wbtap")
}

// wrapperSettings returns the file that makes a copy of wbtap a wrapper, and whether it is there.
func wrapperSettings(program string) (path string, exists bool) {
	if target, err := filepath.EvalSymlinks(program); err == nil {
		program = target
	}
	_, err := os.Stat(settingsPath(program))
	return settingsPath(program), err == nil && !isOwnName(program)
}

// runAsWrapper is all that a copy made by wrap does. In any other, it returns nil at once.
func runAsWrapper() error {
	self, err := os.Executable()
	if err != nil {
		return nil // without a name, it is no copy
	}
	path, exists := wrapperSettings(self)
	name := strings.ToLower(withoutExe(filepath.Base(self)))
	// A copy that has been parted from its file must say so too.
	if !exists && !strings.HasSuffix(name, "-wbtap") && (len(os.Args) > 1 || strings.HasPrefix(name, "wbtap")) {
		return nil
	}
	err = execWrapper(path)
	if isTerminal(os.Stdin) {
		return err
	}
	tap.Complain(err.Error())
	if exit, ok := errors.AsType[exitError](err); ok {
		return exitError{status: exit.status}
	}
	return exitError{status: 2}
}

func execWrapper(path string) error {
	outer := filepath.SplitList(os.Getenv(wrappersVariable))
	if slices.Contains(outer, path) {
		return fmt.Errorf("%s: the wrapper starts itself in a loop; set engine to the real engine", path)
	}
	_ = os.Setenv(wrappersVariable, strings.Join(append(outer, path), string(filepath.ListSeparator))) // the name is a valid one
	f, err := readSettings(path)
	if err != nil {
		return err
	}
	if len(f.command) == 0 {
		return fmt.Errorf(`%s: a line such as engine = "./stockfish" is missing`, path)
	}
	if err := f.load(); err != nil {
		return err
	}
	f.config, f.command = path, append(f.command, os.Args[1:]...)
	return f.exec()
}
