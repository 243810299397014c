package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/wbtap/wbtap/internal/describe"
	"github.com/wbtap/wbtap/internal/replay"
	"github.com/wbtap/wbtap/logs"
	"github.com/wbtap/wbtap/rewrite"
)

func rulesCommand() *cobra.Command {
	list := func(*cobra.Command, []string) error { return listFixes() }
	cmd := &cobra.Command{Use: "rules", Short: "List the named fixes, or try a rule file on a log", Args: cobra.NoArgs, RunE: list}
	var f ruleTest
	test := &cobra.Command{
		Use:   "test FILE [LOG...]",
		Short: "Show as a diff what a rule file would have done; exits 1 if it would have done anything",
		Long:  "Show as a diff what a rule file would have done to a recorded session.\nThe status is 1 if a rule acted, 0 if none did, and 2 for a bad file.\n\n" + logHelp,
		Args:  cobra.MinimumNArgs(1),
		RunE:  func(_ *cobra.Command, args []string) error { return f.run(args[0], args[1:]) },
	}
	f.addFlags(test)
	test.Flags().Var((*fixesFlag)(&f.rewrite.Fixes), "fix", "apply a named fix as well; may be repeated")
	cmd.AddCommand(&cobra.Command{Use: "list", Short: "Describe the fixes that --fix takes", Args: cobra.NoArgs, RunE: list}, test)
	return cmd
}

func listFixes() error {
	out := newPrinter(false)
	for _, fix := range rewrite.Fixes() {
		_ = out.line(out.paint(bold, fmt.Sprintf("%-16s", fix.Usage)), fix.About, ".") // Flush reports an error
	}
	_ = out.line("\nUse them as in: wbtap --fix clean-bytes --fix pace=60 ENGINE")
	return out.Flush()
}

type ruleTest struct {
	inputs
	rewrite rewriteFlags
	out     *printer
	acts    map[string]acts // by cause
	heading string          // of the lines that are being printed
}

// acts counts the lines of the log that a rule or a fix has acted on.
type acts struct {
	lines  int
	latest string // a heading
}

func (f *ruleTest) count(cause string) {
	if a := f.acts[cause]; a.latest != f.heading {
		f.acts[cause] = acts{a.lines + 1, f.heading}
	}
}

func (f *ruleTest) run(file string, args []string) error {
	f.rewrite.ruleFiles = []string{file}
	if err := f.rewrite.load(); err != nil {
		return err
	}
	paths, err := logPaths(args)
	f.out, f.acts, f.quiet = newPrinter(false), make(map[string]acts), true
	for _, path := range paths {
		err = cmp.Or(err, f.test(path))
	}
	if err != nil {
		return cmp.Or(f.out.Flush(), err)
	}
	acted := len(f.acts) > 0
	if acted {
		_ = f.out.line() // Flush reports an error
	}
	_ = f.out.line(f.out.paint(bold, " Lines  Acted on by"))
	for _, rule := range f.rewrite.Rules {
		cause := "rule " + rule.Name()
		f.acts[cause] = acts{lines: f.acts[cause].lines}
	}
	for _, cause := range slices.Sorted(maps.Keys(f.acts)) {
		_ = f.out.line(f.out.paint("", fmt.Sprintf("%6d  %s", f.acts[cause].lines, cause)))
	}
	if err = f.out.Flush(); err == nil && acted {
		return exitError{status: 1}
	}
	return err
}

// test runs each session of a log through a rewriter of its own.
func (f *ruleTest) test(path string) error {
	const mostSessions = 300
	runs := make(map[int]*replay.Run)
	end := func(number int) {
		if run := runs[number]; run != nil {
			run.Close()
			delete(runs, number)
		}
	}
	err := f.read(path, func(e *logs.Entry) error {
		number, id := e.Session.Number, e.Session.ID()
		if runs[number] == nil {
			runs[number] = replay.NewRun(f.rewrite.Config, func(c replay.Change) {
				if c.Action == rewrite.Forward {
					return
				}
				if next := fmt.Sprintf("@@ %s:%d, %s", path, c.Line, id); next != f.heading {
					f.heading = next
					_ = f.out.line(f.out.paint(bold, next)) // Flush reports an error
				}
				f.print(c)
			})
		}
		runs[number].Add(e)
		if e.Session.Ended {
			end(number)
		}
		end(number - mostSessions)
		return nil
	})
	for _, number := range slices.Sorted(maps.Keys(runs)) {
		end(number)
	}
	return err
}

func (f *ruleTest) print(c replay.Change) {
	text, causes := strings.TrimSuffix(c.Data, "\n"), strings.Split(c.Cause, ", ")
	sign, color, from := "- ", red, c.Side
	switch c.Action {
	case rewrite.Send:
		sign, color, from = "+ ", toneColors[describe.FromGUI], c.Side.Peer()
	case rewrite.Record:
		text = strings.TrimPrefix(text, "note ")
		_ = f.out.line(f.out.paint(faint, "! "+text))
		for _, rule := range f.rewrite.Rules {
			if rest, ok := strings.CutPrefix(text, "rule "+rule.Name()); ok && (rest[0] == ':' || strings.HasPrefix(rest, " delays ") || strings.HasPrefix(rest, " failed")) {
				f.count("rule " + rule.Name())
				break
			}
		}
		return
	}
	for _, cause := range causes {
		f.count(cause)
	}
	_ = f.out.line(f.out.paint(color, sign+describe.Direction(logs.Route{From: from})+" "+text), f.out.paint(faint, "  ["+c.Cause+"]"))
}
