package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/wbtap/wbtap/internal/describe"
	"github.com/wbtap/wbtap/internal/stats"
	"github.com/wbtap/wbtap/logs"
)

func statsCommand() *cobra.Command {
	var in inputs
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "stats [flags] [LOG...]",
		Short: "Sum up how each engine used its time",
		Long:  "Give each engine's games, times, depth and speed, and its worst clock margins.\n\n" + logHelp,
		RunE: func(_ *cobra.Command, args []string) error {
			paths, err := logPaths(args)
			if err != nil {
				return err
			}
			var all stats.Collector
			files := make([]stats.Collector, len(paths))
			err = in.eachFile(paths, func(i int) error {
				files[i].File = paths[i]
				return in.read(paths[i], func(e *logs.Entry) error { files[i].Add(e); return nil })
			}, func(i int) { all.Merge(&files[i]); files[i] = stats.Collector{} })
			out := newPrinter(asJSON)
			for _, engine := range all.Engines() {
				printEngine(out, engine)
			}
			if err == nil && len(all.Engines()) == 0 {
				err = errors.New("no engine made a move, so there is nothing to sum up")
			}
			return cmp.Or(err, out.Flush())
		},
	}
	in.addFlags(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON object for each engine")
	return cmd
}

func seconds(s float64) string { return describe.Duration(time.Duration(s * float64(time.Second))) }

// printEngine leaves errors of the output to the printer's Flush.
func printEngine(out *printer, e *stats.Engine) {
	if out.json {
		text, _ := json.Marshal(e) // every number is finite
		_ = out.line(string(text))
		return
	}
	_ = out.line(out.paint(bold, e.Name), fmt.Sprintf(": games %d (won %d, drawn %d, lost %d, result not known %d), moves %d",
		e.Games, e.Wins, e.Draws, e.Losses, e.Games-e.Wins-e.Draws-e.Losses, e.Moves))
	const row = "  %-16s %8s %8s %8s %8s %8s  %s"
	_ = out.line(out.paint(faint, fmt.Sprintf(row, "", "least", "median", "90%", "99%", "most", "least to most")))
	for _, m := range e.Measures() {
		write := seconds
		if !m.IsTime {
			write = func(n float64) string { return describe.Count(int64(n)) }
		}
		if m.Count > 0 {
			_ = out.line(fmt.Sprintf(row, m.Name, write(m.Min), write(m.Percentile(50)), write(m.Percentile(90)), write(m.Percentile(99)), write(m.Max), sparkline(m.Bins(16))))
		}
	}
	for _, m := range e.Margins {
		_ = out.line(out.paint("", fmt.Sprintf("  %s:%d: margin %s: the move took %s of %s", m.File, m.Line, seconds(m.Margin), seconds(m.Took), seconds(m.Clock))))
	}
	_ = out.line()
}

// sparkline is in ASCII, to survive being pasted into a forum.
func sparkline(bins []int) string {
	const levels = " .:-=+*#"
	bar, most := []byte("|"), slices.Max(bins)
	for _, count := range bins {
		bar = append(bar, levels[(count*(len(levels)-1)+most-1)/most])
	}
	return string(bar) + "|"
}
