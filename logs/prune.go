package logs

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// MaxSize returns the limit on the captures in [Dir]: WBTAP_MAX_SIZE, or else 2 GiB.
func MaxSize() (int64, error) {
	text := os.Getenv("WBTAP_MAX_SIZE")
	if text == "" {
		return 2 << 30, nil
	}
	size, err := ParseSize(text)
	if err != nil {
		return 0, fmt.Errorf("WBTAP_MAX_SIZE: %w", err)
	}
	return size, nil
}

// ParseSize reads bytes, or a number with K, M or G for powers of 1024.
func ParseSize(text string) (int64, error) {
	number := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(strings.TrimSpace(text)), "B"), "I")
	shift := 0
	if number != "" {
		if shift = 10 * (strings.IndexByte("KMG", number[len(number)-1]) + 1); shift > 0 {
			number = number[:len(number)-1]
		}
	}
	size, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if size *= float64(int64(1) << shift); err != nil || !(size >= 0 && size < 1<<62) {
		return 0, fmt.Errorf("%q is not a size such as 500M or 2G", text)
	}
	return int64(size), nil
}

// Prune removes the oldest captures of a folder until they take no more than a
// size, and returns their paths. It spares those that are live, those that a
// user named with --log, and the paths in spare, which it does not even open:
// closing a file gives up this process's lock on it.
func Prune(dir string, size int64, spare ...string) (removed []string, err error) {
	files, err := list(dir, true)
	files = slices.DeleteFunc(files, func(f listed) bool { return f.linked })
	var total int64
	for _, f := range files {
		total += f.Size()
	}
	for _, f := range files {
		if total <= size {
			break
		}
		isSpared := slices.ContainsFunc(spare, func(path string) bool {
			info, err := os.Stat(path)
			return err == nil && os.SameFile(info, f.FileInfo)
		})
		if isSpared || !isDisposable(f.path) {
			continue
		}
		// Another tap may be pruning too.
		if failed := os.Remove(f.path); failed == nil {
			removed = append(removed, f.path)
		} else if !errors.Is(failed, os.ErrNotExist) {
			err = errors.Join(err, failed)
			continue
		}
		total -= f.Size()
	}
	pruneLinks(dir)
	return removed, err
}

// DemoMark is in the names of the demo's captures, which use --log but are not the user's own.
const DemoMark = "-demo-"

func isDisposable(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return errors.Is(err, os.ErrNotExist)
	}
	defer func() { _ = file.Close() }()
	lines := bufio.NewScanner(file)
	if isLive(file) || !lines.Scan() || !strings.HasPrefix(lines.Text(), magic) {
		return false
	}
	for lines.Scan() && strings.HasPrefix(lines.Text(), "#") {
		if strings.HasPrefix(lines.Text(), "#set log ") {
			return strings.Contains(filepath.Base(path), DemoMark)
		}
	}
	return true
}
