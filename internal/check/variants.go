package check

import (
	"fmt"
	"slices"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/variant"
)

func (s *session) checkVariant() {
	switch s.Kind {
	case decode.KindVariant:
		if s.variant = (place{}); !s.offers(s.Name) {
			s.say(codeVariantNotOffered, Warning, fmt.Sprintf("the engine does not list %s among its variants", s.Name))
		} else if variant.IsEngineDefined(s.Name) {
			s.variant = s.here
		}
	case decode.KindNew:
		s.variant = place{}
	case decode.KindSetup:
		if s.variant = (place{}); s.Problem != "" {
			s.say(codeBadSetup, Warning, s.Problem)
		}
		// A second engine does right to answer too, and a slow one cannot help the GUI's first move.
		if verdict, reason := variant.Judge(s.Setup.Context, ""); verdict == variant.Ignored && s.id != "second" {
			s.say(codeSetupIgnored, Warning, "a GUI ignores this setup: "+reason)
		} else if s.Setup.Context.Variant == "normal" && s.greeted {
			s.say(codeSetupIgnored, Warning, "in normal chess a GUI ignores setup unless legality testing is off")
		}
	case decode.KindPong, decode.KindMove, decode.KindThinking:
		// These show that the engine is past the variant command.
		pastIt := s.Kind != decode.KindPong || !slices.ContainsFunc(s.asked, func(r request) bool { return r.Kind == decode.KindPing && r.line < s.variant.line })
		if s.variant.line != 0 && s.From == decode.Engine && pastIt {
			s.add(fault{code: codeSetupMissing, severity: errorIf(s.gui.xboard && s.id == "first"), at: s.variant, message: "a GUI does not know this variant, and the engine did not define it with setup"})
			s.variant = place{}
		}
	}
}

// offers reports whether the engine lists a variant, or lists none.
func (s *session) offers(name string) bool {
	listed := decode.Feature{Name: "variants", Value: s.state.Feature("variants")}
	want := decode.ParseVariant(name)
	return listed.Value == "" || slices.ContainsFunc(listed.Variants(), func(v decode.Variant) bool { return v.Name == want.Name })
}
