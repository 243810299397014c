package check

import (
	"maps"
	"slices"
)

// Code names a kind of finding. Codes never change; docs/check.md has a row for each.
type Code string

// Codes lists them all.
func Codes() []Code { return slices.Sorted(maps.Keys(fixes)) }

const (
	codeWrongProtocol   Code = "wrong-protocol"
	codeNoHandshake     Code = "no-handshake"
	codeSlowHandshake   Code = "slow-handshake"
	codeNoFeatures      Code = "no-features"
	codeUnaskedReply    Code = "unasked-reply"
	codeMissingFeature  Code = "missing-feature"
	codeUnknownOption   Code = "unknown-option"
	codeOptionRange     Code = "option-range"
	codeCommandRejected Code = "command-rejected"

	codeUnanswered  Code = "unanswered"
	codeSlowReply   Code = "slow-reply"
	codeStopIgnored Code = "stop-ignored"
	codeLateOutput  Code = "late-output"
	codeGluedLines  Code = "glued-lines"

	codeControlCharacter Code = "control-character"
	codeByteOrderMark    Code = "byte-order-mark"
	codeNotUTF8          Code = "not-utf8"
	codeStrayBlank       Code = "stray-blank"
	codeChatter          Code = "chatter"
	codeLongLine         Code = "long-line"
	codeXBoardMisreads   Code = "xboard-misreads"

	codeOutOfTurn          Code = "out-of-turn"
	codeMoveWhilePondering Code = "move-while-pondering"
	codeMoveInForceMode    Code = "move-in-force-mode"
	codeMoveAfterEnd       Code = "move-after-end"
	codeStaleAnalysis      Code = "stale-analysis"
	codeBadPong            Code = "bad-pong"
	codeBoardNotReset      Code = "board-not-reset"

	codeIllegalMove       Code = "illegal-move"
	codeNullMove          Code = "null-move"
	codeLegalMoveRejected Code = "legal-move-rejected"
	codeIllegalPV         Code = "illegal-pv"
	codePVPastDraw        Code = "pv-past-draw"
	codeBadFEN            Code = "bad-fen"
	codeFalseClaim        Code = "false-claim"
	codeNotation          Code = "notation"

	codeBadClock          Code = "bad-clock"
	codeTimeOverrun       Code = "time-overrun"
	codeTimeOutsideSearch Code = "time-outside-search"

	codeDuplicateLine      Code = "duplicate-line"
	codeEmptyLine          Code = "empty-line"
	codeUnsortedLines      Code = "unsorted-lines"
	codeMateEncoding       Code = "mate-encoding"
	codeLastLineNotPlayed  Code = "last-line-not-played"
	codeMultiVarUndeclared Code = "multivar-undeclared"
	codeMultiVarIgnored    Code = "multivar-ignored"
	codeMultiVarNotReset   Code = "multivar-not-reset"

	codeBadSetup          Code = "bad-setup"
	codeSetupIgnored      Code = "setup-ignored"
	codeSetupMissing      Code = "setup-missing"
	codeVariantNotOffered Code = "variant-not-offered"

	codeCrash Code = "crash"
)

// fixes holds the next step for each.
var fixes = map[Code]string{
	codeWrongProtocol:   "Set the engine's protocol in the GUI, or put an adapter such as Polyglot between them.",
	codeNoHandshake:     "Run the engine by hand and type the same line. If it answers there, make it flush its output after each line.",
	codeSlowHandshake:   "Finish the handshake first, and load large files at isready or at the first new.",
	codeNoFeatures:      "Answer protover with features that end in done=1.",
	codeUnaskedReply:    "Send each reply once, and only to its request.",
	codeMissingFeature:  "Implement the command and declare it.",
	codeUnknownOption:   "Take the option out of the GUI's settings for this engine, or correct its name.",
	codeOptionRange:     "Set a value that the engine offers.",
	codeCommandRejected: "Implement the command, or ignore it in silence.",

	codeUnanswered:  "Look for a deadlock or an unflushed line in the engine, at this command.",
	codeSlowReply:   "Read input on a thread of its own, and keep long work away from it.",
	codeStopIgnored: "Poll for input more often during the search.",
	codeLateOutput:  "Flush output after each line, and do not poll an input that is read through a buffer.",
	codeGluedLines:  "Write each line whole, with its newline, under one lock.",

	codeControlCharacter: "Write the text alone, without its terminator or colours.",
	codeByteOrderMark:    "Open the output as UTF-8 without a byte order mark.",
	codeNotUTF8:          "Write ASCII or UTF-8.",
	codeStrayBlank:       "Leave out the blank.",
	codeChatter:          "Send such text as info string in UCI, or behind # in CECP.",
	codeLongLine:         "Shorten the line, or give its reader a buffer that grows.",
	codeXBoardMisreads:   "Reword the line, or declare debug=1 and put # in front of it.",

	codeOutOfTurn:          "Move once for each request, and end a search before starting another.",
	codeMoveWhilePondering: "Hold the move until ponderhit or stop, even when the search is done.",
	codeMoveInForceMode:    "Make no move until go.",
	codeMoveAfterEnd:       "Send the result instead of a move.",
	codeStaleAnalysis:      "Print nothing more of a search once its position has changed. A GUI can tell old lines from new with ping.",
	codeBadPong:            "Answer each ping once, with its number. XBoard drops moves while the numbers differ.",
	codeBoardNotReset:      "Send new before each game, and reset the whole board when it comes.",

	codeIllegalMove:       "Set up the FEN and compare the move generator with a perft.",
	codeNullMove:          "Keep a legal move ready before the search starts.",
	codeLegalMoveRejected: "Set up the FEN and give the engine the move by hand.",
	codeIllegalPV:         "Check moves from the hash table before printing them.",
	codePVPastDraw:        "End the PV at the draw.",
	codeBadFEN:            "Correct the position, or tell the engine the variant first.",
	codeFalseClaim:        "Claim only what has happened; use offer draw for a draw that the next move brings.",
	codeNotation:          "Write e2e4 and e7e8q. Castling is e1g1; in Chess960 it is king takes rook in UCI, and O-O in CECP.",

	codeBadClock:          "Send whole numbers from 0.",
	codeTimeOverrun:       "Keep a margin for the time that passes outside the search.",
	codeTimeOutsideSearch: "Do slow set-up at isready or ping, and check whether the machine is overloaded.",

	codeDuplicateLine:      "Leave the moves of better ranks out of the search for the next.",
	codeEmptyLine:          "Print no more ranks than have been searched.",
	codeUnsortedLines:      "Sort the lines before printing them.",
	codeMateEncoding:       "Write mate in N moves as 100000 + N, and being mated as -100000 - N.",
	codeLastLineNotPlayed:  "Repeat the played move's line last; some GUIs take the last line for the score.",
	codeMultiVarUndeclared: "Send it only to an engine that declares it, or run the engine through wbtap --multivar.",
	codeMultiVarIgnored:    "Report the N best moves of each iteration.",
	codeMultiVarNotReset:   "Set N back to 1 at new.",

	codeBadSetup:          "Make the size, the table and the FEN agree.",
	codeSetupIgnored:      "Send one setup, in reply to variant.",
	codeSetupMissing:      "Answer variant with a setup command.",
	codeVariantNotOffered: "Choose a variant that the engine lists.",

	codeCrash: "Reproduce it with: wbtap replay LOG -- ENGINE",
}
