package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/tomlfile"
	"github.com/wbtap/wbtap/rewrite"
	"github.com/wbtap/wbtap/rules"
)

// rewriteFlags are the flags that change traffic, which the tap shares with replay.
type rewriteFlags struct {
	rewrite.Config
	ruleFiles []string
}

func (f *rewriteFlags) add(flags *pflag.FlagSet) {
	flags.Var((*multiVarFlag)(&f.MultiVar), "multivar", "give the engine multivar: the N best lines, at most WINDOW centipawns below the best")
	flags.Var((*strategyFlag)(&f.Strategy), "strategy", "how to get those lines: "+strategyNames()+" (default auto)")
	flags.Var((*fixesFlag)(&f.Fixes), "fix", "apply a named fix; may be repeated (see wbtap rules list)")
	flags.StringArrayVar(&f.ruleFiles, "rules", nil, "rewrite lines by the rules in this `FILE`; may be repeated")
}

// load reads the rule files, once all flags are set.
func (f *rewriteFlags) load() error {
	if f.Strategy != "" && f.MultiVar.Lines == 0 {
		return errors.New("--strategy needs --multivar; --multivar 1 leaves the count to the GUI")
	}
	for _, path := range f.ruleFiles {
		data, err := tomlfile.Load(path)
		if err != nil {
			return plainError(err)
		}
		list, err := rules.Parse(path, data)
		if err != nil {
			return err
		}
		f.Rules = append(f.Rules, list...)
	}
	return nil
}

// settings lists the flags that are set, each as its name, a blank and its value.
func (f *rewriteFlags) settings() (list []string) {
	if f.MultiVar.Lines > 0 {
		list = append(list, "multivar "+f.MultiVar.String())
	}
	if f.Strategy != "" {
		list = append(list, "strategy "+string(f.Strategy))
	}
	for _, fix := range f.Fixes {
		list = append(list, "fix "+fix.String())
	}
	for _, path := range f.ruleFiles {
		list = append(list, "rules "+path)
	}
	return list
}

type fixesFlag []rewrite.Fix

func (f *fixesFlag) Type() string { return "NAME[=VALUE]" }

func (f *fixesFlag) String() string { return strings.Join(f.each(), ",") }

func (f *fixesFlag) each() (texts []string) {
	for _, fix := range *f {
		texts = append(texts, fix.String())
	}
	return texts
}

func (f *fixesFlag) Set(text string) error {
	for each := range strings.SplitSeq(text, ",") {
		fix, err := rewrite.ParseFix(each)
		if err != nil {
			return err
		}
		*f = append(*f, fix)
	}
	return nil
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
