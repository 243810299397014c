package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/wbtap/wbtap/internal/check"
	"github.com/wbtap/wbtap/logs"
)

// maxRepeats is how many findings of one code and file are kept. The rest are counted.
const maxRepeats = 1000

// verdict is the findings of one file.
type verdict struct {
	findings []check.Finding
	counts   map[repeat]int
}

// repeat is what the findings of one group have in common.
type repeat struct {
	code     check.Code
	severity check.Severity
	blame    string
}

func repeatOf(f check.Finding) repeat { return repeat{f.Code, f.Severity, string(f.Blame)} }

func checkCommand() *cobra.Command {
	var in inputs
	var asJSON bool
	var gui string
	var ignored []string
	cmd := &cobra.Command{
		Use:   "check [flags] [LOG...]",
		Short: "Say what went wrong in a session, where, and whose fault it is",
		Long:  "Find the faults in sessions. The status is 1 if one is an error.\n\n" + logHelp,
		RunE: func(_ *cobra.Command, args []string) error {
			if gui != "" && !slices.Contains(check.GUIs(), gui) {
				return fmt.Errorf("--gui: want one of %s", strings.Join(check.GUIs(), ", "))
			}
			for _, code := range ignored {
				if !slices.Contains(check.Codes(), check.Code(code)) {
					return fmt.Errorf("--ignore: there is no code %q; each finding shows its own in brackets", code)
				}
			}
			paths, err := logPaths(args)
			if err != nil {
				return err
			}
			out, verdicts, totals := newPrinter(asJSON), make([]verdict, len(paths)), make(map[check.Severity]int)
			err = in.eachFile(paths, func(i int) error { return verdicts[i].read(&in, paths[i], gui, ignored) }, func(i int) {
				for group, count := range verdicts[i].counts {
					totals[group.severity] += count
				}
				verdicts[i].print(out)
				verdicts[i] = verdict{}
			})
			if !asJSON && (err == nil || len(totals) > 0) {
				_ = out.line(fmt.Sprintf("errors: %d, warnings: %d, notes: %d", totals[check.Error], totals[check.Warning], totals[check.Note]))
			}
			if err = cmp.Or(err, out.Flush()); err == nil && totals[check.Error] > 0 {
				return exitError{status: 1}
			}
			return err
		},
	}
	in.addFlags(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON object for each finding")
	cmd.Flags().StringVar(&gui, "gui", "", "apply the limits of this `GUI`, not of the one that wrote the log: "+strings.Join(check.GUIs(), ", "))
	cmd.Flags().StringSliceVar(&ignored, "ignore", nil, "leave out the findings with this `CODE`")
	return cmd
}

func (v *verdict) read(in *inputs, path, gui string, ignored []string) error {
	v.counts = make(map[repeat]int)
	checker := check.Checker{GUI: gui, Report: func(f check.Finding) {
		if slices.Contains(ignored, string(f.Code)) {
			return
		}
		if v.counts[repeatOf(f)]++; v.counts[repeatOf(f)] <= maxRepeats {
			f.File, f.Text = path, strings.Clone(f.Text)
			v.findings = append(v.findings, f)
		}
	}}
	err := in.read(path, func(e *logs.Entry) error { checker.Add(e); return nil })
	for _, f := range checker.Pending() {
		checker.Report(f)
	}
	slices.SortStableFunc(v.findings, func(a, b check.Finding) int { return a.Line - b.Line })
	return err
}

var severityColors = map[check.Severity]string{check.Error: bold + ";" + red, check.Warning: bold + ";35", check.Note: bold}

// print leaves errors of the output to the printer's Flush.
func (v *verdict) print(out *printer) {
	shown := make(map[repeat]bool)
	for i, f := range v.findings {
		if out.json {
			text, _ := json.Marshal(f) // it holds only strings and numbers
			_ = out.line(string(text))
			continue
		}
		if shown[repeatOf(f)] {
			continue
		}
		shown[repeatOf(f)] = true
		_ = out.line(out.paint(bold, fmt.Sprintf("%s:%d: ", f.File, f.Line)), out.paint(severityColors[f.Severity], string(f.Severity)+":"),
			out.paint("", fmt.Sprintf(" %s [%s]", f.Message, f.Code)))
		for _, part := range [][2]string{
			{"line", f.Text}, {"blame", fmt.Sprintf("%s (session %s)", f.Blame, f.Session)}, {"position", f.FEN},
			{"again", v.repeats(i)}, {"next", f.Fix},
		} {
			if part[1] != "" {
				_ = out.line(out.paint(faint, fmt.Sprintf("    %-9s", part[0])), out.paint("", part[1]))
			}
		}
	}
}

// repeats says where else the finding at an index was made.
func (v *verdict) repeats(first int) string {
	group := repeatOf(v.findings[first])
	var lines []string
	for _, f := range v.findings[first+1:] {
		if repeatOf(f) == group && len(lines) < 6 {
			lines = append(lines, fmt.Sprint(f.Line))
		}
	}
	switch more := v.counts[group] - 1; {
	case more == 0:
		return ""
	case more > len(lines):
		return fmt.Sprintf("%d more times: lines %s, ...", more, strings.Join(lines, ", "))
	default:
		return "at line " + strings.Join(lines, ", ")
	}
}
