package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// target is a GOOS and a GOARCH, with a slash between.
type target string

const host = target(runtime.GOOS + "/" + runtime.GOARCH)

func (t target) system() string    { return path.Dir(string(t)) }
func (t target) processor() string { return path.Base(string(t)) }

func (t target) program() string {
	if t.system() == "windows" {
		return "wbtap.exe"
	}
	return "wbtap"
}

// builder compiles one checkout.
type builder struct {
	root, scratch string
	version       string
	time          time.Time // the commit's, so that a commit always gives the same archives
	native        string    // wbtap for this machine, which prints the completions and the man page
}

func newBuilder(scratch, version string) (*builder, error) {
	b := &builder{scratch: scratch, time: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)} // a zip holds none earlier
	root, err := b.goTool(host, "list", "-f", "{{.Dir}}", "-m", "github.com/wbtap/wbtap")
	if err != nil {
		return nil, fmt.Errorf("run this in a checkout of wbtap: %w", err)
	}
	b.root = strings.TrimSpace(string(root))
	b.version = cmp.Or(version, b.git("describe", "--tags", "--always", "--dirty"), "devel")
	if !regexp.MustCompile(`^[\w.+-]+$`).MatchString(b.version) {
		return nil, fmt.Errorf("the version %q is to be part of a file's name: give -version, and use letters, digits and . + - _", b.version)
	}
	if seconds, err := strconv.ParseInt(b.git("log", "-1", "--format=%ct"), 10, 64); err == nil {
		b.time = time.Unix(seconds, 0).UTC()
	}
	b.native, err = b.compile(host)
	return b, err
}

// git returns nothing where the source did not come from git.
func (b *builder) git(args ...string) string {
	out, _ := output(exec.Command("git", append([]string{"-C", b.root}, args...)...))
	return strings.TrimSpace(string(out))
}

// compile returns the path of a static, stripped program that holds no path of this machine.
func (b *builder) compile(t target) (string, error) {
	program := filepath.Join(b.scratch, string(t), t.program())
	_, err := b.goTool(t, "build", "-trimpath", "-buildvcs=false", "-ldflags", "-s -w -X main.release="+b.version, "-o", program, "./cmd/wbtap")
	return program, err
}

func (b *builder) goTool(t target, args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	// The levels are the oldest, whatever the builder's own environment asks for.
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0", "GOOS="+t.system(), "GOARCH="+t.processor())
	cmd.Dir = b.root
	return output(cmd)
}

func output(cmd *exec.Cmd) ([]byte, error) {
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, complaints.String())
	}
	return out, nil
}
