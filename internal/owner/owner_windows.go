// Package owner is what the mode 0600 is on Unix, for Windows, which ignores modes.
package owner

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Only returns the attributes of a new file or pipe that only this user may open.
func Only() (*windows.SecurityAttributes, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, fmt.Errorf("this process's user is unknown: %w", err)
	}
	// An access list that inherits nothing, with one entry that allows all.
	descriptor, err := windows.SecurityDescriptorFromString("D:P(A;;FA;;;" + user.User.Sid.String() + ")")
	if err != nil {
		return nil, err
	}
	return &windows.SecurityAttributes{Length: uint32(unsafe.Sizeof(windows.SecurityAttributes{})), SecurityDescriptor: descriptor}, nil
}
