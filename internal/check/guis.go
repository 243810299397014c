package check

import "time"

// gui holds the limits of one GUI. A zero limit is none that we know of.
type gui struct {
	name      string
	handshake time.Duration
	ping      time.Duration
	longest   int      // line that it reads from an engine
	needs     []string // CECP features
	xboard    bool     // it takes some chatter for failures and moves
	strict    bool     // about the notation of moves in CECP
}

var guis = []gui{
	{name: "xboard", longest: 8192, xboard: true},
	{name: "cutechess", handshake: 35 * time.Second, ping: 15 * time.Second, strict: true},
	{name: "fastchess", handshake: 10 * time.Second, ping: time.Minute},
	{name: "python-chess", handshake: 10 * time.Second, ping: 10 * time.Second, needs: []string{"ping", "setboard"}},
	{name: "generic"},
}

// patience is the shortest time that any of those waits for a reply.
const patience = 10 * time.Second

// GUIs lists the names whose limits are known.
func GUIs() (names []string) {
	for _, g := range guis {
		names = append(names, g.name)
	}
	return names
}

func guiNamed(name string) gui {
	for _, g := range guis {
		if g.name == name {
			return g
		}
	}
	return guis[len(guis)-1]
}
