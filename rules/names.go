package rules

import (
	"maps"
	"slices"

	"github.com/wbtap/wbtap/decode"
)

// valueType is what an expression gives.
type valueType string

const (
	number valueType = "a number"
	text   valueType = "text"
	truth  valueType = "true or false"
	list   valueType = "a list"
)

var fieldTypes = func() map[string]valueType {
	types := make(map[string]valueType)
	for t, names := range map[valueType][]string{
		number: {
			"line", "time", "ply", "depth", "seldepth", "score", "mate", "nodes", "nps", "elapsed", "multipv",
			"tbhits", "sbhits", "hashfull", "cpuload", "win", "draw", "loss", "currmovenumber", "moves_left",
			"moves_total", "number", "version", "clock", "movetime", "movestogo", "base", "increment", "wtime",
			"btime", "winc", "binc", "megabytes", "cores", "rating", "opponent_rating", "lines", "window",
			"width", "height", "holdings", "min", "max", "status",
		},
		text: {
			"session", "from", "to", "kind", "text", "cause", "protocol", "escaped", "ending", "prompt", "problem",
			"engine", "mode", "variant", "side", "move", "notation", "piece", "origin", "target", "promotion",
			"ponder", "legality", "illegal", "bound", "suffix", "currmove", "message", "name", "value", "type",
			"default", "reason", "command", "result", "comment", "fen", "parent", "table", "betza", "square",
			"path", "tag", "code", "colors", "pieces", "white", "black", "acquired", "signal", "strategy",
		},
		truth: {"dropped", "cut", "all", "more_legs", "infinite", "pondering", "startpos"},
		list:  {"pv", "moves", "searchmoves", "refutation", "currline", "choices", "features", "options", "variants"},
	} {
		for _, name := range names {
			types[name] = t
		}
	}
	return types
}()

func fieldNames() []string { return slices.Sorted(maps.Keys(fieldTypes)) }

// valuesOf lists all that a field can be, or nil if it is free text.
func valuesOf(field string) (values []string) {
	switch field {
	case "from", "to":
		return []string{"gui", "engine", "stderr", "tap"}
	case "kind":
		for _, kind := range decode.Kinds() {
			values = append(values, string(kind))
		}
	}
	return values
}
