//go:build !race

package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/wbtap/wbtap/logs"
)

// capped runs wbtap with at most 256 MiB of data, of which Go's runtime reserves a third. Each input here is larger.
func capped(dir string, args ...string) *exec.Cmd {
	return command(dir, "sh", append([]string{"-c", `ulimit -d 262144; exec "$0" "$@"`, self}, args...)...)
}

const beyondTheCap = 300 << 20

// endless repeats its text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func repeated(text string, size int64) io.Reader {
	return io.LimitReader(&endless{text: strings.Repeat(text, 1<<16/len(text)+1)}, size)
}

type counter int64

func (c *counter) Write(p []byte) (int, error) { *c += counter(len(p)); return len(p), nil }

func TestAnEndlessLineUnderAMemoryCap(t *testing.T) {
	rules := write(t, filepath.Join(t.TempDir(), "r.toml"), "[[rule]]\nwhen = 'true'\ndelay = '1ms'\n")
	for _, flags := range []string{"", "--multivar 3", "--fix clean-bytes,quiet-chatter,pace=1 --rules " + rules} {
		var came counter
		cmd := capped(t.TempDir(), append(strings.Fields(flags), "cat")...)
		cmd.Stdin, cmd.Stdout = repeated("x", beyondTheCap), &came
		if err := cmd.Run(); err != nil || came != beyondTheCap {
			t.Errorf("%q: %d bytes came back: %v", flags, came, err)
		}
		if first := captured(t, cmd.Dir)[0]; !first.Cut || len(first.Text) != logs.MaxLine {
			t.Errorf("%q: %d bytes were recorded, cut %v", flags, len(first.Text), first.Cut)
		}
	}
}

func TestAFloodBehindADelayUnderAMemoryCap(t *testing.T) {
	dir, line := t.TempDir(), "# "+strings.Repeat("x", 4093)+"\n"
	write(t, filepath.Join(dir, "r.toml"), "[[rule]]\nmatch = '^#'\ndelay = '1h'\n")
	cmd := capped(dir, "--no-log", "--rules", "r.toml", "--fix", "pace=600000", "cat")
	p := startCommand(t, cmd)
	go func() { _, _ = io.Copy(p.in, repeated(line, 2*beyondTheCap)) }()
	if n, err := io.CopyN(io.Discard, p.lines, beyondTheCap); err != nil {
		t.Errorf("%d bytes came back: %v", n, err)
	}
}

// The archive's middle is repeated, so that it unpacks to more than the cap.
func TestAnArchiveThatExpandsUnderAMemoryCap(t *testing.T) {
	pack := map[string]func(io.Writer) io.WriteCloser{
		"gzip": func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
		"zstd": func(w io.Writer) io.WriteCloser { z, _ := zstd.NewWriter(w); return z },
	}
	for name, c := range map[string]struct{ packer, middle string }{
		"one line":  {"gzip", "x"},
		"long ones": {"zstd", "< # " + strings.Repeat("x", 1<<16) + "\n"},
	} {
		member := func(text io.Reader) []byte {
			var b bytes.Buffer
			w := pack[c.packer](&b)
			_, _ = io.Copy(w, text) // a buffer cannot fail
			_ = w.Close()
			return b.Bytes()
		}
		archive := string(member(strings.NewReader("> xboard\n> protover 2\n< feature done=1\n< # "))) +
			strings.Repeat(string(member(repeated(c.middle, 1<<20))), beyondTheCap>>20) + string(member(strings.NewReader("\n> ping 1\n< pong 7\n")))
		dir := t.TempDir()
		write(t, filepath.Join(dir, "log"), archive)
		for command, want := range map[string]string{"show --filter kind==\"pong\" log": "pong 7", "check log": "bad-pong"} {
			if out, _ := capped(dir, strings.Fields(command)...).CombinedOutput(); !bytes.Contains(out, []byte(want)) {
				t.Errorf("%s, %s: %.300s", name, command, out)
			}
		}
	}
}

func TestEndlessSessionsUnderAMemoryCap(t *testing.T) {
	dir := t.TempDir()
	var log strings.Builder
	for i := range 80_000 {
		fmt.Fprintf(&log, "#wblog 1\n#pid %d\n1 > uci\n2 < uciok\n3 > position startpos\n4 > go\n5 < bestmove e2e4\n", i)
	}
	write(t, filepath.Join(dir, "log"), log.String())
	for command, want := range map[string]string{"stats": "(all others): games 78001 ", "export --to wblog": "#pid 79999\n"} {
		if out, err := capped(dir, append(strings.Fields(command), "log")...).Output(); !bytes.Contains(out, []byte(want)) {
			t.Errorf("%s: %v", command, err)
		}
	}
}

func TestHugeDeclarationsUnderAMemoryCap(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "log"), "> xboard\n> variant big\n< setup (PNpn) 1000000x1000000+1000000_fairy 999999999/999999999 w 0 1\n> a1a2\n")
	if out, _ := capped(dir, "check", "log").CombinedOutput(); !bytes.Contains(out, []byte("36")) {
		t.Errorf("a huge board: %.500s", out)
	}
	if out, _ := capped(dir, "--config", "/dev/zero", "cat").CombinedOutput(); !bytes.Contains(out, []byte("larger than the limit")) {
		t.Errorf("an endless settings file: %.500s", out)
	}
	write(t, filepath.Join(dir, "deep.toml"), "[[rule]]\nafter = "+strings.Repeat("[", 500_000)+strings.Repeat("]", 500_000))
	write(t, filepath.Join(dir, "long.toml"), "[[rule]]\ndrop = true\nwhen = '"+strings.Repeat("(", 500_000)+"'")
	write(t, filepath.Join(dir, "wide.toml"), strings.Repeat("[[rule]]\ndrop = true\nmatch = '"+strings.Repeat(`\pL{1000}`, 100)+"'\n", 1000))
	write(t, filepath.Join(dir, "many.toml"), strings.Repeat("[[rule]]\ndrop = true\nwhen = '"+strings.Repeat(`text matches "a{999}" || `, 39)+"true'\n", 1000))
	for _, file := range []string{"deep.toml", "long.toml", "wide.toml", "many.toml"} {
		if out, _ := capped(dir, "--rules", file, "cat").CombinedOutput(); !bytes.HasPrefix(out, []byte("wbtap: "+file+":")) {
			t.Errorf("%s: %.300s", file, out)
		}
	}
}
