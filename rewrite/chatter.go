package rewrite

import (
	"strings"

	"github.com/wbtap/wbtap/decode"
)

// quietChatter is the fix quiet-chatter.
func (m *Machine) quietChatter(s *decode.Session, e *decode.Event) string {
	text := e.Text
	switch {
	case e.From != decode.Engine:
		return text
	case e.Kind != decode.KindUnknown && e.Kind != decode.KindPrompt:
		text = strings.TrimPrefix(text, e.Prompt)
	case s.Protocol() == decode.UCI:
		return "info string " + text
	default:
		text = "# " + text
	}
	// Until it has this feature, XBoard looks inside comments for failures and moves.
	if strings.HasPrefix(text, "#") && s.Protocol() == decode.CECP && m.gui.Feature("debug") != "1" {
		m.send(decode.GUI, "feature debug=1", causeOfFix(fixQuietChatter))
	}
	return text
}

// banner is what an engine has said before the GUI's first word has shown what a comment looks like.
type banner struct {
	pieces []piece
	limit  timer
	over   bool
}

// holdBanner reports whether it has kept a piece of the engine's for later.
func (m *Machine) holdBanner(p piece) bool {
	b := &m.banner
	if b.over || !m.config.has(fixQuietChatter) {
		return false
	}
	if m.engine.Protocol() != "" || !p.isLine() || len(b.pieces) == 64 {
		m.releaseBanner()
		return false
	}
	if b.pieces = append(b.pieces, p); !b.limit.set {
		b.limit = after(m.now, featureWait)
	}
	return true
}

func (m *Machine) releaseBanner() {
	pieces := m.banner.pieces
	m.banner = banner{over: true}
	for _, p := range pieces {
		m.fromEngineSide(p)
	}
}
