package rewrite

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/wbtap/wbtap/decode"
)

// allLines stands for every move: more than a position of chess has.
const allLines = 500

// setting is how many lines are wanted.
type setting struct {
	base    decode.MultiVar // from the flag, the options and the operator
	current decode.MultiVar
	asked   bool // the GUI itself has asked for several lines
}

// setBase also puts the value in force. A margin with a count of 1 means every move within it.
func (s *setting) setBase(value decode.MultiVar) {
	s.base, s.current = value, value
	if value.Lines == 1 && value.Window > 0 {
		s.current.Lines = allLines
	}
}

// filters reports whether anything may be held or dropped.
func (s *setting) filters() bool { return s.current.Lines > 1 || s.current.HasWindow }

func multiVarCommand(value decode.MultiVar) string {
	if value.HasWindow {
		return fmt.Sprintf("multivar %d %d", value.Lines, value.Window)
	}
	return fmt.Sprint("multivar ", value.Lines)
}

// changesSetting reports whether a command is for the tap.
func changesSetting(l *line) bool {
	return l.Kind == decode.KindMultiVar || l.Kind == decode.KindSetOption &&
		(strings.EqualFold(l.Name, countOption) || strings.EqualFold(l.Name, marginOption))
}

// takeSetting handles the commands that change the setting, and reports whether it has dealt with the line.
func (m *Machine) takeSetting(l *line) bool {
	s := &m.setting
	switch {
	case l.Kind == decode.KindNew || l.Kind == decode.KindUCINewGame:
		s.setBase(s.base)
		return false
	case !changesSetting(l):
		return false
	case l.Kind == decode.KindSetOption:
		m.drop(l, causeMultiVar)
		m.setOption(l.Name, l.Value)
	case l.Problem != "":
		m.drop(l, causeMultiVar)
		// The arguments are not quoted: XBoard acts on words that they might hold.
		reply := "Error (usage is multivar N [score]): multivar"
		if m.isUCI() {
			reply = "info string " + reply
		}
		m.send(decode.GUI, reply, causeMultiVar)
		return true
	case m.choose(false).Name == string(Native):
		s.current, s.asked = l.MultiVar, true
		m.forward(l)
	default:
		s.current, s.asked = l.MultiVar, l.MultiVar.Lines > 1
		m.drop(l, causeMultiVar)
	}
	m.settingChanged()
	return true
}

func (m *Machine) setOption(name, text string) {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || value != float64(int64(value)) {
		m.note(fmt.Sprintf("%s is unchanged: %.40q is not a whole number", name, text))
		return
	}
	n, base := int(min(max(value, 0), 1<<30)), m.setting.base
	if strings.EqualFold(name, countOption) {
		base.Lines = max(n, 1)
		m.setting.asked = n > 1
	} else {
		base.Window, base.HasWindow = n, n > 0
	}
	m.setting.setBase(base)
}

func (m *Machine) settingChanged() {
	if !m.setting.filters() {
		m.release()
	}
}
