// Package views is the dashboard.
//
// It reads captures and nothing else, so it cannot disturb a game. Goroutines
// find sessions (catalog.go) and index the ones on screen (source.go). All the
// rest belongs to tview's event loop: the selection (traffic.go), and a pane
// for each file, which is a function from the selected line to styled text.
package views

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"
)

// Config says which sessions to show.
type Config struct {
	Files   []string
	Folders []string // watched for new logs too
	Format  string   // of the logs; empty to tell it from their content
	Session string   // picks the session to begin with, as [logs.Session.Matches] does
	Replay  bool     // play from the start at the recorded pace, instead of following the end
}

// frameInterval is the least time between two redraws that no key asked for.
const frameInterval = 50 * time.Millisecond

// Watch runs the dashboard on the terminal until the user quits.
func Watch(config Config) error {
	d, err := newDashboard(config)
	if err != nil {
		return err
	}
	defer d.close()
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	screen, err := tcell.NewScreen()
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		return fmt.Errorf("the terminal cannot be used (TERM=%q: %w); wbtap show --follow needs none", os.Getenv("TERM"), err)
	}
	return d.run(initialized{screen})
}

// initialized keeps tview from calling Init, whose error it would discard.
type initialized struct{ tcell.Screen }

func (initialized) Init() error { return nil }

func (d *dashboard) run(screen tcell.Screen) error {
	d.theme = newTheme(os.Getenv("NO_COLOR") == "" && screen.Colors() >= 8, strings.EqualFold(screen.CharacterSet(), "UTF-8"), screen.Colors())
	d.app.SetScreen(screen).EnableMouse(true).EnablePaste(true).SetRoot(d, true)
	screen.EnableMouse(tcell.MouseButtonEvents)
	go d.redrawWhenChanged()
	return d.app.Run()
}

// redrawWhenChanged may be left blocked in tview when the application stops, so nothing waits for it.
func (d *dashboard) redrawWhenChanged() {
	for {
		select {
		case <-d.ctx.Done():
			return
		case <-d.changes:
			d.app.Draw()
			time.Sleep(frameInterval)
		}
	}
}
