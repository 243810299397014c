package control

import (
	"io/fs"
	"os"
)

// The temporary folder on Windows is the user's own.
func isPrivate(fs.FileInfo) bool { return true }

func isGone(pid int) bool {
	process, err := os.FindProcess(pid)
	if err == nil {
		_ = process.Release()
	}
	return err != nil
}
