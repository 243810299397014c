package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/wbtap/wbtap/internal/visible"
	"github.com/wbtap/wbtap/tap"
)

type wrapFlags struct {
	tapFlags
	out   string
	force bool
}

func wrapCommand() *cobra.Command {
	var f wrapFlags
	cmd := &cobra.Command{
		Use:   "wrap [flags] ENGINE [ARG...]",
		Short: "Make a program that is the tapped engine, for GUIs that take no arguments",
		Long: `Make a renamed copy of wbtap, with a TOML file of the same name beside it. Picked
as an engine in a GUI, the copy taps ENGINE with the flags that are given here.
The engine is neither moved nor changed.`,
		Example:               "  wbtap wrap --multivar 3 engines/stockfish",
		DisableFlagsInUseLine: true,
		RunE: func(_ *cobra.Command, args []string) error {
			if f.command = args; len(args) == 0 && f.config == "" {
				return errors.New("wrap needs an engine (see wbtap wrap --help)")
			}
			if err := f.load(); err != nil {
				return err
			}
			return plainError(f.wrap())
		},
	}
	f.add(cmd.Flags())
	cmd.Flags().StringVar(&f.out, "out", "", "the copy's `PATH`, or its folder (default ENGINE-wbtap, beside an engine given by its path, or else here)")
	cmd.Flags().BoolVar(&f.force, "force", false, "replace the copy and its TOML file if they exist")
	return cmd
}

func (f *wrapFlags) wrap() error {
	self, errSelf := os.Executable()
	engine, errEngine := tap.FindEngine(f.command[0])
	out, errOut := filepath.Abs(f.outPath())
	if err := errors.Join(errSelf, errEngine, errOut); err != nil {
		return err
	}
	if err := f.refuse(self, engine, out); err != nil {
		return err
	}
	// The GUI starts the copy in some other folder, where such an argument would name nothing.
	if f.dir == "" && slices.ContainsFunc(f.command[1:], namesLocalFile) {
		f.dir = "."
	}
	f.command[0] = engine
	settings, errSettings := f.settingsText(filepath.Dir(out))
	program, errProgram := os.ReadFile(self)
	if err := errors.Join(errSettings, errProgram, os.MkdirAll(filepath.Dir(out), 0o755)); err != nil {
		return err
	}
	if err := replaceFile(out, program, 0o755); err != nil {
		return fmt.Errorf("%s cannot be written: %w; close any GUI that is running it, or choose another place with --out", out, errors.Unwrap(err))
	}
	if err := replaceFile(settingsPath(out), settings, 0o644); err != nil {
		return errors.Join(err, os.Remove(out))
	}
	fmt.Printf("In the GUI, pick this file as the engine:\n    %s\nIts settings are in %s.\n", visible.String(out), visible.String(settingsPath(out)))
	return nil
}

func (f *wrapFlags) outPath() string {
	engine, out := f.command[0], f.out
	name := filepath.Base(engine)
	if ext := filepath.Ext(name); slices.Contains([]string{".exe", ".bat", ".cmd", ".sh", ".py"}, strings.ToLower(ext)) {
		name = strings.TrimSuffix(name, ext)
	}
	name += "-wbtap"
	if info, err := os.Stat(out); out == "" {
		out = filepath.Join(filepath.Dir(engine), name)
	} else if err == nil && info.IsDir() || os.IsPathSeparator(out[len(out)-1]) {
		out = filepath.Join(out, name)
	}
	if runtime.GOOS == "windows" && withoutExe(out) == out {
		out += ".exe"
	}
	return out
}

// refuse says why the copy must not be made, if it must not.
func (f *wrapFlags) refuse(self, engine, out string) error {
	_, isWrapper := wrapperSettings(engine)
	switch {
	case f.WantsTerminal() && runtime.GOOS == "windows":
		return errors.New("the fix pty is not for Windows")
	case sameFile(engine, out) || sameFile(engine, settingsPath(out)):
		return fmt.Errorf("%s is the engine itself, and the copy would start itself in a loop; choose another --out", out)
	case isWrapper && isCopyOf(engine, self):
		return fmt.Errorf("%s is a wrapper already, and wrapping it could make a loop; wrap the engine, or edit %s", engine, settingsPath(engine))
	case len(f.command) == 1 && isCopyOf(engine, self):
		return fmt.Errorf("%s is wbtap itself, and would wrap itself in a loop; give the engine", engine)
	case sameFile(self, out) || isOwnName(out):
		return fmt.Errorf("%s: the copy needs a name of its own; choose another --out", out)
	case slices.ContainsFunc(f.ruleFiles, func(path string) bool { return sameFile(path, settingsPath(out)) }):
		return fmt.Errorf("%s is a rule file, and the settings would replace it; choose another --out", settingsPath(out))
	}
	for _, path := range [...]string{out, settingsPath(out)} {
		if _, err := os.Lstat(path); err == nil && !f.force {
			return fmt.Errorf("%s exists; --force replaces it, and --out chooses another name", path)
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// isCopyOf reports whether a program is wbtap, in this version or another.
func isCopyOf(program, self string) bool {
	if sameFile(program, self) {
		return true
	}
	info, err := os.Stat(program)
	if err != nil || info.Size() > 100<<20 {
		return false
	}
	data, _ := os.ReadFile(program) // what cannot be read is not known to be a copy
	return strings.Contains(string(data), "github.com/wbtap/wbtap/tap.Exec")
}

func namesLocalFile(arg string) bool {
	if _, value, isOption := strings.Cut(arg, "="); isOption {
		arg = value
	}
	_, err := os.Stat(arg)
	return err == nil && !filepath.IsAbs(arg)
}

// replaceFile never leaves half a file, and never writes through a link or into a running program.
func replaceFile(path string, data []byte, mode os.FileMode) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".wbtap-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = file.Write(data)
	for _, step := range [...]error{err, file.Close(), os.Chmod(file.Name(), mode)} {
		if step != nil {
			return step
		}
	}
	return os.Rename(file.Name(), path)
}
