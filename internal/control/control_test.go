package control

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/wbtap/wbtap/internal/testkit"
)

// serve answers each request with its line as the error, until the test ends.
func serve(t *testing.T) (path string) {
	path, err := Path()
	if err != nil {
		t.Fatal(err)
	}
	listener, err := Listen(path)
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		Serve(listener, func(r Request) error { return errors.New(r.Line) })
	}()
	t.Cleanup(func() {
		_ = listener.Close()
		<-done
		if err := Call(path, Request{}); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("after Close: %v", err)
		}
	})
	return path
}

func TestEachClientGetsItsOwnReply(t *testing.T) {
	path := serve(t)
	var clients sync.WaitGroup
	for i := range 2 * maxClients {
		clients.Go(func() {
			line := strings.Repeat("x", 1+1000*i)
			if err := Call(path, Request{Line: line}); err == nil || err.Error() != line {
				t.Errorf("client %d: %.100v", i, err)
			}
		})
	}
	clients.Wait()
}

func TestASilentClientIsDroppedAndBlocksNoOther(t *testing.T) {
	path := serve(t)
	silent, err := dial(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = silent.Close() }()
	if err := Call(path, Request{}); err != nil {
		t.Error(err)
	}
	if err := silent.SetDeadline(time.Now().Add(testkit.Patience)); err != nil {
		t.Fatal(err)
	}
	if rest, err := io.ReadAll(silent); err != nil {
		t.Errorf("%q, %v", rest, err)
	}
}

func TestACaptureCannotAimARequestAtAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "notes")
	_ = os.WriteFile(path, []byte("mine"), 0o600)
	err := Call(path, Request{Line: "quit"})
	if text, _ := os.ReadFile(path); err == nil || string(text) != "mine" {
		t.Errorf("%v, and the file holds %q", err, text)
	}
}
