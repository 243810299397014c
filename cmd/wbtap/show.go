package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/wbtap/wbtap/logs"
	"github.com/wbtap/wbtap/rules"
)

func showCommand() *cobra.Command {
	var json, follow bool
	var filter string
	var in inputs
	cmd := &cobra.Command{
		Use:   "show [flags] [LOG...]",
		Short: "Print a session, decoded",
		Long:  "Print sessions, decoded.\n\n" + logHelp,
		Example: `  wbtap show --follow
  wbtap show --json --filter 'kind == "thinking" && depth > 10' game.wblog`,
		RunE: func(_ *cobra.Command, args []string) error {
			condition, err := rules.Filter(filter)
			if err != nil {
				return fmt.Errorf("--filter: %w", err)
			}
			out := newPrinter(json)
			in.quiet = isTerminal(os.Stdout)
			show := func(path string, e *logs.Entry) error {
				if !in.wants(e.Session) || filter != "" && !condition.Match(e) {
					return nil
				}
				return out.entry(path, e)
			}
			if follow {
				err = in.follow(args, show, out.Flush)
			} else {
				err = in.readAll(args, show)
			}
			if flushErr := out.Flush(); err == nil {
				err = flushErr
			}
			return err
		},
	}
	in.addFlags(cmd)
	cmd.Flags().BoolVar(&json, "json", false, "print a JSON object for each line")
	cmd.Flags().BoolVarP(&follow, "follow", "f", false, "go on printing until the session ends; for a folder or another program's log, for ever")
	cmd.Flags().StringVar(&filter, "filter", "", "print only lines that hold this text or meet this `CONDITION`")
	return cmd
}

// readAll needs the wanted session in only one of the logs.
func (in *inputs) readAll(args []string, visit func(string, *logs.Entry) error) error {
	paths, err := logPaths(args)
	found := false
	for _, path := range paths {
		err = in.read(path, func(e *logs.Entry) error { return visit(path, e) })
		if _, lacks := errors.AsType[noSessionError](err); err != nil && !lacks {
			return err
		}
		found = found || err == nil
	}
	if found {
		return nil
	}
	return err
}

const followInterval = 50 * time.Millisecond

// follow reads files in turn as they grow, and calls idle before each wait.
// It waits for a first capture, and for new ones in a folder.
func (in *inputs) follow(args []string, visit func(string, *logs.Entry) error, idle func() error) error {
	if slices.Contains(args, "-") {
		return in.readAll(args, func(path string, e *logs.Entry) error { return errors.Join(visit(path, e), idle()) })
	}
	endless := slices.ContainsFunc(args, func(arg string) bool {
		info, err := os.Stat(arg)
		return err == nil && info.IsDir()
	})
	var growing []followed
	seen := make(map[string]bool)
	for {
		if endless || len(seen) == 0 {
			paths, err := logPaths(args)
			if err != nil && !errors.Is(err, errNoCaptures) {
				return err
			}
			for _, path := range paths {
				if !seen[path] {
					seen[path], growing = true, append(growing, followed{path: path, format: in.format})
				}
			}
		}
		for i := range growing {
			if err := growing[i].catchUp(visit); err != nil {
				return err
			}
		}
		growing = slices.DeleteFunc(growing, func(f followed) bool { return f.ended })
		if err := idle(); err != nil || len(growing) == 0 && len(seen) > 0 && !endless {
			return err
		}
		time.Sleep(followInterval)
	}
}

type followed struct {
	path, format string
	follower     *logs.Follower
	ended        bool
}

func (f *followed) catchUp(visit func(string, *logs.Entry) error) (err error) {
	if f.follower == nil {
		if f.follower, err = logs.Follow(f.path, f.format); err != nil {
			return plainError(err)
		}
	}
	for e := new(logs.Entry); err == nil; {
		switch err = f.follower.Next(e); {
		case err == nil:
			err = visit(f.path, e)
		case errors.Is(err, logs.ErrCaughtUp):
			return nil
		case errors.Is(err, logs.ErrRewritten):
			defer func() { f.follower = nil }()
			return f.follower.Close()
		case err == io.EOF && f.follower.Session() == nil:
			err = fmt.Errorf("%s: %w", f.path, logs.ErrFormat)
		case err == io.EOF:
			f.ended = true
			return f.follower.Close()
		default:
			err = fmt.Errorf("%s: %w", f.path, err)
		}
	}
	return err
}
