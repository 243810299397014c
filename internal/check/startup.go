package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/describe"
)

type startUp struct {
	done     bool  // the engine has declared all that it has
	protover place // while the GUI waits for features
	features bool
	held     place // the done=0
	refusal  place // of the protocol, which matters unless the GUI tries the other one next
	wrong    bool
	early    place // a uciok before any uci
}

func (s *session) checkStartUp() {
	u := &s.startUp
	if s.From == decode.GUI {
		s.checkGreeting()
		return
	}
	switch {
	case s.From != decode.Engine:
	case !u.done && u.refusal.line == 0 && !u.wrong && s.refusesProtocol():
		u.refusal, s.explained = s.here, true
	case s.Kind == decode.KindUCIOK && s.Answers == nil && !s.greeted:
		u.early = s.here
	case s.Kind == decode.KindUCIOK && s.Answers != nil, s.Kind == decode.KindFeature && s.Answers != nil:
		u.done, u.protover = true, place{}
		s.checkDeclared()
	case s.Kind == decode.KindFeature:
		if u.features = true; u.held.line == 0 && s.state.Feature("done") == "0" {
			u.held = s.here
		}
	}
}

func (s *session) checkGreeting() {
	switch u := &s.startUp; s.Kind {
	case decode.KindUCI, decode.KindXBoard:
		if u.early.line != 0 && s.Kind == decode.KindUCI {
			s.add(fault{
				code: codeUnaskedReply, severity: Warning, blame: decode.Engine, at: u.early,
				message: "uciok came before uci, so a GUI may end the handshake before it has seen any option",
			})
		}
		*u = startUp{done: u.done}
	case decode.KindProtover:
		u.protover = s.here
	case decode.KindAccepted, decode.KindRejected:
	default:
		if s.reportRefusal(); u.protover.line == 0 || u.wrong || s.Kind != decode.KindNew || s.state.Feature("done") == "0" {
			return
		}
		// A script may send everything at once, with the features still to come.
		if waited := s.here.time-u.protover.time >= time.Second; waited || u.features || s.heard.line > u.protover.line && !s.timed {
			message := "the engine sent no features, so the GUI had to wait and then assume protocol version 1"
			if u.features {
				message = "the features do not end in done=1, so the GUI had to wait for more"
			}
			s.add(fault{code: codeNoFeatures, severity: Warning, blame: decode.Engine, at: u.protover, message: message})
		}
		u.protover = place{}
	}
}

// refusesProtocol reports whether the engine has turned down the greeting, or answered in the other protocol.
func (s *session) refusesProtocol() bool {
	if !s.greeted || s.Kind != decode.KindUnknown && s.Kind != decode.KindError && s.Kind != decode.KindIllegal {
		return false
	}
	text := strings.ToLower(s.here.text)
	words := strings.FieldsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' })
	refuses := slices.ContainsFunc([]string{"unknown", "unkown", "unrecogni", "invalid", "illegal", "error"}, func(w string) bool { return strings.Contains(text, w) }) //nolint:misspell // as engines spell it
	if s.isUCI() {
		return refuses && slices.Contains(words, "uci")
	}
	// An old CECP engine refuses the greeting in CECP's own words.
	return refuses && slices.Contains(words, "xboard") && s.Kind != decode.KindIllegal && !strings.HasPrefix(text, "error (")
}

func (s *session) reportRefusal() {
	u := &s.startUp
	if u.refusal.line == 0 {
		return
	}
	message := "the GUI speaks CECP but the engine rejects it; it is probably a UCI engine"
	if s.isUCI() {
		message = "the GUI speaks UCI but the engine rejects it; it is probably a WinBoard engine"
	}
	s.add(fault{code: codeWrongProtocol, severity: Error, blame: decode.GUI, at: u.refusal, message: message})
	u.refusal, u.wrong = place{}, true
}

