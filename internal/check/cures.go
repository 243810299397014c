package check

import (
	"fmt"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
)

// burst is how close together two moves come that the GUI has written without a wait.
const burst = 5 * time.Millisecond

// cure returns the named fix that works around a fault, or "".
func (s *session) cure(f fault) string {
	switch f.code {
	case codeControlCharacter, codeByteOrderMark, codeNotUTF8, codeStrayBlank:
		return "clean-bytes"
	case codeChatter, codeXBoardMisreads:
		return pick(f.blame == decode.Engine && (s.Kind == decode.KindUnknown || s.Kind == decode.KindComment), "quiet-chatter")
	case codeGluedLines:
		return pick(s.Prompt != "", "quiet-chatter")
	case codeNotation:
		return pick(!strings.Contains(f.message, "lacks"), "notation")
	case codeMateEncoding:
		return "mate-scores"
	case codeBadClock:
		return pick(s.Problem == "" || s.Kind != decode.KindSd && strings.Contains(s.Problem, "."), "clamp-clocks")
	case codeTimeOverrun:
		const step = 50 * time.Millisecond
		return fmt.Sprint("move-margin=", ((s.here.time - s.search.begun - s.search.limit).Truncate(step) + 2*step).Milliseconds())
	case codeNoFeatures, codeMissingFeature:
		return pick(s.state.Feature("ping") != "1", "add-ping")
	case codeMoveWhilePondering:
		return pick(s.isUCI(), "hold-bestmove")
	case codeUnsortedLines:
		return "sort-multipv"
	case codeLateOutput:
		return "pty"
	case codeSlowHandshake:
		return pick(s.commandKind == decode.KindQuit, "pty") // it came out as the engine ended
	case codeNoHandshake:
		return pick(s.heard.line == 0, "pty")
	case codeIllegalMove, codeLegalMoveRejected, codeUnanswered:
		return pick(s.hadBurst && f.blame == decode.Engine, "pace=60")
	default:
		return ""
	}
}

func pick(applies bool, fix string) string {
	if applies {
		return fix
	}
	return ""
}

// nextStep is a fault's advice, with the way around it if there is one.
func (s *session) nextStep(f fault) string {
	switch cure := s.cure(f); {
	case cure == "":
		return fixes[f.code]
	case strings.HasPrefix(cure, "pace"):
		return fixes[f.code] + " This game's moves came in a burst; for an engine that garbles those: wbtap --fix " + cure + " ENGINE"
	default:
		return fixes[f.code] + " To work around it: wbtap --fix " + cure + " ENGINE"
	}
}

// followBursts must see a command before advance does.
func (s *session) followBursts() {
	switch {
	case s.Kind == decode.KindNew:
		s.hadBurst = false
	case s.Kind == decode.KindMove && s.commandKind == decode.KindMove && s.heard.line < s.command.line:
		s.hadBurst = s.hadBurst || s.here.time-s.command.time < burst
	}
}
