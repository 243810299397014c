package check

import (
	"fmt"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
)

type ending struct {
	at         time.Duration // when the GUI stopped waiting; 0 while it has not
	terminated bool          // the GUI has said that it gave up on the engine
	dismissed  bool          // by a signal or the end of its input
	crashed    bool
	long       place // the first very long command
}

func (s *session) checkEnd() {
	switch e := &s.ending; s.Kind {
	case decode.KindQuit:
		e.at = s.here.time
	case decode.KindSignal:
		e.dismissed = e.dismissed || s.Name != "SIGINT"
	case decode.KindEOF:
		e.dismissed = e.dismissed || s.Name == string(decode.GUI)
	case decode.KindNote:
		e.terminated = e.terminated || strings.Contains(s.Value, "Terminating process") || strings.Contains(s.Value, "stalls")
		if strings.Contains(s.Value, "disconnects") {
			s.crash(Error, "the engine disconnected")
		}
	case decode.KindExited, decode.KindKilled:
		if e.at == 0 {
			e.at = s.here.time
		}
		s.checkExit()
		s.checkPending()
	}
}

func (s *session) checkExit() {
	expected := s.quitting || s.ending.dismissed
	switch {
	case s.Kind == decode.KindExited && !expected && (s.Number != 0 || len(s.asked) > 0):
		s.crash(Error, "the engine exited with status "+strings.TrimPrefix(s.Text, "exited "))
	case s.Kind == decode.KindExited || s.Name == "SIGKILL" || s.Name == "SIGTERM" || s.Name == "SIGHUP" || s.Name == "SIGPIPE":
		// It was ended from outside.
	case s.Name == "SIGINT" && !s.isUCI() && !expected:
		s.crash(Error, "the engine died of SIGINT, which XBoard sends unless it declares sigint=0")
	case s.Name != "SIGINT":
		s.crash(errorIf(!expected), "the engine died of "+s.Name)
	}
}

func (s *session) crash(severity Severity, message string) {
	if s.command.line > 0 {
		message += fmt.Sprintf("; the last command was %.60q, on line %d", s.command.text, s.command.line)
	}
	if long := s.ending.long; long.line > 0 && s.heard.line < long.line {
		message += fmt.Sprintf(", and it never spoke after the very long line %d", long.line)
	}
	s.ending.crashed = true
	s.add(fault{code: codeCrash, severity: severity, blame: decode.Engine, in: s.now, message: message})
}
