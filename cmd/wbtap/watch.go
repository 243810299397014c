package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"
	"github.com/wbtap/wbtap/logs"
	"github.com/wbtap/wbtap/views"
)

func watchCommand() *cobra.Command {
	var in inputs
	cmd := &cobra.Command{
		Use:   "watch [flags] [LOG...]",
		Short: "Watch sessions in the dashboard",
		Long: `Open the dashboard on all captures, or on these logs and folders, and follow them
as they grow. A log may be another program's. Press ? for the keys.`,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				dir, err := logs.Dir()
				if err != nil {
					return err
				}
				return in.watch(views.Config{Folders: []string{dir}})
			}
			var config views.Config
			for _, arg := range args {
				switch info, err := os.Stat(arg); {
				case arg == "-":
					path, remove, err := spoolInput(false)
					if err != nil {
						return err
					}
					defer remove()
					config.Files = append(config.Files, path)
				case err != nil:
					return plainError(err)
				case info.IsDir():
					config.Folders = append(config.Folders, arg)
				default:
					config.Files = append(config.Files, arg)
				}
			}
			return in.watch(config)
		},
	}
	in.addFlags(cmd)
	return cmd
}

func (in *inputs) watch(config views.Config) error {
	if !isTerminal(os.Stdout) {
		return errors.New("the dashboard needs a terminal; wbtap show --follow prints a session without one")
	}
	config.Format, config.Session = in.format, in.session
	return plainError(views.Watch(config))
}
