package logs

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestACaptureElsewhereIsListedOnceUntilItIsGone(t *testing.T) {
	dir, path := t.TempDir(), filepath.Join(t.TempDir(), "my game.log")
	t.Setenv("WBTAP_DIR", dir)
	for range 2 {
		f, err := Create(path, Header{})
		if err := errors.Join(err, f.Close()); err != nil {
			t.Fatal(err)
		}
	}
	pruneLinks(dir)
	if got, err := List(dir); err != nil || !slices.Equal(got, []string{path}) {
		t.Errorf("listed %q, %v", got, err)
	}
	_ = os.Remove(path)
	_, err := Prune(dir, 0)
	if left, _ := os.ReadDir(filepath.Join(dir, linkFolder)); err != nil || len(left) > 0 {
		t.Errorf("left %v, %v", left, err)
	}
}
