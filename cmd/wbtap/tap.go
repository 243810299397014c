package main

import (
	"errors"
	"io/fs"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/wbtap/wbtap/tap"
)

// tapFlags are the settings of a tap, from flags and from a settings file.
type tapFlags struct {
	rewriteFlags
	log, name, config string
	noLog             bool
	command           []string
	dir               string // to run the engine in
}

func tapCommand() *cobra.Command {
	var f tapFlags
	cmd := &cobra.Command{
		Use:   "wbtap [flags] [--] ENGINE [ARG...]",
		Short: "See and fix what passes between a chess GUI and its engine",
		Long: `Enter wbtap as the engine command in a chess GUI, with the real engine after it.
It relays and records the session, and changes it only where a flag says so.
Everything from ENGINE on belongs to the engine.`,
		Example: `  xboard -fcp "wbtap --multivar 3 fairymax"    and in another terminal:  wbtap watch`,
		Args:    cobra.ArbitraryArgs,

		DisableFlagsInUseLine: true,
		RunE: func(_ *cobra.Command, args []string) error {
			f.command = args
			if err := f.load(); err != nil {
				return err
			}
			return f.exec()
		},
	}
	f.add(cmd.Flags())
	return cmd
}

func (f *tapFlags) add(flags *pflag.FlagSet) {
	flags.SetInterspersed(false)
	flags.StringVar(&f.log, "log", "", "write the capture to this `FILE`, not to a new one in WBTAP_DIR")
	flags.BoolVar(&f.noLog, "no-log", false, "write no capture")
	flags.StringVar(&f.name, "name", "", "call the session by this `LABEL`")
	flags.StringVar(&f.config, "config", "", "take settings from this TOML `FILE`; flags override it")
	f.rewriteFlags.add(flags)
}

// load reads the files that the flags name, and checks the whole.
func (f *tapFlags) load() error {
	if f.noLog && f.log != "" {
		return errors.New("--log and --no-log exclude each other")
	}
	if f.config != "" {
		file, err := readSettings(f.config)
		if err != nil {
			return err
		}
		f.fillFrom(file)
	}
	if len(f.command) == 0 {
		return errors.New("no engine was given: try wbtap demo, or see wbtap --help")
	}
	return f.rewriteFlags.load()
}

// exec becomes the tap, and returns only if the engine cannot be started.
func (f *tapFlags) exec() error {
	settings := f.settings()
	for _, flag := range [...][2]string{{"log", f.log}, {"name", f.name}, {"config", f.config}} {
		if flag[1] != "" {
			settings = append(settings, flag[0]+" "+flag[1])
		}
	}
	err := tap.Exec(tap.Config{Command: f.command, Log: f.log, NoLog: f.noLog, Label: f.name, Settings: settings, Rewrite: f.Config, Dir: f.dir})
	if errors.Is(err, fs.ErrNotExist) {
		return exitError{err, 127} // as a shell has it
	}
	return exitError{err, 126}
}
