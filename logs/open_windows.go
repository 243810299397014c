package logs

import (
	"errors"
	"os"

	"github.com/wbtap/wbtap/internal/owner"
	"golang.org/x/sys/windows"
)

// openToAppend gives a new file to its owner alone.
func openToAppend(path string) (*os.File, error) {
	private, err := owner.Only()
	if err != nil {
		return nil, err
	}
	// Without FILE_WRITE_DATA every write goes to the end. Locking takes GENERIC_READ.
	f, err := openShared(path, windows.GENERIC_READ|windows.FILE_APPEND_DATA, private, windows.OPEN_ALWAYS)
	if err != nil {
		return nil, err
	}
	if kind, _ := windows.GetFileType(windows.Handle(f.Fd())); kind == windows.FILE_TYPE_PIPE {
		_ = f.Close()
		return nil, &os.PathError{Op: "open", Path: path, Err: errors.New("a pipe that is not read would hold up the game, so name a file")}
	}
	return f, nil
}

func openToFollow(path string) (*os.File, error) {
	return openShared(path, windows.GENERIC_READ, nil, windows.OPEN_EXISTING)
}

// openShared lets others delete or rename the file meanwhile, which [os.OpenFile] does not.
func openShared(path string, access uint32, attributes *windows.SecurityAttributes, creation uint32) (*os.File, error) {
	const share = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	var h windows.Handle
	name, err := windows.UTF16PtrFromString(path)
	if err == nil {
		h, err = windows.CreateFile(name, access, share, attributes, creation, windows.FILE_ATTRIBUTE_NORMAL, 0)
	}
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(h), path), nil
}
