package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"debug/elf"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/wbtap/wbtap/internal/testkit"
)

func TestTheArchiveWorksOutsideTheCheckout(t *testing.T) {
	if testing.Short() || host.system() == "windows" {
		t.Skip("this compiles wbtap afresh, and needs a Unix shell")
	}
	out, home := t.TempDir(), t.TempDir()
	if err := (config{out: out, version: "v9.8.7", targets: []target{host}}).release(io.Discard); err != nil {
		t.Fatal(err)
	}
	folder := fmt.Sprintf("wbtap_v9.8.7_%s_%s", host.system(), host.processor())
	packed, _ := os.ReadFile(filepath.Join(out, folder+".tar.gz"))
	if sums, _ := os.ReadFile(filepath.Join(out, "SHA256SUMS")); string(sums) != fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(packed), folder) {
		t.Fatalf("SHA256SUMS holds %q", sums)
	}
	installed := filepath.Join(home, folder)
	if said, err := exec.Command("tar", "-xzf", filepath.Join(out, folder+".tar.gz"), "-C", home).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	for _, c := range []struct{ name, needs, script, want string }{
		{"version", "sh", "wbtap --version", "wbtap version v9.8.7 ("},
		{"demo", "sh", "cd / && wbtap demo", "\n  3. "},
		{"documents", "sh", "cat LICENSE README.md docs/tap.md completions/_wbtap completions/*.fish completions/*.ps1 >/dev/null && cat LICENSES-*", "==== github.com/spf13/cobra"},
		{"completion", "bash", `bash -c '. completions/wbtap.bash && complete -p wbtap' && wbtap __complete --multi`, "--multivar"},
		{"man page", "man", "man -l man/man1/wbtap.1 | tr -s ' '", "\n wbtap logs prune\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			testkit.Program(t, c.needs)
			cmd := exec.Command("sh", "-c", c.script)
			cmd.Dir, cmd.Env = installed, []string{"HOME=" + home, "PATH=" + installed + ":/usr/bin:/bin"}
			if said, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(said), c.want) {
				t.Errorf("%v, and no %q in:\n%s", err, c.want, said)
			}
		})
	}
	if host.system() == "linux" {
		program, err := elf.Open(filepath.Join(installed, "wbtap"))
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = program.Close() }()
		if libraries, _ := program.ImportedLibraries(); len(libraries) > 0 {
			t.Errorf("it is not static: it needs %s", libraries)
		}
	}
}

func TestZip(t *testing.T) {
	packed, err := archive{"top", time.Now(), []file{{"docs/a.md", []byte("text\n"), 0o644}}}.zip()
	if err != nil {
		t.Fatal(err)
	}
	unpacked, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := fs.ReadFile(unpacked, "top/docs/a.md"); string(got) != "text\n" {
		t.Errorf("%q, %v", got, err)
	}
}

func TestBadFlags(t *testing.T) {
	if _, err := parseTargets("linux/amd64,macos"); err == nil || !strings.Contains(err.Error(), "darwin/arm64") {
		t.Errorf("an unknown target: %v", err)
	}
	if err := (config{version: "../1 0"}).release(io.Discard); err == nil || !strings.Contains(err.Error(), "use letters") {
		t.Errorf("a version that is no file name: %v", err)
	}
}
