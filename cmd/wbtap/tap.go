package main

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/rewrite"
	"github.com/wbtap/wbtap/tap"
)

func tapCommand() *cobra.Command {
	var config tap.Config
	cmd := &cobra.Command{
		Use:   "wbtap [flags] [--] ENGINE [ARG...]",
		Short: "See and fix what passes between a chess GUI and its engine",
		Long: `Enter wbtap as the engine command in a chess GUI, with the real engine after it.
It relays and records the session, and changes it only where a flag says so.
Everything from ENGINE on belongs to the engine.`,
		Example: `  xboard -fcp "wbtap --multivar 3 fairymax"    and in another terminal:  wbtap watch`,
		Args:    cobra.ArbitraryArgs,

		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch flags := cmd.Flags(); {
			case len(args) == 0:
				return errors.New("no engine was given: try wbtap demo, or see wbtap --help")
			case config.NoLog && flags.Changed("log"):
				return errors.New("--log and --no-log exclude each other")
			case flags.Changed("strategy") && !flags.Changed("multivar"):
				return errors.New("--strategy needs --multivar; --multivar 1 leaves the count to the GUI")
			}
			config.Command = args
			cmd.Flags().Visit(func(f *pflag.Flag) { config.Settings = append(config.Settings, f.Name+" "+f.Value.String()) })
			err := tap.Exec(config)
			if errors.Is(err, fs.ErrNotExist) {
				return exitError{err, 127} // as a shell has it
			}
			return exitError{err, 126}
		},
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	flags.StringVar(&config.Log, "log", "", "write the capture to this `FILE`, not to a new one in WBTAP_DIR")
	flags.BoolVar(&config.NoLog, "no-log", false, "write no capture")
	flags.StringVar(&config.Label, "name", "", "call the session by this `LABEL`")
	addRewriteFlags(flags, &config.Rewrite)
	return cmd
}

func addRewriteFlags(flags *pflag.FlagSet, config *rewrite.Config) {
	flags.Var((*multiVarFlag)(&config.MultiVar), "multivar", "give the engine multivar: the N best lines, at most WINDOW centipawns below the best")
	flags.Var((*strategyFlag)(&config.Strategy), "strategy", "how to get those lines: "+strategyNames()+" (default auto)")
}

type multiVarFlag decode.MultiVar

func (f *multiVarFlag) Type() string { return "N[,WINDOW]" }

func (f *multiVarFlag) String() string { return decode.MultiVar(*f).String() }

func (f *multiVarFlag) Set(text string) error {
	value, err := decode.ParseMultiVar(text)
	*f = multiVarFlag(value)
	return err
}

type strategyFlag rewrite.Strategy

func (f *strategyFlag) Type() string   { return "NAME" }
func (f *strategyFlag) String() string { return string(*f) }

func (f *strategyFlag) Set(text string) error {
	if !slices.Contains(rewrite.Strategies(), rewrite.Strategy(text)) {
		return errors.New("want one of " + strategyNames())
	}
	*f = strategyFlag(text)
	return nil
}

func strategyNames() string {
	var names []string
	for _, s := range rewrite.Strategies() {
		names = append(names, string(s))
	}
	return strings.Join(names, ", ")
}
