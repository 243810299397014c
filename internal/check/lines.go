package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/wbtap/wbtap/decode"
	"github.com/wbtap/wbtap/internal/quirks"
)

// lines follows the thinking lines of one search.
type lines struct {
	search   int
	report   []ranked // UCI's numbered lines, or the lines of a CECP iteration
	depth    int
	single   int  // iterations in a row with one line
	worse    int  // iterations in a row with a line below an earlier one
	wanted   bool // multivar has asked for several at some time
	reset    bool // new has come since
	deferred bool // it came while the engine was on move, so it may wait
	oddMate  bool // has been reported
	said     bool // about multivar, in this search
}

type ranked struct {
	root  string
	depth int
	score decode.Score
	exact bool
}

// evidence is how many iterations in a row it takes to judge how an engine takes multivar.
const evidence = 4

func (s *session) checkLines() {
	l, t := &s.lines, &s.Thinking
	switch {
	case s.Kind == decode.KindMultiVar && s.startUp.done && s.state.Feature("multivar") != "1" && !s.entry.Dropped:
		s.say(codeMultiVarUndeclared, Warning, "the engine did not declare multivar=1, and some engines die of unknown commands")
	case s.Kind == decode.KindMultiVar:
		l.wanted, l.reset = l.wanted || s.MultiVar.Lines > 1, false
		l.single, l.deferred = 0, s.mode == decode.ModeThinking
	case s.Kind == decode.KindNew:
		l.reset, l.deferred = true, false
	case s.Kind == decode.KindMove && s.From == decode.Engine:
		if n := len(l.report); s.isUCI() && n > 1 && l.report[n-1].root != s.Move.Text && s.mode == decode.ModeThinking && !s.explained {
			s.say(codeLastLineNotPlayed, Note, fmt.Sprintf("the last line is rank %d, so a GUI that ignores multipv records %s, not %s", n, l.report[n-1].score, l.report[0].score))
		}
		l.report, l.deferred = l.report[:0], false
	case s.Kind != decode.KindThinking:
	case t.Root == "" && t.MultiPV > 1:
		s.say(codeEmptyLine, Warning, fmt.Sprintf("rank %d has a score but no move", t.MultiPV))
	case t.Root == "" && !s.isUCI() && len(l.report) > 0 && t.Depth == l.depth && t.PV == "":
		s.say(codeEmptyLine, Note, "the line has a score but no move")
	case t.Root == "":
	case s.isUCI():
		s.checkRank()
	default:
		s.checkMultiVar()
		s.checkMateEncoding()
	}
}

func (s *session) checkMateEncoding() {
	score := s.Thinking.Score
	if !score.IsMate || s.lines.oddMate {
		return
	}
	written := strings.Fields(s.here.text[len(s.Prompt):])[1]
	if size, _ := strconv.Atoi(strings.TrimLeft(written, "+-")); size != quirks.StandardMate+max(score.Mate, -score.Mate) {
		s.lines.oddMate = true
		s.say(codeMateEncoding, Note, fmt.Sprintf("%s seems to mean %s, but GUIs show it as a number of pawns", written, score))
	}
}

func (s *session) rankedLine() ranked {
	t := &s.Thinking
	return ranked{t.Root, t.Depth, t.Score, t.Bound == decode.Exact}
}

func (s *session) checkRank() {
	l, next := &s.lines, s.rankedLine()
	if s.Thinking.MultiPV != len(l.report)+1 {
		l.report = l.report[:0]
	}
	if s.Thinking.MultiPV != len(l.report)+1 {
		return
	}
	// A rank of an earlier depth has not been searched again, and may be anywhere.
	if i := slices.IndexFunc(l.report, func(r ranked) bool { return r.root == next.root && r.depth == next.depth }); i >= 0 {
		s.say(codeDuplicateLine, Warning, fmt.Sprintf("ranks %d and %d both begin with %s", i+1, len(l.report)+1, next.root))
	} else if n := len(l.report); n > 0 {
		if above := l.report[n-1]; above.depth == next.depth && above.exact && next.exact && next.score.Rank() > above.score.Rank() {
			s.say(codeUnsortedLines, Warning, fmt.Sprintf("rank %d scores %s, above rank %d with %s", n+1, next.score, n, above.score))
		}
	}
	l.report = append(l.report, next)
}

func (s *session) checkMultiVar() {
	l := &s.lines
	if s.state.SearchNumber() != l.search {
		l.search, l.report, l.depth = s.state.SearchNumber(), l.report[:0], s.Thinking.Depth
		l.single, l.worse, l.said = 0, 0, false
	}
	if s.Thinking.Depth != l.depth {
		l.endIteration()
	}
	if l.depth = s.Thinking.Depth; len(l.report) < 500 {
		l.report = append(l.report, s.rankedLine())
	}
	if l.said || !l.wanted || s.state.Feature("multivar") != "1" || s.state.Strategy() != nil {
		return
	}
	switch want := s.state.MultiVar(); {
	case want.Lines > 1 && !want.HasWindow && l.single >= evidence && s.now != nil && len(s.now.Moves(nil)) > 1 && !l.deferred:
		l.said = true
		s.say(codeMultiVarIgnored, Warning, fmt.Sprintf("%d lines were asked for, and %d iterations in a row had one", want.Lines, l.single))
	case want.Lines == 1 && l.worse >= evidence-1 && l.reset:
		l.said = true
		s.say(codeMultiVarNotReset, Warning, "the engine still reports second-best moves after new")
	}
}

func (l *lines) endIteration() {
	several, worse := false, false
	for i, r := range l.report {
		for _, earlier := range l.report[:i] {
			several = several || earlier.root != r.root
			worse = worse || earlier.root != r.root && earlier.exact && r.exact && r.score.Rank() < earlier.score.Rank()
		}
	}
	if l.single++; several {
		l.single = 0
	}
	if l.worse++; !worse {
		l.worse = 0
	}
	l.report = l.report[:0]
}
