package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/wbtap/wbtap/logs"
)

const logHelp = `LOG is a capture or another program's log, a folder of them, or - for standard
input. Without one it is the newest capture.`

var errNoCaptures = errors.New("no captures")

// inputs holds the flags of every command that takes a LOG.
type inputs struct {
	format, session string
	quiet           bool // standard output is busy, so there is no progress bar
}

func (in *inputs) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&in.format, "format", "", "read the log as this `FORMAT`: "+strings.Join(logs.Formats(), ", "))
	cmd.Flags().StringVar(&in.session, "session", "", "take only the session with this `NAME`, part of a name, or number")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if in.format != "" && !slices.Contains(logs.Formats(), in.format) {
			return fmt.Errorf("--format: want one of %s", strings.Join(logs.Formats(), ", "))
		}
		return nil
	}
}

func (in *inputs) wants(s *logs.Session) bool { return in.session == "" || s.Matches(in.session) }

// logPaths turns the LOG arguments into files and "-". With none it gives the newest capture.
func logPaths(args []string) (paths []string, err error) {
	if len(args) == 0 {
		dir, err := logs.Dir()
		if err == nil {
			paths, err = logs.List(dir)
		}
		if err == nil && len(paths) == 0 {
			err = fmt.Errorf("%w in %s: enter \"wbtap ENGINE\" as the engine command in a GUI, or try wbtap demo", errNoCaptures, dir)
		}
		return paths[max(0, len(paths)-1):], err
	}
	for _, arg := range args {
		found := []string{arg}
		if arg != "-" {
			info, err := os.Stat(arg)
			if err == nil && info.IsDir() {
				found, err = logsIn(arg)
			}
			if err != nil {
				return nil, plainError(err)
			}
		}
		paths = append(paths, found...)
	}
	return paths, nil
}

// logsIn leaves out a folder's files that are no logs.
func logsIn(dir string) ([]string, error) {
	paths, err := logs.ListAll(dir)
	paths = slices.DeleteFunc(paths, func(path string) bool {
		file, err := os.Open(path)
		if err != nil {
			return true
		}
		defer func() { _ = file.Close() }()
		reader := logs.NewReader(file)
		return reader.Next(new(logs.Entry)) != nil && reader.Session() == nil
	})
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%w or other logs in %s", errNoCaptures, dir)
	}
	return paths, err
}

// onePath is for the commands that take one log.
func onePath(args []string) (string, error) {
	paths, err := logPaths(args)
	if err == nil && len(paths) != 1 {
		err = fmt.Errorf("this command takes one log, not %d", len(paths))
	}
	if err != nil {
		return "", err
	}
	return paths[0], nil
}

// plainError leaves out the name of the system call.
func plainError(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", pathErr.Path, pathErr.Err)
	}
	return err
}

// errEnough ends reading early without being an error.
var errEnough = errors.New("enough has been read")

// read shows each wanted entry of a file, or of standard input, to visit.
func (in *inputs) read(path string, visit func(*logs.Entry) error) error {
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return plainError(err)
		}
		defer func() { _ = file.Close() }()
	}
	source, done := in.withProgress(file)
	defer done()
	reader := logs.NewReader(source)
	reader.Format = in.format
	var others sessionList
	for e, found := new(logs.Entry), false; ; {
		switch err := reader.Next(e); {
		case err == io.EOF && reader.Session() == nil:
			return fmt.Errorf("%s: %w", path, logs.ErrFormat)
		case err == io.EOF && !found && in.session != "":
			return noSessionError{fmt.Errorf("%s has no session %q; it has %s", path, in.session, others)}
		case err == io.EOF:
			return nil
		case err != nil:
			return fmt.Errorf("%s: %w", path, err)
		case !in.wants(e.Session):
			others.add(e.Session)
		default:
			found = true
			if err := visit(e); errors.Is(err, errEnough) {
				return nil
			} else if err != nil {
				return err
			}
		}
	}
}

type noSessionError struct{ error }

// sessionList names a log's first sessions, and counts the rest.
type sessionList struct {
	names []string
	count int
}

// add reports whether the session is new.
func (l *sessionList) add(s *logs.Session) bool {
	const most = 12
	if s.Number < l.count {
		return false
	}
	if l.count = s.Number + 1; len(l.names) < most {
		l.names = append(l.names, fmt.Sprintf("%d %q", l.count, s.ID()))
	}
	return true
}

func (l sessionList) String() string {
	if more := l.count - len(l.names); more > 0 {
		return fmt.Sprintf("%s, and %d more", strings.Join(l.names, ", "), more)
	}
	return strings.Join(l.names, ", ")
}

// oneSession reads a log to make sure that the flags leave one session, and shows that one's entries to visit.
func (in *inputs) oneSession(path string, visit func(*logs.Entry)) error {
	var all sessionList
	wanted := 0
	everything := inputs{format: in.format, quiet: in.quiet}
	err := everything.read(path, func(e *logs.Entry) error {
		if all.add(e.Session) && in.wants(e.Session) {
			wanted++
		}
		if in.wants(e.Session) && wanted == 1 {
			visit(e)
		}
		return nil
	})
	if err == nil && wanted != 1 {
		err = fmt.Errorf("%s: pick one session with --session: %s", path, all)
	}
	return err
}

// spoolInput copies standard input to a file, for a command that reads it more
// than once. Unless it waits, the file grows as input comes.
func spoolInput(wait bool) (path string, remove func(), err error) {
	file, err := os.CreateTemp("", "wbtap-stdin-")
	if err != nil {
		return "", nil, err
	}
	done := make(chan error, 1)
	go func() {
		_, err := io.Copy(file, os.Stdin)
		done <- errors.Join(err, file.Close())
	}()
	if wait {
		err = <-done
	}
	return file.Name(), func() { _ = os.Remove(file.Name()) }, err
}

// rereadable is onePath for a command that reads its log more than once.
func rereadable(args []string) (path string, remove func(), err error) {
	if path, err = onePath(args); err != nil || path != "-" {
		return path, func() {}, err
	}
	return spoolInput(true)
}
