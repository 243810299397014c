package testkit

import (
	"testing"
	"time"
)

// Patience is how long a test waits for an event before it fails. No passing test waits it out.
const Patience = 30 * time.Second

// Eventually waits for something that sends no signal of its own, such as a change on a screen.
// If it never happens, the test fails with what report says.
func Eventually(t testing.TB, happened func() bool, report func() string) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal(report())
		}
	}
}
