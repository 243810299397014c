package views

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/testkit"
	"github.com/wbtap/wbtap/internal/visible"
	"github.com/wbtap/wbtap/logs"
	"pgregory.net/rapid"
)

// rig draws a dashboard on a simulated screen, without tview's event loop.
type rig struct {
	t      testing.TB
	d      *dashboard
	screen tcell.SimulationScreen
}

func newRig(t testing.TB, config Config, width, height int) *rig {
	t.Helper()
	d, err := newDashboard(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.close)
	r := &rig{t: t, d: d, screen: tcell.NewSimulationScreen("UTF-8")}
	if err := r.screen.Init(); err != nil {
		t.Fatal(err)
	}
	d.theme = newTheme(false, true, 0)
	r.resize(width, height)
	return r
}

func (r *rig) resize(width, height int) {
	r.screen.SetSize(width, height)
	r.d.SetRect(0, 0, width, height)
	r.draw()
}

func (r *rig) draw() {
	r.screen.Clear()
	r.d.Draw(r.screen)
	r.screen.Show()
}

func (r *rig) text() string {
	r.draw()
	cells, width, _ := r.screen.GetContents()
	var b strings.Builder
	for i, cell := range cells {
		if b.WriteString(string(cell.Runes)); (i+1)%width == 0 {
			b.WriteByte('\n')
		}
	}
	return b.String()
}

var specialKeys = map[rune]tcell.Key{'\n': tcell.KeyEnter, '\x1b': tcell.KeyEscape, '\t': tcell.KeyTab, '↑': tcell.KeyUp, '⌫': tcell.KeyBackspace2}

func (r *rig) press(keys string) {
	for _, key := range keys {
		event := tcell.NewEventKey(tcell.KeyRune, key, 0)
		if special, ok := specialKeys[key]; ok {
			event = tcell.NewEventKey(special, 0, 0)
		}
		r.d.InputHandler()(event, func(tview.Primitive) {})
		r.draw()
	}
}

// shows waits until the screen has every text, in this order, and none that begins with "!".
func (r *rig) shows(texts ...string) {
	r.t.Helper()
	missing := ""
	testkit.Eventually(r.t, func() bool {
		screen := r.text()
		rest := screen
		for _, missing = range texts {
			unwanted, negative := strings.CutPrefix(missing, "!")
			_, after, found := strings.Cut(rest, missing)
			if negative && strings.Contains(screen, unwanted) || !negative && !found {
				return false
			} else if !negative {
				rest = after
			}
		}
		return true
	}, func() string { return fmt.Sprintf("want %q on\n%s", missing, r.text()) })
}

