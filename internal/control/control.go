// Package control is the socket over which the dashboard steers a live tap.
// A connection carries one request and its reply, each a line of JSON.
package control

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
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

// conn is a Unix socket, or on Windows a named pipe.
type conn interface {
	io.ReadWriteCloser
	SetDeadline(time.Time) error
}

// Serve answers requests until the listener is closed. A client that stalls or
// floods costs a bounded amount, and never holds up handle.
func Serve(listener *Listener, handle func(Request) error) {
	slots := make(chan struct{}, maxClients)
	for {
		slots <- struct{}{}
		conn, err := listener.accept()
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
	conn, err := dial(path)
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
