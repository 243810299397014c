package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/wbtap/wbtap/logs"
)

var errNoCaptures = errors.New("no captures")

// logPaths turns the LOG arguments into files and "-". With none it gives the newest capture.
func logPaths(args []string) (paths []string, err error) {
	if len(args) == 0 {
		dir, err := logs.Dir()
		if err != nil {
			return nil, err
		}
		if paths, err = listCaptures(dir); err != nil {
			return nil, err
		}
		return paths[len(paths)-1:], nil
	}
	for _, arg := range args {
		found := []string{arg}
		if arg != "-" {
			info, err := os.Stat(arg)
			if err == nil && info.IsDir() {
				found, err = listCaptures(arg)
			}
			if err != nil {
				return nil, plainError(err)
			}
		}
		paths = append(paths, found...)
	}
	return paths, nil
}

func listCaptures(dir string) ([]string, error) {
	paths, err := logs.List(dir)
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%w in %s: enter \"wbtap ENGINE\" as the engine command in a GUI, or try wbtap demo", errNoCaptures, dir)
	}
	return paths, err
}

// plainError leaves out the name of the system call.
func plainError(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", pathErr.Path, pathErr.Err)
	}
	return err
}

// readLog shows each entry of a file, or of standard input, to visit.
func readLog(path string, visit func(*logs.Entry) error) error {
	in := os.Stdin
	if path != "-" {
		var err error
		if in, err = os.Open(path); err != nil {
			return plainError(err)
		}
		defer func() { _ = in.Close() }()
	}
	reader := logs.NewReader(in)
	for e := new(logs.Entry); ; {
		switch err := reader.Next(e); {
		case err == io.EOF && reader.Session() == nil:
			return fmt.Errorf("%s: the file holds no session", path)
		case err == io.EOF:
			return nil
		case err != nil:
			return fmt.Errorf("%s: %w", path, err)
		}
		if err := visit(e); err != nil {
			return err
		}
	}
}