func write(t testing.TB, dir, name, records string) string {
	t.Helper()
	path := filepath.Join(dir, name+".wblog")
	header := fmt.Sprintf("#wblog 1\n#start 2026-01-02T03:04:05Z\n#name %s\n#pid 1\n", name)
	if err := os.WriteFile(path, []byte(header+records), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const game = `1000 > xboard
2000 < feature myname="Pebble" san=1 option="Hash -spin 16 1 64" done=1\r
3000 > rejected san
4000 > time 6000
4000 > otim 5000
5000 * strategy count for multivar 2 50: it has one
5000 +> [multivar] option MultiPV=2
1000000 > go
1100000 < 1 1 0 1 a2a3
1100000 < 2 2 0 2 a2a3
1100000 < 3 3 0 3 a2a3
1100000 < 4 4 0 4 a2a3
1100000 < 5 5 0 5 a2a3
1100000 < 11 10 10 900 d2d4 d7d5
1200000 x< [outside the window] 11 -90 20 950 g2g4
1300000 < 11 35 30 1000 g1f3 g8f6
2500000 < move g1f3
3000000 > e7e5
3200000 < 9 120 10 900 f3e5
3500000 < move f3e5
`

func gameRig(t *testing.T, width, height int) *rig {
	r := newRig(t, Config{Files: []string{write(t, t.TempDir(), "white", game)}}, width, height)
	r.shows("following, 20 lines")
	return r
}

func TestSmallScreen(t *testing.T) {
	r := gameRig(t, 80, 24)
	r.shows("Pebble  waiting  engine waits for the GUI  W 1:00.0 B 0:50.0", "ended Pebble", "CECP", "5 lines of search folded",
		"x<eng thinking  [outside the window] 11 -90", "1.5s gui<eng move      move g1f3", "N=2, window 50 cp, count", "2.Nxe5", "q quit")
	r.press("3")
	r.shows("3 Detail line 24, move", "A move:", "answers   e7e5, after 500ms", "origin f3", "6d 6f 76 65")
	r.press("6")
	r.shows("6 State", "rejected  san=1", "Hash = 16 (1..64)")
	r.press("7")
	r.shows("score for White, plies 1 to 3", "█", "time per move, last 500ms")
	r.press("?")
	r.shows("Space", "filter by text", "mouse")
	r.press("\x1b2gll")
	r.shows(`done=1\r`, "!mouse")
}

func TestEveryPaneShowsTheSelectedMoment(t *testing.T) {
	r := gameRig(t, 200, 50)
	r.shows(" 5  .  .  .  .  N  .  .  . ")
	r.press("kk↑k")
	r.shows("thinking  GUI waits 300ms for: go", "White to move", "d11   +0.35", "1.Nf3 Nf6", "+0.10", "1.d4 d5", "d5    +0.05", "!1.g4", "!plies 1")
	r.shows(" 1  R  N  B  Q  K  B  N  R", "open      go, for 300ms")
	r.press("j")
	r.shows("Black to move", "plies 1 to 1")
	cells, _, _ := r.screen.GetContents()
	marked := 0
	for i, cell := range cells {
		if _, _, attributes := cell.Style.Decompose(); r.d.panes[boardPane].InRect(i%200, i/200) && attributes&tcell.AttrReverse != 0 {
			marked++
		}
	}
	if marked != 6 {
		t.Errorf("%d cells mark the last move, want two squares of three", marked)
	}
}

func TestFoldsAndMouse(t *testing.T) {
	r := gameRig(t, 130, 40)
	_, top, _, _ := r.d.panes[trafficPane].GetRect()
	r.d.MouseHandler()(tview.MouseLeftDown, tcell.NewEventMouse(5, top+9, tcell.Button1, 0), nil)
	r.shows("paused", "Detail line 13")
	r.press("\n")
	r.shows("3 3 0 3 a2a3", "!folded")
	r.press("jj\n")
	r.shows("5 lines of search folded", "Detail line 13")
	r.d.MouseHandler()(tview.MouseScrollUp, tcell.NewEventMouse(5, top+1, tcell.WheelUp, 0), nil)
	r.shows("Detail line 10")
}

func TestFilterAndSearch(t *testing.T) {
	r := gameRig(t, 130, 40)
	r.press(`fkind == "thinking" && dep`)
	r.shows(`unknown field "dep"`, "filter: kind")
	r.press("th > 10\n")
	r.shows("3 of 20 lines where", "11 10 10", "11 -90", "11 35", "!xboard")
	r.press("\x1bfMOVE\n")
	r.shows("2 of 20 lines")
	r.press("\x1b/3 3 0\n")
	r.shows("paused, 20 lines", "3 3 0 3 a2a3", "Detail line 15")
	r.press("/g1f3\n")
	r.shows("Detail line 20")
	r.press("n")
	r.shows("Detail line 21")
	r.press("n")
	r.shows("Detail line 20")
	r.press("/nowhere\n")
	r.shows("No line matches nowhere")
}

func TestSessionsAppearAndInterleave(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, Config{Folders: []string{dir}}, 130, 40)
	r.shows("No sessions yet", "wbtap --multivar 3 fairymax")
	write(t, dir, "a", "1000 > one\n3000 > three\n3000 > four\n")
	r.shows("one", "three")
	write(t, dir, "b", "2000 < two\n3000 < five\n")
	r.shows("0 live, 2 ended", "!five")
	r.press("i")
	r.shows("A gui>eng", "one", "B gui<eng", "two", "three", "four", "five")
	r.press("kkk")
	r.shows("Detail line 5, unknown", "74 77 6f")
	r.press("iJ")
	r.shows("two", "five", "!three")
	r.press("+")
	r.shows("only a live session")
}

func TestVariantBoards(t *testing.T) {
	const records = `1 > variant v
2 < setup (P+Kp+k) 4x10+2_shogi *2k/4/4/4/4/4/4/p3/P3/K+P2[Pp] w 0 1
3 > a1a2
4 > P@c0
5 > Kb1
`
	r := newRig(t, Config{Files: []string{write(t, t.TempDir(), "first", records)}}, 130, 44)
	r.shows("Board approximate", "Kb1 cannot be followed")
	r.press("k")
	r.shows("hand []", " 9     .  .  k", " 2  P  .", " 0  K +P  p  .", "a  b  c  d", "hand [PP]", "!approximate")
	r.press("kk")
	r.shows("obeyed    it comes from the first engine", "width 4  height 10  holdings 2  parent shogi")
}

func TestAnySizeAndPlainASCII(t *testing.T) {
	r := gameRig(t, 80, 24)
	r.d.theme = newTheme(false, false, 0)
	for _, keys := range []string{"", "7", "z", "?"} {
		r.press(keys)
		for width := 0; width < 230; width += 19 {
			for height := 0; height < 60; height += 7 {
				r.resize(width, height)
				if text := r.text(); strings.ContainsFunc(text, func(c rune) bool { return c > unicode.MaxASCII }) {
					t.Fatalf("at %dx%d:\n%s", width, height, text)
				}
			}
		}
	}
}

// Whatever an engine says, in whichever pane it lands, it is shown to the letter and does nothing.
func TestNoTextActsAsATagOrAnEscape(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		"[red]", "[:::http://x.invalid/a]", "[-:-:-]", `["a"]`, "[[]", "[", "]", "[Qp]", "\x1b[31m", "\x1b]0;x\a", "\u009b", "\u202e", "\x00", "\xff", "\t", "é", "a",
	})
	dir := t.TempDir()
	testkit.Check(t, func(rt *rapid.T) {
		text := "Q" + strings.Join(rapid.SliceOfN(piece, 1, 3).Draw(rt, "text"), "") + "Q"
		var file bytes.Buffer
		w := logs.NewWriter(&file, logs.Header{PID: 1, Label: text, Command: []string{text}})
		w.Add(0, logs.Route{From: decode.GUI}, []byte("variant "+text+"\nping "+text+"\n"))
		w.Event(0, "strategy count for multivar 2: "+text)
		w.Add(0, logs.Route{From: decode.Engine}, []byte("feature myname="+text+"\n1 2 3 4 e4 "+text+"\n"))
		path := filepath.Join(dir, "a.wblog")
		_, _ = w.Flush(), os.WriteFile(path, file.Bytes(), 0o600)
		r := newRig(t, Config{Files: []string{path}}, 330, 36)
		defer r.d.close()
		if screen := r.text(); !strings.Contains(screen, "1 2 3 4 e4 "+visible.String(text)) ||
			strings.ContainsFunc(screen, func(c rune) bool { return c != '\n' && !unicode.IsPrint(c) }) {
			rt.Fatalf("%q is shown as\n%s", text, screen)
		}
		cells, _, _ := r.screen.GetContents()
		for _, cell := range cells {
			if cell.Style != (tcell.StyleDefault).Attributes(attributesOf(cell.Style)) {
				rt.Fatalf("%q has set a colour or a link", text)
			}
		}
	})
}

