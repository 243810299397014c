package tap

import (
	"slices"
	"strings"
	"time"

	"github.com/wbtap/wbtap/decode"
)

// prelude is what a replay that starts in the middle must tell the engine first.
type prelude struct {
	game  []string // the commands that built the latest position
	color string   // white or black, which sets the side to move for an edit
	ended bool
}

// prepare takes a line from before the start. The handshake and the settings are
// played at once, and of the games only the last is kept, without its searches.
func (r *Replay) prepare(e *decode.Event) {
	p, revision := &r.prelude, r.recorded.Revision()
	r.recorded.Apply(e, time.Duration(r.line))
	if e.From == decode.Engine {
		switch {
		case e.Answers != nil && (e.Answers.Kind == decode.KindProtover || e.Answers.Kind == decode.KindUCI):
			r.awaitAnswer(*e.Answers, r.config.Timeout)
		case e.Kind == decode.KindError:
			r.excused = append(r.excused[max(0, len(r.excused)-100):], strings.TrimSpace(e.Text))
		case r.recorded.Revision() == revision:
		case e.Kind == decode.KindMove:
			p.game = append(p.game, r.moveCommand(e.Move.Text))
		case e.Kind == decode.KindIllegal && len(p.game) > 0:
			p.game = p.game[:len(p.game)-1]
		}
		return
	}
	if e.Kind == decode.KindEdit && p.color != "" {
		p.game = append(p.game, p.color, "force")
	}
	switch e.Kind {
	case decode.KindWhite, decode.KindBlack:
		p.color = e.Text
	case decode.KindXBoard, decode.KindProtover, decode.KindAccepted, decode.KindRejected, decode.KindSetOption, decode.KindMemory,
		decode.KindCores, decode.KindEGTPath, decode.KindHard, decode.KindEasy, decode.KindPost, decode.KindNoPost,
		decode.KindUCI, decode.KindDebug, decode.KindRegister:
		r.queue(e.Text)
	case decode.KindNew:
		p.game = append(timeControls(p.game), "new", "force")
	case decode.KindUCINewGame:
		p.game = []string{e.Text}
	case decode.KindPosition:
		p.game = append(slices.DeleteFunc(p.game, func(text string) bool { return text != "ucinewgame" }), e.Text)
	case decode.KindVariant, decode.KindRandom, decode.KindLevel, decode.KindSt, decode.KindSd, decode.KindNPS, decode.KindTime,
		decode.KindOtim, decode.KindMove, decode.KindUndo, decode.KindRemove, decode.KindSetBoard, decode.KindEdit,
		decode.KindEditPiece, decode.KindEditColor, decode.KindEditClear, decode.KindEditEnd, decode.KindMultiVar:
		p.game = append(p.game, e.Text)
	}
	if r.recorded.Revision() != revision || e.Kind == decode.KindGo {
		p.color = ""
	}
}

// timeControls keeps the commands that outlast a game.
func timeControls(commands []string) []string {
	return slices.DeleteFunc(commands, func(text string) bool {
		var e decode.Event
		new(decode.Session).Decode(decode.GUI, text, &e)
		return e.Kind != decode.KindLevel && e.Kind != decode.KindSt
	})
}

// endPrelude sets up the game as it stood before the first command.
func (r *Replay) endPrelude(first decode.Kind) {
	p := &r.prelude
	if p.ended || r.config.From == 0 {
		return
	}
	if p.ended = true; first == decode.KindNew || first == decode.KindUCINewGame {
		p.game = timeControls(p.game)
	}
	if r.recorded.Protocol() == decode.CECP {
		r.queue("force")
	}
	for _, text := range p.game {
		r.queue(text)
	}
	switch r.recorded.Mode() {
	case decode.ModeWaiting, decode.ModePondering:
		r.needsGo = r.recorded.Protocol() == decode.CECP
	case decode.ModeAnalyzing:
		if r.recorded.Protocol() == decode.CECP {
			r.queue("analyze")
		}
	}
	r.flush()
}
