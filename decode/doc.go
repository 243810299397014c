// Package decode turns lines of the WinBoard/XBoard protocol (CECP) and of UCI
// into typed events, and follows the state of the session that they make up.
//
// What a line means depends on what came before: on the protocol, on edit
// mode, on how the engine writes a mate. So a [Session] does both jobs:
//
//	var s decode.Session
//	var e decode.Event
//	s.Decode(decode.GUI, "usermove e2e4", &e) // read the line, changing nothing
//	s.Apply(&e, 0)                            // let it happen
//
// Decoding never fails. A line that fits no command is of kind [KindUnknown],
// and a command with bad arguments keeps its kind and has a Problem. The
// package does no I/O and reads no clock.
package decode
