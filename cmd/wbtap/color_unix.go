//go:build unix

package main

import "os"

func takesColor(*os.File) bool { return true }
