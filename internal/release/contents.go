package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// copied are the patterns of the checkout's files that keep their place in an archive.
var copied = []string{"LICENSE", "README.md", "docs/*.md", "docs/*.png", "rules/*.toml"}

// printed are the files that wbtap prints, with the arguments that make it do so.
var printed = []struct{ name, args string }{
	{"completions/wbtap.bash", "completion bash"},
	{"completions/_wbtap", "completion zsh"},
	{"completions/wbtap.fish", "completion fish"},
	{"completions/wbtap.ps1", "completion powershell"},
	{"man/man1/wbtap.1", "man-page"},
}

// commonFiles returns what every archive holds.
func (b *builder) commonFiles() (files []file, err error) {
	checkout := os.DirFS(b.root)
	for _, pattern := range copied {
		names, _ := fs.Glob(checkout, pattern) // only a malformed pattern is an error
		for _, name := range names {
			data, err := fs.ReadFile(checkout, name)
			if err != nil {
				return nil, err
			}
			files = append(files, file{name, data, 0o644})
		}
	}
	for _, p := range printed {
		data, err := output(exec.Command(b.native, strings.Fields(p.args)...))
		if err != nil {
			return nil, err
		}
		files = append(files, file{p.name, data, 0o644})
	}
	return files, nil
}

// targetFiles returns the program, and the licences of what is linked into it.
func (b *builder) targetFiles(t target) ([]file, error) {
	path, err := b.compile(t)
	if err != nil {
		return nil, err
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	licences, err := b.licences(t)
	return []file{{t.program(), program, 0o755}, {"LICENSES-OF-LIBRARIES.txt", licences, 0o644}}, err
}

func (b *builder) licences(t target) (text []byte, err error) {
	const nameAndFolder = `{{if .Standard}}Go {{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Dir}}{{end}}`
	list, err := b.goTool(t, "list", "-deps", "-f", nameAndFolder, "./cmd/wbtap")
	if err != nil {
		return nil, err
	}
	for _, module := range slices.Compact(slices.Sorted(strings.Lines(string(list)))) {
		name, dir, _ := strings.Cut(strings.TrimSpace(module), " ")
		entries, _ := os.ReadDir(dir) // finding nothing is the error
		before := len(text)
		for _, entry := range entries {
			stem, _, _ := strings.Cut(strings.ToUpper(entry.Name()), ".")
			if slices.Contains([]string{"LICENSE", "LICENCE", "COPYING", "NOTICE"}, stem) {
				licence, err := os.ReadFile(filepath.Join(dir, entry.Name()))
				if err != nil {
					return nil, err
				}
				text = fmt.Appendf(text, "==== %s: %s\n\n%s\n", name, entry.Name(), licence)
			}
		}
		if len(text) == before && name != "Go" { // a distribution may keep Go's licence elsewhere
			return nil, fmt.Errorf("%s has no licence in %s: find out whether it may be shipped", name, dir)
		}
	}
	return text, nil
}
