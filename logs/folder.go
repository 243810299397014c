package logs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const extension = ".wblog"

// Dir returns the folder of captures: WBTAP_DIR, or else one in the user's state folder.
func Dir() (string, error) {
	if dir := os.Getenv("WBTAP_DIR"); dir != "" {
		return dir, nil
	}
	state, err := os.Getenv("XDG_STATE_HOME"), error(nil)
	switch {
	case filepath.IsAbs(state):
	case runtime.GOOS == "windows":
		state, err = os.UserCacheDir()
	case runtime.GOOS == "darwin":
		state, err = os.UserConfigDir()
	default:
		state, err = os.UserHomeDir()
		state = filepath.Join(state, ".local", "state")
	}
	if err != nil {
		return "", fmt.Errorf("no folder for captures (%w): set WBTAP_DIR", err)
	}
	return filepath.Join(state, "wbtap"), nil
}

// Create opens the file for a new session, which counts as live until it is closed.
//
// With no path it makes one in [Dir]. A path that holds a finished capture is
// appended to. One that is in use or holds anything else is left alone, and a
// number is added to the name.
func Create(path string, h Header) (*os.File, error) {
	if path == "" {
		dir, err := Dir()
		if err != nil {
			return nil, err
		}
		path = filepath.Join(dir, h.Start.Format("20060102-150405.000-")+fileName(h.ID())+extension)
	} else {
		defer func() { link(path) }()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	ext := filepath.Ext(path)
	stem := strings.TrimSuffix(path, ext)
	for n := 2; n < 1000; n++ {
		f, err := openToAppend(path)
		if err != nil || lock(f) && takesSession(f) {
			return f, err
		}
		_ = f.Close()
		path = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
	return nil, fmt.Errorf("%s%s: every numbered name is taken", stem, ext)
}

func fileName(id string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>| `, r) {
			return '_'
		}
		return r
	}, strings.ToValidUTF8(id[:min(len(id), 80)], "_"))
}

// takesSession reports whether f is empty, or a capture that ends with a whole record.
func takesSession(f *os.File) bool {
	info, err := f.Stat()
	if err != nil || info.Size() == 0 {
		return err == nil
	}
	first, last := make([]byte, len(magic)), make([]byte, 1)
	_, errFirst := f.ReadAt(first, 0)
	_, errLast := f.ReadAt(last, info.Size()-1)
	return errFirst == nil && errLast == nil && string(first) == magic && last[0] == '\n'
}

// List returns the captures in a folder, the one least recently written first.
// A folder that does not exist has none.
func List(dir string) ([]string, error) { return listPaths(dir, true) }

// ListAll is [List] with the folder's other files too, which may be logs.
func ListAll(dir string) ([]string, error) { return listPaths(dir, false) }

func listPaths(dir string, capturesAlone bool) (paths []string, err error) {
	files, err := list(dir, capturesAlone)
	for _, f := range files {
		paths = append(paths, f.path)
	}
	return paths, err
}

type listed struct {
	os.FileInfo
	path   string
	linked bool
}

func list(dir string, capturesAlone bool) (files []listed, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	add := func(path string, linked bool) {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			files = append(files, listed{info, path, linked})
		}
	}
	for _, entry := range entries {
		if !capturesAlone || filepath.Ext(entry.Name()) == extension {
			add(filepath.Join(dir, entry.Name()), false)
		}
	}
	for _, target := range links(dir) {
		add(target, true)
	}
	slices.SortFunc(files, func(a, b listed) int { return cmp.Or(a.ModTime().Compare(b.ModTime()), cmp.Compare(a.path, b.path)) })
	return files, nil
}
