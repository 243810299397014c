package export

import (
	"io"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/logs"
)

type script struct{ out io.Writer }

// Script returns an exporter of the commands that the engine was given, to feed it again.
func Script(out io.Writer) Exporter { return script{out} }

func (s script) Add(_ int, e *logs.Entry) (err error) {
	if e.Speaker() == decode.GUI && !e.Dropped {
		_, err = io.WriteString(s.out, e.Text+"\n")
	}
	return err
}

func (script) Close() error { return nil }
