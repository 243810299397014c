//go:build wine

package testkit

import _ "unsafe" // for go:linkname

// Wine 8 lacks the call with which os.RemoveAll deletes, so every t.TempDir would
// fail its test. This is the standard library's own switch to the older call.
//
//go:linkname deleteAsOldWindows internal/syscall/windows.TestDeleteatFallback
var deleteAsOldWindows bool

func init() { deleteAsOldWindows = true }