func attributesOf(style tcell.Style) tcell.AttrMask {
	_, _, attributes := style.Decompose()
	return attributes
}

func TestBitsetSeek(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		var b bitset
		for _, run := range rapid.SliceOf(rapid.IntRange(-130, 130)).Draw(t, "runs") {
			for range max(run, -run) {
				b.push(run > 0)
			}
		}
		start, direction, want := rapid.IntRange(0, max(b.size-1, 0)).Draw(t, "start"), rapid.SampledFrom([]int{1, -1}).Draw(t, "direction"), rapid.Bool().Draw(t, "want")
		n := min(start, b.size+min(direction, 0))
		for n >= 0 && n < b.size && b.has(n) != want {
			n += direction
		}
		if got := b.seek(start, direction, want); got != n {
			t.Fatalf("got %d, want %d", got, n)
		}
	})
}

func TestPlayback(t *testing.T) {
	path := write(t, t.TempDir(), "white", game+"900000000 > quit\n")
	r := newRig(t, Config{Files: []string{path}, Replay: true}, 130, 40)
	r.shows("playing at 0:00")
	r.press(" t1.25\n")
	r.shows("GUI waits 250ms for: go", "paused at 0:01.2", "Detail line 19")
	for _, step := range [][2]string{{".", "line 21"}, {".", "line 22"}, {",", "line 21"}, {"k", "line 20"}, {"]", "line 24"}, {"[", "line 20"}} {
		r.press(step[0])
		r.shows("paused", "Detail "+step[1])
	}
	r.press("++++++++ ")
	r.shows("paused at 15:00.0, speed 256", "Detail line 25")
}

func TestAnotherProgramsLogWithTwoEngines(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	_ = os.WriteFile(path, []byte(">A(0): uci\n>B(1): isready\n<A(0): uciok\n<B(1): readyok\n"), 0o600)
	r := newRig(t, Config{Files: []string{path}, Session: "B"}, 130, 40)
	r.shows("cutechess A(0)", "isready", "readyok", "!uciok")
	r.press("i")
	r.shows("B gui>eng uci ", "A gui>eng isready", "B gui<eng uciok", "A gui<eng readyok")
	_ = os.WriteFile(path, []byte(">A(0): quit\n>B(1): ucinewgame\n"), 0o600)
	r.shows("ucinewgame", "!readyok")
}

func TestFindings(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a", "1 > uci\n2 < uciok\n3 < hello\n4 > go depth 1\n5 < bestmove e2e5\n6 > quit\n")
	write(t, dir, "b", "1 > uci\n20000000 > quit\n")
	write(t, dir, "c", "1 > uci\n2 < uciok\n")
	r := newRig(t, Config{Folders: []string{dir}}, 130, 40)
	r.shows("1E 1W", "1E 0W", "no faults", "[chatter] hello", "[illegal-move] bestmove")
	r.press("e")
	r.shows("Detail line 7", "warning: this is no UCI message [chatter, blame: engine]", "next      Send such text")
	r.press("e")
	r.shows("Detail line 9", "error: e2e5 is illegal")
	r.press("EJe")
	r.shows("Detail line 5", "not answered with a single byte")
}
