package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/pflag"
	"github.com/wbtap/wbtap/internal/tomlfile"
)

// readSettings reads the file of --config, or of a wrapper. Its paths are relative to it.
func readSettings(path string) (*tapFlags, error) {
	data, err := tomlfile.Load(path)
	if err != nil {
		return nil, plainError(err)
	}
	file, err := tomlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	if len(file.Tables) > 0 {
		return nil, file.Tables[0].Fault(`a settings file has no tables; rules go in a file of their own, named with rules = ["FILE"]`)
	}
	if err := file.Top.Check("engine", "args", "dir", "name", "log", "no-log", "multivar", "strategy", "fix", "rules"); err != nil {
		return nil, err
	}
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	f := &tapFlags{command: []string{""}}
	for _, entry := range file.Top.Entries {
		values := []tomlfile.Value{entry.Value}
		if entry.Key == "args" || entry.Key == "fix" || entry.Key == "rules" {
			values = entry.Items()
		}
		for _, v := range values {
			if err := f.set(v, folder); err != nil {
				return nil, err
			}
		}
		if f.noLog && f.log != "" {
			return nil, entry.KeyPlace.Fault("log and no-log exclude each other")
		}
	}
	if f.command[0] == "" {
		f.command = nil
	}
	return f, nil
}

func (f *tapFlags) set(v tomlfile.Value, folder string) (err error) {
	if v.Key == "no-log" {
		f.noLog, err = v.Bool()
		return err
	}
	text, err := v.Text()
	if v.Key == "multivar" || v.Key == "args" {
		text, err = v.TextOrNumber()
	}
	if err != nil || text == "" && v.Key != "args" {
		return err
	}
	path := filepath.FromSlash(text)
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	var flag pflag.Value
	switch v.Key {
	case "engine":
		// A bare name that is not beside the file is looked for on PATH.
		if _, err := exec.LookPath(path); err != nil && filepath.Base(text) == text {
			path = text
		}
		f.command[0] = path
	case "args":
		f.command = append(f.command, text)
	case "dir":
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			return v.Fault(path + " is no folder")
		}
		f.dir = path
	case "name":
		f.name = text
	case "log":
		f.log = path
	case "rules":
		f.ruleFiles = append(f.ruleFiles, path)
	case "multivar":
		flag = (*multiVarFlag)(&f.MultiVar)
	case "strategy":
		flag = (*strategyFlag)(&f.Strategy)
	default:
		flag = (*fixesFlag)(&f.Fixes)
	}
	if flag != nil {
		if err := flag.Set(text); err != nil {
			return v.Fault(v.Key + ": " + err.Error())
		}
	}
	return nil
}

// fillFrom takes from a file what the flags leave open. Fixes and rules add up.
func (f *tapFlags) fillFrom(file *tapFlags) {
	if f.log == "" && !f.noLog {
		f.log, f.noLog = file.log, file.noLog
	}
	if len(f.command) == 0 {
		f.command = file.command
	}
	f.name, f.dir = cmp.Or(f.name, file.name), file.dir
	f.MultiVar, f.Strategy = cmp.Or(f.MultiVar, file.MultiVar), cmp.Or(f.Strategy, file.Strategy)
	f.Fixes, f.ruleFiles = slices.Concat(file.Fixes, f.Fixes), slices.Concat(file.ruleFiles, f.ruleFiles)
}

// settingsText writes the file for a folder. Paths inside that are relative, so that it can be moved whole.
func (f *tapFlags) settingsText(folder string) ([]byte, error) {
	portable := func(path string) string {
		if path == "" {
			return ""
		}
		path, _ = filepath.Abs(path) // the folder itself was found in this way
		if inside, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(inside) {
			return strings.TrimSuffix("./"+filepath.ToSlash(inside), "/.")
		}
		return path
	}
	file := struct {
		Engine   string   `toml:"engine"`
		Args     []string `toml:"args,omitempty"`
		Dir      string   `toml:"dir,omitempty"`
		Name     string   `toml:"name,omitempty"`
		Log      string   `toml:"log,omitempty"`
		NoLog    bool     `toml:"no-log,omitempty"`
		MultiVar string   `toml:"multivar,omitempty"`
		Strategy string   `toml:"strategy,omitempty"`
		Fix      []string `toml:"fix,omitempty"`
		Rules    []string `toml:"rules,omitempty"`
	}{
		Engine: portable(f.command[0]), Args: f.command[1:], Dir: portable(f.dir), Name: f.name, Log: portable(f.log), NoLog: f.noLog,
		Strategy: string(f.Strategy), Fix: (*fixesFlag)(&f.Fixes).each(),
	}
	if f.MultiVar.Lines > 0 {
		file.MultiVar = f.MultiVar.String()
	}
	for _, path := range f.ruleFiles {
		file.Rules = append(file.Rules, portable(path))
	}
	text, err := toml.Marshal(file)
	return append([]byte(`# Settings for the copy of wbtap that has this file's name. Paths are relative to this file.
# The keys are engine, args, dir, name, log, no-log, multivar, strategy, fix and rules.
`), text...), err
}
