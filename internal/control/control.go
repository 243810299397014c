// Package control is the socket over which the dashboard steers a live tap.
// A connection carries one request and its reply, each a line of JSON.
package control

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/wbtap/wbtap/decode"
)

// Request sets multivar, or else sends a line to one side.
type Request struct {
	MultiVar *decode.MultiVar `json:",omitempty"`
	To       decode.Side      `json:",omitempty"`
	Line     string           `json:",omitempty"`
}

type reply struct{ Error string }

const (
	timeLimit  = 2 * time.Second
	sizeLimit  = 64 << 10
	maxClients = 8
)

// Path returns where this process is to listen: in a folder that only its owner can enter.
func Path() (string, error) {
	base := os.Getenv("XDG_RUNTIME_DIR")
	if info, err := os.Stat(base); err != nil || !info.IsDir() {
		base = os.TempDir()
	}
	const longest = 70 // a socket's whole path must fit in about 100 bytes
	if len(base) > longest {
		base = "/tmp"
	}
	dir, err := filepath.Abs(filepath.Join(base, fmt.Sprint("wbtap-", os.Getuid())))
	if err != nil {
		return "", err
	}
	_ = os.Mkdir(dir, 0o700) // it may exist, which is checked next
	info, err := os.Lstat(dir)
	if err != nil {
		return "", err
	}
	if !info.IsDir() || !isPrivate(info) {
		return "", fmt.Errorf("%s is not a folder of this user alone", dir)
	}
	return filepath.Join(dir, strconv.Itoa(os.Getpid())), nil
}

// Listen opens the socket, and clears away those of taps that were killed.
func Listen(path string) (net.Listener, error) {
	_ = os.Remove(path)
	listener, err := net.Listen("unix", path)
	if err != nil {
		return nil, err
	}
	_ = os.Chmod(path, 0o600) // the folder is what keeps others out
	go func() {
		entries, _ := os.ReadDir(filepath.Dir(path))
		for _, entry := range entries {
			if pid, err := strconv.Atoi(entry.Name()); err == nil && isGone(pid) {
				_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
			}
		}
	}()
	return listener, nil
}

// Serve answers requests until the listener is closed. A client that stalls or
// floods costs a bounded amount, and never holds up handle.
func Serve(listener net.Listener, handle func(Request) error) {
	slots := make(chan struct{}, maxClients)
	for {
		slots <- struct{}{}
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer func() { _ = conn.Close(); <-slots }()
			_ = conn.SetDeadline(time.Now().Add(timeLimit))
			var request Request
			var answer reply
			err := json.NewDecoder(io.LimitReader(conn, sizeLimit)).Decode(&request)
			if err == nil {
				err = handle(request)
			}
			if err != nil {
				answer.Error = err.Error()
			}
			_ = json.NewEncoder(conn).Encode(answer) // the client may be gone
		}()
	}
}

// Call makes a request of the tap that listens at path.
func Call(path string, request Request) error {
	if path == "" {
		return errors.New("this session has no control socket")
	}
	conn, err := net.DialTimeout("unix", path, timeLimit)
	if err != nil {
		return fmt.Errorf("the tap cannot be reached: %w", err)
	}
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(2 * timeLimit))
	var answer reply
	if err = json.NewEncoder(conn).Encode(request); err == nil {
		err = json.NewDecoder(io.LimitReader(conn, sizeLimit)).Decode(&answer)
	}
	switch {
	case err != nil:
		return fmt.Errorf("the tap did not answer: %w", err)
	case answer.Error != "":
		return errors.New(answer.Error)
	default:
		return nil
	}
}