// checkDeclared looks at the handshake once it is complete.
func (s *session) checkDeclared() {
	if took := s.here.time - s.Answers.At; took > patience {
		s.say(codeSlowHandshake, errorIf(s.gui.handshake > 0 && took > s.gui.handshake),
			fmt.Sprintf("the handshake took %s; fastchess and python-chess wait 10s, and Cute Chess 35s", describe.Duration(took)))
	}
	missing := slices.DeleteFunc(slices.Clone(guiNamed("python-chess").needs), func(name string) bool { return s.state.Feature(name) == "1" })
	if s.Kind == decode.KindFeature && len(missing) > 0 {
		severity := Note
		if s.gui.needs != nil {
			severity = Error
		}
		s.say(codeMissingFeature, severity, fmt.Sprintf("the features end without %s=1, so python-chess refuses this engine", strings.Join(missing, "=1 and ")))
	}
}

func (s *session) checkOptions() {
	if s.Kind != decode.KindSetOption || !s.startUp.done || s.explained {
		return
	}
	i := slices.IndexFunc(s.state.Options(), func(o decode.Option) bool { return strings.EqualFold(o.Name, s.Name) })
	if i < 0 {
		s.say(codeUnknownOption, Warning, fmt.Sprintf("the engine did not offer an option %q", s.Name))
		return
	}
	offered := ""
	switch o, value := s.state.Options()[i], strings.TrimSpace(s.Value); {
	case o.IsNumeric():
		if n, err := strconv.ParseInt(value, 10, 64); err != nil || n < o.Min || n > o.Max {
			offered = fmt.Sprintf("a number from %d to %d", o.Min, o.Max)
		}
	case o.Type == "combo" && !slices.ContainsFunc(o.Choices, func(c string) bool { return strings.EqualFold(c, value) }):
		offered = "one of " + strings.Join(o.Choices[:min(len(o.Choices), 8)], ", ")
	case o.Type == "check" && s.isUCI() && !strings.EqualFold(value, "true") && !strings.EqualFold(value, "false"):
		offered = "true or false"
	case o.Type == "check" && !s.isUCI() && value != "0" && value != "1":
		offered = "0 or 1"
	}
	if offered != "" {
		s.say(codeOptionRange, Warning, fmt.Sprintf("%s takes %s, not %q", s.Name, offered, s.Value))
	}
}

// optional are the commands that the protocol lets an engine refuse.
var optional = []decode.Kind{
	decode.KindComputer, decode.KindRandom, decode.KindName, decode.KindRating, decode.KindICS, decode.KindStatus, decode.KindBk,
	decode.KindHint, decode.KindAccepted, decode.KindRejected, decode.KindNPS, decode.KindDraw, decode.KindResult, decode.KindXBoard,
	decode.KindProtover, decode.KindWhite, decode.KindBlack, decode.KindPost, decode.KindNoPost, decode.KindEasy, decode.KindHard,
	decode.KindTime, decode.KindOtim, decode.KindSd, decode.KindSt, decode.KindMoveNow, decode.KindDebug,
}

func (s *session) checkRefusal() {
	if s.Kind != decode.KindError && s.Kind != decode.KindIllegal || s.explained || s.startUp.wrong {
		return
	}
	var refused decode.Event
	s.state.Decode(decode.GUI, s.Value, &refused)
	switch o := &s.order; {
	case s.state.Revision() != s.revision || refused.Kind == decode.KindMove:
		// The session has taken the move back.
		if o.guiMoveWasLegal && s.state.Revision() != s.revision {
			message := fmt.Sprintf("the engine rejects %s, which is legal", o.guiMove)
			if strings.HasPrefix(o.guiMove, "O-O") && s.state.Game().Chess960 {
				message += ", and the form that Chess960 requires for castling"
			}
			s.add(fault{code: codeLegalMoveRejected, severity: Error, in: s.earlier, message: message})
		}
	case refused.Kind == decode.KindUnknown || refused.Kind == decode.KindEmpty || refused.Kind == decode.KindMultiVar:
	case slices.Contains(optional, refused.Kind):
		s.say(codeCommandRejected, Note, fmt.Sprintf("the engine refuses %s, which it can do without", refused.Kind))
	case s.Kind == decode.KindIllegal && !s.isUCI():
		s.say(codeCommandRejected, errorIf(s.gui.xboard), fmt.Sprintf("the engine calls the command %q an illegal move, at which XBoard takes a move back or forfeits the game", s.Value))
	default:
		s.say(codeCommandRejected, Warning, fmt.Sprintf("the engine refuses %q, which is a valid command", s.Value))
	}
}
