package rewrite_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/rewrite"
	"github.com/wbtap/wbtap/rules"
)

// TestTranscripts runs testdata/*.txt, where each test begins "== NAME" and has these lines:
//
//	fix NAME[=MS]            a fix for the next tap
//	rule KEY = VALUE; ...    a rule for it; "rules FILE" takes a shipped example
//	tap SETTING [STRATEGY]   start a machine; "tap off" has no multivar
//	use ENGINE               play a handshake from handshakes, unchecked
//	> TEXT, < TEXT           the GUI or the engine says it, and it passes at once
//	gui TEXT, engine TEXT    it is said; what comes of it follows
//	+> TEXT, +< TEXT         the engine or the GUI must be given this next
//	* TEXT                   a record that begins so must have been made; "CAUSE: LINE" for a change
//	wait TIME, eof SIDE, set SETTING, send SIDE TEXT
//
// Whatever comes out must be listed before the next input. TEXT in quotes is a
// Go string, and has no newline but those that it spells.
func TestTranscripts(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, test := range strings.Split("\n"+string(data), "\n== ")[1:] {
			name, body, _ := strings.Cut(test, "\n")
			t.Run(filepath.Base(file)+"/"+name, func(t *testing.T) {
				p := &player{t: t}
				for line := range strings.Lines(body) {
					p.do(strings.TrimSpace(line))
				}
				p.expectNothing("the end")
			})
		}
	}
}

func cecp(features string) string {
	return "gui xboard\ngui protover 2\nengine feature " + features + " done=1\ngui new\ngui post\ngui force"
}

func uci(options string) string {
	return "gui uci\nengine id name Pebble\nengine " + options + "\nengine uciok\ngui position startpos"
}

var handshakes = map[string]string{
	"plain":     cecp(`ping=1 setboard=1`),
	"pingless":  cecp(`myname="Pebble"`),
	"count":     cecp(`ping=1 exclude=1 option="MultiPV -spin 1 1 5"`),
	"native":    cecp(`ping=1 multivar=1`),
	"fairymax":  cecp(`myname="Fairy-Max 5.0b" ping=1 exclude=1 option="Multi-PV Margin -spin 0 0 1000"`),
	"excluder":  cecp(`ping=1 setboard=1 exclude=1`),
	"sjaak":     cecp(`myname="Sjaak II 1.4.1" ping=1`),
	"gnuchess":  cecp(`myname="GNU Chess" ping=1 usermove=1 setboard=1`),
	"uci-count": uci("option name MultiPV type spin default 1 min 1 max 10"),
	"uci-plain": uci("option name Hash type spin default 16 min 1 max 64"),
}

type player struct {
	t       *testing.T
	config  rewrite.Config
	machine *rewrite.Machine
	now     time.Duration
	out     []string
	records []string
}

func (p *player) take(effects []rewrite.Effect) {
	for _, e := range effects {
		if e.Cause != "" {
			p.records = append(p.records, e.Cause+": "+e.Data)
		}
		switch {
		case e.Action == rewrite.Record:
			p.records = append(p.records, e.Data)
		case e.Action == rewrite.Close:
			p.out = append(p.out, "+eof "+string(e.Side))
		case e.Action == rewrite.Drop:
		case e.Side == decode.GUI == (e.Action == rewrite.Forward):
			p.out = append(p.out, "+> "+e.Data)
		default:
			p.out = append(p.out, "+< "+e.Data)
		}
	}
}

func (p *player) expect(want string) {
	p.t.Helper()
	if len(p.out) == 0 || p.out[0] != want {
		p.t.Fatalf("want %q next, got %q", want, p.out)
	}
	p.out = p.out[1:]
}

func (p *player) expectNothing(before string) {
	if len(p.out) > 0 {
		p.t.Fatalf("before %q came %q", before, p.out)
	}
}

func (p *player) do(line string) {
	verb, text, _ := strings.Cut(line, " ")
	data, err := strconv.Unquote(text)
	if err != nil {
		data = text + "\n"
	}
	switch verb {
	case "", "#":
	case "+>", "+<":
		p.expect(verb + " " + data)
	case "+eof":
		p.expect(line)
	case "*":
		if !slices.ContainsFunc(p.records, func(r string) bool { return strings.HasPrefix(r, text) }) {
			p.t.Fatalf("no record %q among %q", text, p.records)
		}
	case "use":
		for step := range strings.SplitSeq(handshakes[text], "\n") {
			p.do(step)
			p.out = nil
		}
	default:
		p.expectNothing(line)
		p.input(verb, text, data)
	}
}

func (p *player) input(verb, text, data string) {
	first, rest, _ := strings.Cut(text, " ")
	setting, _ := decode.ParseMultiVar(first)
	switch verb {
	case "fix":
		fix, err := rewrite.ParseFix(text)
		if p.config.Fixes = append(p.config.Fixes, fix); err != nil {
			p.t.Fatal(err)
		}
	case "rule", "rules":
		source := []byte("[[rule]]\n" + strings.ReplaceAll(text, "; ", "\n"))
		if verb == "rules" {
			source, _ = os.ReadFile(filepath.Join("../rules", text)) // no rules is the error
		}
		list, err := rules.Parse(verb, source)
		if p.config.Rules = append(p.config.Rules, list...); list == nil {
			p.t.Fatal("no rules: ", err)
		}
	case "tap":
		p.config.MultiVar, p.config.Strategy = setting, rewrite.Strategy(rest)
		p.machine = rewrite.New(p.config)
	case "gui", "engine":
		p.take(p.machine.Input(p.now, decode.Side(verb), data))
	case ">":
		p.input("gui", text, data)
		p.expect("+> " + data)
	case "<":
		p.input("engine", text, data)
		p.expect("+< " + data)
	case "eof":
		p.take(p.machine.End(p.now, decode.Side(text)))
	case "send":
		p.take(p.machine.Send(p.now, decode.Side(first), rest))
	case "set":
		effects, err := p.machine.SetMultiVar(p.now, setting)
		if p.take(effects); err != nil {
			p.t.Fatal(err)
		}
	case "wait":
		wait, _ := time.ParseDuration(text)
		end := p.now + wait
		for at, ok := p.machine.Wake(); ok && at <= end; at, ok = p.machine.Wake() {
			p.now = max(p.now, at)
			p.take(p.machine.Tick(p.now))
		}
		p.now = end
	default:
		p.t.Fatalf("no such step: %s", verb)
	}
}
