package decode

import (
	"maps"
	"slices"
)

// kindInfo says what a kind means, and names the plain fields of Event that it uses.
type kindInfo struct {
	meaning                           string
	name, value, number, second, time string
	more                              func(*fields, *Event)
}

// Kinds lists every kind, in alphabetical order.
func Kinds() []Kind { return slices.Sorted(maps.Keys(kinds)) }

// Meaning says in a sentence what lines of this kind are for.
func (k Kind) Meaning() string { return kinds[k].meaning }

var kinds = map[Kind]kindInfo{
	KindUnknown:   {meaning: "No command of the protocol; the other side should ignore or refuse it."},
	KindEmpty:     {meaning: "An empty line."},
	KindStderr:    {meaning: "Text on the engine's standard error."},
	KindMove:      {meaning: "A move: the GUI's is made on the engine's board, the engine's ends its search.", more: moveFields},
	KindThinking:  {meaning: "A line that the search has scored, from the side of the player to move.", value: "message", more: thinkingFields},
	KindInfo:      {meaning: "News from the search, without a score.", value: "message", more: infoFields},
	KindGo:        {meaning: "Search the current position and answer with a move.", more: goFields},
	KindQuit:      {meaning: "Exit at once."},
	KindSetOption: {meaning: "Set one of the engine's own options.", name: "name", value: "value"},
	KindMultiVar:  {meaning: "Report this many best moves of each iteration, within an optional window.", more: multiVarFields},
	KindError:     {meaning: "The engine did not understand a command, or cannot obey it now.", name: "reason", value: "command"},

	KindXBoard:    {meaning: "Speak the WinBoard protocol, without prompts."},
	KindProtover:  {meaning: "The GUI states its protocol version and waits for the engine's features.", number: "version"},
	KindAccepted:  {meaning: "The GUI will honour a feature.", name: "name", value: "value"},
	KindRejected:  {meaning: "The GUI does not know a feature, or could not read it.", name: "name", value: "value"},
	KindNew:       {meaning: "Start a game of standard chess with the engine as Black, and reset multivar."},
	KindVariant:   {meaning: "Play this variant; the engine may define it with setup.", name: "name"},
	KindRandom:    {meaning: "Toggle a small random term in the evaluation."},
	KindForce:     {meaning: "Play neither side: take moves, but do not think."},
	KindPlayOther: {meaning: "Play the side that is not on move."},
	KindWhite:     {meaning: "White is on move and the engine plays Black (obsolete)."},
	KindBlack:     {meaning: "Black is on move and the engine plays White (obsolete)."},
	KindLevel:     {meaning: "The time control: moves per period, base time and increment.", more: levelFields},
	KindSt:        {meaning: "Use at most this time for each move.", time: "movetime"},
	KindSd:        {meaning: "Search no deeper than this many plies.", number: "depth"},
	KindNPS:       {meaning: "Count time in nodes, at this rate, instead of by the clock.", number: "nps"},
	KindTime:      {meaning: "The time left on the engine's clock.", time: "clock"},
	KindOtim:      {meaning: "The time left on the opponent's clock.", time: "clock"},
	KindMoveNow:   {meaning: "Move now."},
	KindPing:      {meaning: "Answer with pong once all earlier commands are done.", number: "number"},
	KindDraw:      {meaning: "The opponent offers a draw."},
	KindResult:    {meaning: "The game is over.", name: "result", value: "comment"},
	KindSetBoard:  {meaning: "Set up this position.", value: "fen"},
	KindEdit:      {meaning: "Enter edit mode, to set up a position piece by piece."},
	KindEditPiece: {meaning: "Put a piece of the current colour on a square, or empty it.", name: "square", value: "piece"},
	KindEditColor: {meaning: "Place pieces of the other colour from here on."},
	KindEditClear: {meaning: "Clear the board."},
	KindEditRight: {meaning: "Grant a castling or en passant right (ChessBase).", name: "name", value: "value"},
	KindEditEnd:   {meaning: "Leave edit mode."},
	KindHint:      {meaning: "The GUI asks for a suggested move, or the engine gives the one it expects.", more: moveFields},
	KindBk:        {meaning: "List the book moves of this position."},
	KindUndo:      {meaning: "Take back one move."},
	KindRemove:    {meaning: "Take back one move of each side."},
	KindHard:      {meaning: "Think on the opponent's time."},
	KindEasy:      {meaning: "Do not think on the opponent's time."},
	KindPost:      {meaning: "Print thinking lines."},
	KindNoPost:    {meaning: "Print no thinking lines."},
	KindAnalyze:   {meaning: "Search the position without end, follow moves, and make none."},
	KindExit:      {meaning: "Leave analysis."},
	KindStatus:    {meaning: "Report the progress of the analysis with stat01."},
	KindName:      {meaning: "The opponent's name.", name: "name"},
	KindRating:    {meaning: "The ratings of the engine and of its opponent.", number: "rating", second: "opponent_rating"},
	KindICS:       {meaning: "The chess server on which the game is played, or - for none.", name: "name"},
	KindComputer:  {meaning: "The opponent is an engine too."},
	KindPause:     {meaning: "Stop thinking and stop the clocks until resume."},
	KindResume:    {meaning: "Go on after a pause."},
	KindMemory:    {meaning: "Use at most this much memory.", number: "megabytes"},
	KindCores:     {meaning: "Use at most this many cores.", number: "cores"},
	KindEGTPath:   {meaning: "Where the endgame tables of one type are.", name: "type", value: "path"},
	KindExclude:   {meaning: "Leave a root move, or all, out of the analysis.", more: exclusionFields},
	KindInclude:   {meaning: "Take a root move, or all, back into the analysis.", more: exclusionFields},
	KindSetScore:  {meaning: "Take this as the position's score up to a depth.", number: "score", second: "depth"},
	KindLift:      {meaning: "The user has picked up a piece.", name: "square"},
	KindPut:       {meaning: "The user has put down a piece.", name: "square"},
	KindHover:     {meaning: "The pointer is over a square marked as a capture.", name: "square"},
	KindPartner:   {meaning: "The bughouse partner, or none.", name: "name"},
	KindPtell:     {meaning: "A message from the bughouse partner.", value: "message"},
	KindHolding:   {meaning: "The pieces that each side holds in bughouse.", more: holdingFields},
	KindAnswer:    {meaning: "The user's answer to askuser.", name: "tag", value: "message"},
	KindChessBase: {meaning: "A command of ChessBase's dialect.", name: "name", value: "value"},

	KindFeature:      {meaning: "The engine declares what it supports, and its options.", more: featureFields},
	KindSetup:        {meaning: "The engine defines the variant's pieces, board and opening position.", more: setupFields},
	KindPiece:        {meaning: "How a piece of the variant moves, in Betza notation.", name: "piece", value: "betza"},
	KindIllegal:      {meaning: "The engine refuses a move; XBoard takes it back, or in a match forfeits one side.", name: "reason", value: "command"},
	KindResign:       {meaning: "The engine resigns."},
	KindOfferDraw:    {meaning: "The engine offers, accepts or claims a draw."},
	KindPong:         {meaning: "The engine has done all that came before this ping.", number: "number"},
	KindTell:         {meaning: "A message for the user, the opponent or the chess server.", name: "name", value: "message"},
	KindAskUser:      {meaning: "A question for the user, whose answer comes back behind the tag.", name: "tag", value: "message"},
	KindComment:      {meaning: "Debug output, which the GUI ignores.", value: "message"},
	KindHighlight:    {meaning: "Mark squares in colours, such as where the lifted piece can go.", value: "colors"},
	KindChoice:       {meaning: "The pieces to offer for a promotion.", value: "pieces"},
	KindClick:        {meaning: "Act as if the user had clicked this square.", name: "square"},
	KindStat01:       {meaning: "How far the analysis has got.", more: stat01Fields},
	KindBook:         {meaning: "Moves from the opening book, not from a search.", value: "message"},
	KindContinuation: {meaning: "More moves of the previous thinking line.", more: pvFields},
	KindBound:        {meaning: "The search has failed high or low, so its score is a bound.", more: boundFields},
	KindPrompt:       {meaning: "A console prompt, which has no place in the protocol."},

	KindUCI:            {meaning: "Speak UCI: give the name and the options, then uciok."},
	KindDebug:          {meaning: "Turn extra info lines on or off.", value: "value"},
	KindIsReady:        {meaning: "Answer with readyok once all earlier commands are done."},
	KindRegister:       {meaning: "Register the engine now, or later.", name: "name", value: "code"},
	KindUCINewGame:     {meaning: "The next search belongs to another game."},
	KindPosition:       {meaning: "Set up a position and play moves from it.", more: positionFields},
	KindStop:           {meaning: "End the search and answer with bestmove."},
	KindPonderHit:      {meaning: "The opponent played the expected move: the search is now on the clock."},
	KindID:             {meaning: "The engine's name or author.", name: "name", value: "value"},
	KindOption:         {meaning: "The engine declares an option.", more: optionFields},
	KindUCIOK:          {meaning: "The engine has declared everything."},
	KindReadyOK:        {meaning: "The engine has done all that came before isready."},
	KindCopyProtection: {meaning: "The state of the engine's copy protection check.", value: "value"},
	KindRegistration:   {meaning: "The state of the engine's registration.", value: "value"},

	KindNote:     {meaning: "A remark of wbtap's, which neither side saw.", value: "message"},
	KindSignal:   {meaning: "wbtap received a signal and passed it to the engine.", name: "signal"},
	KindEOF:      {meaning: "One side closed its output.", name: "name"},
	KindExited:   {meaning: "The engine exited by itself.", number: "status"},
	KindKilled:   {meaning: "The engine died of a signal.", name: "signal"},
	KindStrategy: {meaning: "How wbtap provides multivar from here on, and why.", more: strategyFields},
}
