package check

import (
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/wbtap/wbtap/decode"
)

// usualBuffer is the size of the line buffer in many small engines.
const usualBuffer = 4096

func (s *session) speaks() bool { return s.From == decode.GUI || s.From == decode.Engine }

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func isPlain(text string) bool {
	// Eight at a time: a byte outside the printable range sets a high bit.
	for ; len(text) >= 8; text = text[8:] {
		if word := binary.LittleEndian.Uint64([]byte(text[:8])); (word|(word-0x2020202020202020)|(word+0x0101010101010101))&0x8080808080808080 != 0 {
			break
		}
	}
	for i := range len(text) {
		if text[i]-' ' >= 0x7f-' ' && text[i] != '\t' {
			return false
		}
	}
	return true
}

func (s *session) checkBytes() {
	if !s.speaks() {
		return
	}
	text := s.here.text
	if !isPlain(text) {
		s.checkEncoding(text)
	}
	switch padded := text != "" && (isBlank(text[0]) || isBlank(text[len(text)-1])); {
	case s.From == decode.Engine && len(text) > guis[0].longest && !s.isUCI():
		s.say(codeLongLine, errorIf(s.gui.longest > 0), fmt.Sprintf("the line has %d bytes, and XBoard ends the engine over one of more than %d", len(text), guis[0].longest))
	case s.From == decode.GUI && len(text) > usualBuffer && len(s.ending.long.text) == 0:
		s.ending.long = s.here
		s.say(codeLongLine, Warning, fmt.Sprintf("this is the first command of over %d bytes, which is where many engines' buffers end", usualBuffer))
	case padded && (s.Kind == decode.KindUCIOK || s.Kind == decode.KindReadyOK || s.Kind == decode.KindUCI || s.Kind == decode.KindIsReady):
		s.say(codeStrayBlank, Warning, fmt.Sprintf("%s has blanks around it, which is legal, but strict readers miss it", s.Kind))
	case padded && text[0] <= ' ' && s.From == decode.Engine && (s.Kind == decode.KindMove || s.Kind == decode.KindPong || s.Kind == decode.KindFeature):
		s.say(codeStrayBlank, Warning, "the line begins with a blank, and GUIs look for the command in the first column")
	}
}

func (s *session) checkEncoding(text string) {
	at := strings.IndexFunc(strings.TrimRight(text, "\r"), func(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f })
	isCommand := s.Kind != decode.KindUnknown && s.Kind != decode.KindComment && s.Kind != decode.KindTell && s.Kind != decode.KindInfo
	switch {
	case strings.HasPrefix(text, "\ufeff"):
		s.say(codeByteOrderMark, errorIf(s.hidesCommand(strings.TrimPrefix(text, "\ufeff"))), "the line begins with a byte order mark, which hides its first word")
	case at >= 0:
		fatal := isCommand && s.Problem != "" || !isCommand && s.hidesCommand(text[:at])
		s.say(codeControlCharacter, errorIf(fatal), fmt.Sprintf("the line holds the control character %#02x after %.40q", text[at], text[max(0, at-40):at]))
	case !utf8.ValidString(text):
		s.say(codeNotUTF8, Warning, "the line is not UTF-8, and python-chess drops such lines")
	case s.entry.Recoded:
		s.say(codeNotUTF8, Note, "the line is not UTF-8, though that may have happened when the log was saved")
	}
}

// hidesCommand reports whether text would be a command that the other side needs.
func (s *session) hidesCommand(text string) bool {
	var e decode.Event
	s.state.Decode(s.From, text, &e)
	return s.Kind == decode.KindUnknown && e.Kind != decode.KindUnknown && e.Kind != decode.KindEmpty && e.Kind != decode.KindID
}

// gluedPattern finds a command that the other side waits for, run on from other text.
var gluedPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\S(readyok$|uciok$|bestmove \S|info depth \d|pong \d+$|feature \w+=|isready$|go (?:wtime|infinite|movetime|depth)|usermove \S)` +
		`|[\d.!?](move [a-h][1-8][a-h][1-8])`)
})

func (s *session) checkGlue() {
	if !s.speaks() || s.explained {
		return
	}
	if s.Prompt != "" && s.Kind != decode.KindPrompt && s.Kind != decode.KindUnknown {
		s.say(codeGluedLines, errorIf(s.Answers != nil), fmt.Sprintf("the prompt %q stands in front of the line, so a GUI does not see the %s", s.Prompt, s.Kind))
	} else if s.Kind == decode.KindUnknown || s.Problem != "" || s.Kind == decode.KindInfo && holdsCommandWord(s.Value) {
		s.findGlue()
	}
}

func (s *session) findGlue() bool {
	text := strings.TrimSpace(s.here.text[:min(len(s.here.text), usualBuffer)])
	match := gluedPattern().FindStringSubmatch(text)
	if match == nil || strings.ContainsAny(match[0][:1], `'"(:<>`) {
		return false
	}
	word, _, _ := strings.Cut(match[1]+match[2], " ")
	s.say(codeGluedLines, errorIf(word != "info"), fmt.Sprintf("%s is glued to an unfinished line, so the other side never sees it", word))
	s.forgive(word)
	return true
}

// holdsCommandWord spares most free text the pattern.
func holdsCommandWord(text string) bool {
	return slices.ContainsFunc([]string{"ok", "move ", "info depth", "pong ", "feature "}, func(word string) bool { return strings.Contains(text, word) })
}

// mayBeGlued spares most PVs the pattern: every message that matters has an o, and only castling among moves has.
func mayBeGlued(pv string) bool { return strings.IndexByte(pv, 'o') >= 0 }

// failureWords make XBoard stop reading the engine, since it takes them for a remote shell's.
var failureWords = [...]string{"No such file", "not found", "Permission denied", "unknown host", "can't alloc", "No remote directory"}

// checkText looks at what is no command.
func (s *session) checkText() {
	if !s.speaks() || s.Kind == decode.KindThinking || s.explained {
		return
	}
	protected := s.Kind == decode.KindComment && s.state.Feature("debug") == "1" || s.Kind == decode.KindTell || s.Kind == decode.KindFeature
	for _, words := range failureWords {
		if s.From == decode.Engine && s.state.Protocol() == decode.CECP && !protected && strings.Contains(s.here.text, words) {
			s.say(codeXBoardMisreads, errorIf(s.gui.xboard), fmt.Sprintf("XBoard stops reading an engine that says %q", words))
			return
		}
	}
	if s.Kind != decode.KindUnknown {
		return
	}
	switch words := strings.Fields(s.here.text[:min(len(s.here.text), 200)]); {
	case s.From == decode.GUI:
		s.say(codeChatter, Warning, "this is no command of the protocol")
	case !s.isUCI() && len(words) > 2 && words[1] == "...":
		s.say(codeXBoardMisreads, errorIf(s.gui.xboard), fmt.Sprintf("XBoard takes %q for a move, since the second word is \"...\"", words[2]))
	case !s.startUp.done && s.greeted, s.command.line == 0: // a banner
	case s.isUCI():
		s.say(codeChatter, Warning, "this is no UCI message")
	default:
		s.say(codeChatter, Note, "this is no CECP message")
	}
}
