// Package quirks is the one table of ways in which known engines differ from
// the protocol. Each entry is held to the real engine by a test.
package quirks

import "strings"

// Engine holds one engine's quirks. The zero value is an engine that follows the protocol.
type Engine struct {
	// Name is a part of what the engine gives as myname or id name.
	Name string

	// MateCeiling is the score from which the engine subtracts the plies to a mate.
	MateCeiling int

	// MarginOption is the name under which the engine obeys its declared margin option.
	MarginOption string

	// ExcludeRanks, unless 0, is the most ranks that a board may have for exclude to be safe.
	ExcludeRanks int

	// OneLineInPlay: the engine's MultiPV option works in analysis alone.
	OneLineInPlay bool

	// BookToggle turns the opening book off, or on again. Until then the engine
	// answers analyze in a book position with a book line, and does not search.
	BookToggle string

	// ExitEndsXBoard: exit also ends the engine's xboard mode, which is slow and
	// risky to undo. It follows moves and answers ping while it analyses.
	ExitEndsXBoard bool

	// EarlyPongs is how many pongs come at once, before the one that follows the earlier commands.
	EarlyPongs int
}

// StandardMate is the protocol's encoding: mate in N moves is StandardMate + N.
const StandardMate = 100000

var engines = []Engine{
	// Fairy-Max declares "Multi-PV Margin" and silently ignores that name.
	// On a taller board its exclude writes outside its table, and it may crash.
	{Name: "Fairy-Max", MarginOption: "MultiVariation Margin", ExcludeRanks: 8},
	{Name: "ShaMax", MarginOption: "MultiVariation Margin", ExcludeRanks: 8},
	{Name: "Sjaak", MateCeiling: 16000, OneLineInPlay: true},
	{Name: "HoiChess", MateCeiling: 100000},
	{Name: "HoiXiangqi", MateCeiling: 100000},
	{Name: "Phalanx", MateCeiling: 30000, BookToggle: "book"},
	{Name: "Sjeng", MateCeiling: 999999},
	{Name: "GNU Chess", MateCeiling: 10000, ExitEndsXBoard: true, EarlyPongs: 1},
}

// Of returns the quirks of the engine with this name.
func Of(name string) Engine {
	for _, e := range engines {
		if strings.Contains(name, e.Name) {
			return e
		}
	}
	return Engine{}
}
