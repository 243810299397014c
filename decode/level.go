package decode

import (
	"strings"
	"time"
)

// Level is a CECP time control.
type Level struct {
	Moves     int // per period; 0 is the whole game
	Base      time.Duration
	Increment time.Duration
}

func decodeLevel(args string, e *Event) {
	moves, rest := e.number(args)
	base, rest := cutWord(rest)
	increment, _ := cutWord(rest)
	e.Level = &Level{Moves: small(moves)}

	// The protocol reserves whatever follows MIN or MIN:SEC, as in "25+5".
	if end := strings.IndexFunc(base, func(r rune) bool { return !strings.ContainsRune("0123456789:.", r) }); end > 0 {
		base = base[:end]
	}
	minutes, seconds, hasSeconds := strings.Cut(base, ":")
	e.Level.Base = 60 * min(e.seconds(minutes), 1e6*time.Second)
	if hasSeconds {
		e.Level.Base += e.seconds(seconds)
	}
	// GNU Chess 4's form of st is "level 1 TIME".
	if increment != "" || moves != 1 {
		e.Level.Increment = e.seconds(increment)
	}
}
