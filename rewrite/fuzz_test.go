package rewrite_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/rewrite"
	"github.com/wbtap/wbtap/rules"
)

// FuzzLayers checks, for any traffic under any mix of layers, that each byte is
// forwarded or dropped exactly once, and that both ends of input come through.
func FuzzLayers(f *testing.F) {
	var examples []*rules.Rule
	paths, _ := filepath.Glob("../rules/*.toml")
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		list, _ := rules.Parse(path, data) // the transcripts prove them
		examples = append(examples, list...)
	}
	paths, _ = filepath.Glob("testdata/*.txt")
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		for i, test := range strings.Split(string(data), "\n== ") {
			for name, handshake := range handshakes {
				test = strings.ReplaceAll(test, "use "+name+"\n", handshake+"\n")
			}
			f.Add(test, uint16(0xffff))
			f.Add(test, uint16(i*7919))
		}
	}
	f.Fuzz(func(t *testing.T, traffic string, layers uint16) {
		var config rewrite.Config
		for i, info := range rewrite.Fixes() {
			if fix, _ := rewrite.ParseFix(strings.Replace(info.Usage, "MS", "30", 1)); layers>>i&1 == 1 {
				config.Fixes = append(config.Fixes, fix)
			}
		}
		if config.MultiVar.Lines = int(layers >> 14); layers>>13&1 == 1 {
			config.Rules = examples
		}
		a := account{t: t, machine: rewrite.New(config)}
		for line := range strings.Lines(traffic) {
			switch verb, text, _ := strings.Cut(strings.ReplaceAll(line, "\\c\n", ""), " "); verb {
			case ">", "gui":
				a.input(decode.GUI, text)
			case "<", "engine":
				a.input(decode.Engine, text)
			case "wait":
				a.wait(time.Duration(len(text)*len(text)) * 20 * time.Millisecond)
			}
		}
		a.take(a.machine.End(a.now, decode.GUI))
		a.take(a.machine.End(a.now, decode.Engine))
		a.wait(time.Hour)
		if slices.ContainsFunc(a.balance[:], func(n int) bool { return n != 0 }) || a.closed != 2 {
			t.Fatalf("%d ends came through, and of each byte value there are left: %v", a.closed, a.balance)
		}
	})
}

type account struct {
	t       *testing.T
	machine *rewrite.Machine
	now     time.Duration
	balance [256]int
	closed  int
}

func (a *account) input(from decode.Side, data string) {
	for i := range len(data) {
		a.balance[data[i]]++
	}
	a.take(a.machine.Input(a.now, from, data))
}

func (a *account) take(effects []rewrite.Effect) {
	for _, e := range effects {
		for i := 0; i < len(e.Data) && (e.Action == rewrite.Forward || e.Action == rewrite.Drop); i++ {
			a.balance[e.Data[i]]--
		}
		if e.Action == rewrite.Close {
			a.closed++
		}
		if (e.Action == rewrite.Drop || e.Action == rewrite.Send) && (e.Cause == "" || e.Data == "") {
			a.t.Fatalf("%+v has no cause or no line", e)
		}
	}
}

func (a *account) wait(span time.Duration) {
	end := a.now + span
	for at, ok := a.machine.Wake(); ok && at <= end; at, ok = a.machine.Wake() {
		a.now = max(a.now, at)
		a.take(a.machine.Tick(a.now))
		if again, ok := a.machine.Wake(); ok && again <= a.now && again == at {
			a.t.Fatalf("a tick at %s asks for itself", at)
		}
	}
	a.now = end
}
