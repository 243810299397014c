package main

import (
	"cmp"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"
	"github.com/wbtap/wbtap/internal/export"
	"github.com/wbtap/wbtap/logs"
)

var exporters = map[string]func(io.Writer) export.Exporter{"pgn": export.PGN, "wblog": export.Capture, "script": export.Script}

func exportCommand() *cobra.Command {
	var in inputs
	var to string
	cmd := &cobra.Command{
		Use:   "export --to pgn|wblog|script [flags] [LOG...]",
		Short: "Write a log as PGN, as a capture, or as the engine's input",
		Long:  "Write a log to standard output in another form.\n\n" + logHelp,
		RunE: func(_ *cobra.Command, args []string) error {
			if exporters[to] == nil {
				return errors.New("--to: want pgn, wblog or script")
			}
			in.quiet = isTerminal(os.Stdout)
			if to == "script" {
				path, remove, err := rereadable(args)
				if err != nil {
					return err
				}
				defer remove()
				if err := in.oneSession(path, func(*logs.Entry) {}); err != nil {
					return err
				}
				args = []string{path}
			}
			out := newPrinter(false)
			exporter := exporters[to](out)
			file, current := 0, ""
			err := in.readAll(args, func(path string, e *logs.Entry) error {
				if path != current {
					file, current = file+1, path
				}
				return exporter.Add(file, e)
			})
			return cmp.Or(err, exporter.Close(), out.Flush())
		},
	}
	in.addFlags(cmd)
	cmd.Flags().StringVar(&to, "to", "", "the `FORM`: pgn, wblog or script")
	return cmd
}
