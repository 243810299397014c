package main

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/wbtap/wbtap/logs"
	"github.com/wbtap/wbtap/views"
)

func watchCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "watch [LOG...]",
		Short: "Watch sessions in the dashboard",
		Long:  "Open the dashboard on all sessions, or on these files and folders, and follow them as they grow. Press ? for the keys.",
		RunE: func(_ *cobra.Command, args []string) error {
			if !isTerminal(os.Stdout) {
				return errors.New("the dashboard needs a terminal; wbtap show --follow prints a live session without one")
			}
			if len(args) == 0 {
				dir, err := logs.Dir()
				if err != nil {
					return err
				}
				return views.Watch(views.Config{Folders: []string{dir}})
			}
			var config views.Config
			for _, arg := range slices.Compact(args) {
				if arg == "-" {
					path, err := spoolInput()
					if err != nil {
						return err
					}
					defer func() { _ = os.Remove(path) }()
					config.Files = append(config.Files, path)
					continue
				}
				switch info, err := os.Stat(arg); {
				case err != nil:
					return plainError(err)
				case info.IsDir():
					config.Folders = append(config.Folders, arg)
				default:
					config.Files = append(config.Files, arg)
				}
			}
			return plainError(views.Watch(config))
		},
	}
}

// spoolInput copies standard input to a file as it comes, since the dashboard needs to go back in it.
func spoolInput() (path string, err error) {
	file, err := os.CreateTemp("", "wbtap-stdin-*.wblog")
	if err != nil {
		return "", err
	}
	go func() {
		_, _ = io.Copy(file, os.Stdin) // the dashboard shows as much as has come
		_ = file.Close()
	}()
	return file.Name(), nil
}
