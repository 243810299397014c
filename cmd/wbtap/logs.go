package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/wbtap/wbtap/logs"
)

func logsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "logs",
		Short: "List the captures, oldest first",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return listLogs() },
	}
	var limit string
	prune := &cobra.Command{
		Use:   "prune",
		Short: "Remove the oldest finished captures beyond the size limit",
		Long: `Remove the oldest finished captures until the rest fit in WBTAP_MAX_SIZE, by default
2G. Every tap does the same. A live capture, or one named with --log, is never removed.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return pruneLogs(limit) },
	}
	prune.Flags().StringVar(&limit, "max-size", "", "keep this `SIZE`, such as 500M, in place of the limit; 0 removes all")
	cmd.AddCommand(prune)
	return cmd
}

func listLogs() error {
	dir, err := logs.Dir()
	if err != nil {
		return err
	}
	paths, err := logs.List(dir)
	out := newPrinter(false)
	var total int64
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			total += info.Size()
			_ = out.line(out.paint("", fmt.Sprintf("%s %8s  %s", summarize(path), byteCount(info.Size()), path))) // Flush reports an error
		}
	}
	_ = out.line(fmt.Sprintf("%d captures, %s, in %s", len(paths), byteCount(total), dir))
	return errors.Join(err, out.Flush())
}

// summarize reads just enough of a capture for its engine's name.
func summarize(path string) string {
	started, state, engine, protocol := "", "ended", "?", ""
	if follower, err := logs.Follow(path, ""); err == nil {
		defer func() { _ = follower.Close() }()
		for n, e := 0, new(logs.Entry); n < 200 && follower.Next(e) == nil && e.Session.GUI().Name() == ""; {
			n++
		}
		if s := follower.Session(); s != nil {
			started, engine, protocol = s.Start.Local().Format("2006-01-02 15:04:05"), cmp.Or(s.GUI().Name(), s.ID()), string(s.GUI().Protocol())
		}
		if follower.Live() {
			state = "live"
		}
	}
	return fmt.Sprintf("%-19s %-5s %-24.24s %-4s", started, state, engine, strings.ToUpper(protocol))
}

func byteCount(n int64) string {
	size, unit := float64(n), 0
	for ; size >= 1024 && unit < 3; unit++ {
		size /= 1024
	}
	return fmt.Sprintf("%.*f %s", min(unit, 1), size, [...]string{"B", "KiB", "MiB", "GiB"}[unit])
}

func pruneLogs(limit string) error {
	dir, errDir := logs.Dir()
	size, err := logs.MaxSize()
	if limit != "" {
		size, err = logs.ParseSize(limit)
	}
	if err = cmp.Or(errDir, err); err != nil {
		return err
	}
	removed, err := logs.Prune(dir, size)
	fmt.Printf("Removed %d captures from %s, to keep it within %s.\n", len(removed), dir, byteCount(size))
	return err
}
