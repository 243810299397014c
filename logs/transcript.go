package logs

import (
	"strings"

	"github.com/wbtap/wbtap/decode"
)

// parseTranscript reads "> uci" and "< uciok".
func parseTranscript(line string, s *said) bool {
	ok := cutArrow(&line, s)
	s.text = afterBlank(line)
	return ok && !strings.HasPrefix(line, ">") && !strings.HasPrefix(line, "<")
}

// parseBare reads what was copied from a terminal, where only the command shows who spoke.
func parseBare(line string, s *said) bool {
	s.text = line
	return true
}

// guessSide gives a line to the GUI if it is a command and no plain reply. All chatter is the engine's.
func guessSide(state *decode.Session, text string) decode.Side {
	var command, reply decode.Event
	state.Decode(decode.GUI, text, &command)
	state.Decode(decode.Engine, text, &reply)
	// These replies read as commands too: "draw", "?", and "#" in edit mode.
	ambiguous := reply.Kind == decode.KindTell || reply.Kind == decode.KindBound || reply.Kind == decode.KindComment
	skippedWords := command.Protocol == decode.UCI && command.Problem != "" && !strings.HasPrefix(text, string(command.Kind))
	if command.Kind != decode.KindUnknown && !skippedWords && (!isKnown(&reply) || ambiguous) {
		return decode.GUI
	}
	return decode.Engine
}
