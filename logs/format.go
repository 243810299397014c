package logs

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wbtap/wbtap/decode"
)

// format is a way in which some program logs its engines.
type format struct {
	name string
	// parse reads one line, without its indentation, and reports whether it is of this format.
	parse func(line string, s *said) bool
	// joins: one write may hold several commands, of which only the first has a prefix.
	joins bool
}

// said is what a line of another program's log tells.
type said struct {
	from  decode.Side // empty if it must be told from the text; Tap for an event such as an exit
	text  string      // for Tap, as in a capture; empty for a line that only starts an engine
	key   string      // tells the file's engines apart
	label string      // names the engine, where the key is not for people; without a key, the start of a name
	stamp stamp

	starts  bool   // the next lines are of a new process
	command string // of that process
	title   bool   // the next line names the engine, and is no traffic
}

// formats are in the order in which they win a tie.
var formats = [...]format{
	{name: captureFormat, parse: parseCapture},
	{name: "xboard", parse: parseXBoard, joins: true},
	{name: "cutechess", parse: parseCuteChess},
	{name: "fastchess", parse: parseFastchess},
	{name: "polyglot", parse: parsePolyglot},
	{name: "python-chess", parse: parsePythonChess},
	{name: "arena", parse: parseArena},
	{name: "lc0", parse: parseLc0},
	{name: "stockfish", parse: parseStockfish},
	{name: "pychess", parse: parsePyChess},
	{name: "en-croissant", parse: parseEnCroissant},
	{name: "scid", parse: parseScid},
	{name: "transcript", parse: parseTranscript},
	{name: "banksia", parse: parseBanksia, joins: true},
	{name: bareFormat, parse: parseBare},
}

const (
	captureFormat = "wblog"
	bareFormat    = "bare"
)

// Formats lists the names of the formats that can be read.
func Formats() (names []string) {
	for _, f := range formats {
		names = append(names, f.name)
	}
	return names
}

// ErrFormat is the error for a file that is no log.
var ErrFormat = errors.New("this is no log of a chess engine in a format that wbtap knows: " + strings.Join(Formats(), ", "))

// layout is a format, and how often a forum has put "> " in front of it.
type layout struct {
	*format
	quotes int
}

const (
	maxQuotes = 2
	// A layout is chosen once it has this many lines that decode, or when the sample is this long.
	convincing = 25
	maxSample  = 1 << 20
)

// detect reads ahead until the format is plain. A name limits the choice to one.
func (r *Reader) detect() error {
	candidates := formats[:]
	if r.Format != "" {
		i := slices.Index(Formats(), r.Format)
		if i < 0 {
			return fmt.Errorf("there is no format %q; they are %s", r.Format, strings.Join(Formats(), ", "))
		}
		candidates = candidates[i : i+1]
	}
	for {
		err := r.lines.fill()
		if err != nil && err != io.EOF {
			return err
		}
		sample := string(r.lines.unfinished())
		if candidates[0].name == captureFormat && strings.HasPrefix(sample, magic) {
			r.layout, r.pristine = layout{format: &candidates[0]}, true
			return nil
		}
		final := err != nil && !r.Growing || len(sample) >= maxSample
		if !final {
			sample = sample[:strings.LastIndexByte(sample, '\n')+1]
		}
		best, score := bestLayout(candidates, sample, r.Format != "")
		// At the end of a growing file, a few lines are all that there is to go by.
		if score >= convincing || score > 0 && (final || err != nil) {
			r.layout = best
			return nil
		}
		if final && !strings.HasPrefix(magic, sample) {
			if r.Format != "" {
				return fmt.Errorf("no line is in the format %s; without one, wbtap goes by the content", r.Format)
			}
			return ErrFormat
		}
		if err != nil {
			return err
		}
	}
}

func bestLayout(candidates []format, sample string, chosen bool) (best layout, most int) {
	for quotes := range maxQuotes + 1 {
		for i := range candidates {
			l := layout{&candidates[i], quotes}
			if score := l.score(sample, chosen); score > most {
				best, most = l, score
			}
		}
	}
	return best, most
}

// score counts the lines that parse and then decode. Direction is part of that,
// which tells apart the formats whose arrows point opposite ways.
func (l layout) score(sample string, chosen bool) int {
	var state decode.Session
	var e decode.Event
	known, telling, parsed := 0, 0, 0
	for line := range strings.Lines(sample) {
		var s said
		if text, ok := l.tidy(line); !ok || text == "" || !l.parse(text, &s) || s.text == "" {
			continue
		}
		if parsed++; s.from == "" {
			s.from = guessSide(&state, s.text)
		}
		if state.Decode(s.from, s.text, &e); isKnown(&e) {
			known++
			if isTelling(&e) {
				telling++
			}
		}
		if known == 4*convincing {
			break
		}
	}
	// Prose has lines such as "new" or "# Title" too, and mail has "> " in front of them.
	loose := l.name == bareFormat || l.name == "transcript" || l.name == "banksia" || l.name == "stockfish"
	switch {
	case chosen || !loose:
		return max(known, min(parsed, 1))
	case telling == 0 || known*5 < parsed && telling < 3:
		return 0
	default:
		return known
	}
}

func isKnown(e *decode.Event) bool {
	return e.Kind != decode.KindUnknown && e.Kind != decode.KindEmpty && e.Problem == ""
}

// isTelling reports whether a line could hardly be anything but protocol.
func isTelling(e *decode.Event) bool {
	switch e.Kind {
	case decode.KindXBoard:
		return strings.TrimSpace(e.Text) == "xboard"
	case decode.KindUCI, decode.KindUCIOK, decode.KindIsReady, decode.KindReadyOK, decode.KindUCINewGame, decode.KindPosition,
		decode.KindOption, decode.KindProtover, decode.KindPing, decode.KindPong, decode.KindOtim, decode.KindLevel, decode.KindStat01:
		return true
	case decode.KindFeature:
		return len(e.Features) > 0
	case decode.KindThinking:
		for range e.Thinking.Moves() {
			return true
		}
		return e.Protocol == decode.UCI
	case decode.KindMove:
		return strings.Contains(e.Text, "move ")
	default:
		return false
	}
}
