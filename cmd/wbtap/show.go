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
	cmd := &cobra.Command{
		Use:   "show [flags] [LOG...]",
		Short: "Print a session, decoded",
		Long:  "Print sessions, decoded. LOG is a file, a folder, or - for standard input; without one, the newest capture.",
		Example: `  wbtap show --follow
  wbtap show --json --filter 'kind == "thinking" && depth > 10' game.wblog`,
		RunE: func(_ *cobra.Command, args []string) error {
			condition, err := rules.Filter(filter)
			if err != nil {
				return fmt.Errorf("--filter: %w", err)
			}
			out := newPrinter(json)
			show := func(path string, e *logs.Entry) error {
				if filter != "" && !condition.Match(e) {
					return nil
				}
				return out.entry(path, e)
			}
			if follow {
				err = followLogs(args, show, out.Flush)
			} else {
				err = readLogs(args, show)
			}
			if flushErr := out.Flush(); err == nil {
				err = flushErr
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&json, "json", false, "print a JSON object for each line")
	cmd.Flags().BoolVarP(&follow, "follow", "f", false, "go on printing until the session ends; for a folder, for ever")
	cmd.Flags().StringVar(&filter, "filter", "", "print only lines that hold this text or meet this `CONDITION`")
	return cmd
}

func readLogs(args []string, visit func(string, *logs.Entry) error) error {
	paths, err := logPaths(args)
	for _, path := range paths {
		if err = readLog(path, func(e *logs.Entry) error { return visit(path, e) }); err != nil {
			break
		}
	}
	return err
}

const followInterval = 50 * time.Millisecond

// followLogs reads files in turn as they grow, and calls idle before each wait.
// It waits for a first capture, and for new ones in a folder.
func followLogs(args []string, visit func(string, *logs.Entry) error, idle func() error) error {
	if slices.Contains(args, "-") {
		return readLogs(args, func(path string, e *logs.Entry) error { return errors.Join(visit(path, e), idle()) })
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
					seen[path], growing = true, append(growing, followed{path: path})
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
	path     string
	follower *logs.Follower
	ended    bool
}

func (f *followed) catchUp(visit func(string, *logs.Entry) error) (err error) {
	if f.follower == nil {
		if f.follower, err = logs.Follow(f.path); err != nil {
			return plainError(err)
		}
	}
	for e := new(logs.Entry); err == nil; {
		switch err = f.follower.Next(e); {
		case err == nil:
			err = visit(f.path, e)
		case errors.Is(err, logs.ErrCaughtUp):
			return nil
		case err == io.EOF:
			f.ended = true
			return f.follower.Close()
		default:
			err = fmt.Errorf("%s: %w", f.path, err)
		}
	}
	return err
}
