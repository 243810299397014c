package variant

import (
	"slices"

	"github.com/wbtap/wbtap/decode"
)

// Verdict is whether a GUI obeys a setup command.
type Verdict string

// The verdicts. Open says that the log lacks a fact that decides it.
const (
	Obeyed  Verdict = "obeyed"
	Ignored Verdict = "ignored"
	Open    Verdict = "no verdict"
)

// Rule states when a GUI obeys setup.
const Rule = "A GUI obeys setup from the first engine alone, before any move. In a variant that it knows, " +
	"legality testing must be off. A position set by the user replaces the FEN."

// known are the variants whose rules XBoard 4.9 has.
var known = []string{
	"normal", "wildcastle", "nocastle", "fischerandom", "bughouse", "crazyhouse", "losers", "suicide", "giveaway",
	"twokings", "kriegspiel", "atomic", "3check", "shatranj", "xiangqi", "shogi", "capablanca", "gothic", "falcon",
	"courier", "knightmate", "berolina", "janus", "caparandom", "cylinder", "super", "great", "twilight", "makruk",
	"seirawan", "grand", "spartan", "lion", "elven", "chu", "asean",
}

// IsEngineDefined reports whether a GUI needs a setup command to play the variant.
func IsEngineDefined(name string) bool {
	return name != "fairy" && !slices.Contains(known, decode.ParseVariant(name).Name)
}

// Judge says what became of a setup command, and why. The role is "first" or
// "second" where the log shows which engine this is.
func Judge(c decode.SetupContext, role string) (Verdict, string) {
	needsSetup := c.Variant == "fairy" || IsEngineDefined(c.Variant) || decode.ParseVariant(c.Variant).HasSize
	switch {
	case role == "second":
		return Ignored, "it comes from the second engine"
	case c.Repeated:
		return Ignored, "the game's first setup stands"
	case c.AfterMove:
		return Ignored, "it comes after a move"
	case !needsSetup:
		return Open, "the GUI knows " + c.Variant + ", and the log does not show whether legality testing is on"
	case c.PositionSet:
		return Open, "the GUI has sent a position, so the FEN is not used, though the size and the table may be"
	case role == "first":
		return Obeyed, "it comes from the first engine, in a variant that needs it"
	default:
		return Open, "the variant needs it, but the log does not show whether this is the first engine"
	}
}
