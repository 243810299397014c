package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Program returns the path of a real engine, GUI or tool. Where it is missing
// the test is skipped, or under CI fails. With -short it is skipped anyway.
func Program(t testing.TB, name string) string {
	t.Helper()
	if testing.Short() {
		t.Skipf("-short leaves out %s", name)
	}
	for _, candidate := range []string{name, filepath.Join("/usr/games", name)} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed", name)
	}
	t.Skipf("%s is not installed", name)
	return ""
}
