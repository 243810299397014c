package control

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

func TestThePipeIsItsOwnersAlone(t *testing.T) {
	path := serve(t)
	client, err := dial(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = client.Close() }()
	user, errUser := windows.GetCurrentProcessToken().GetTokenUser()
	descriptor, err := windows.GetSecurityInfo(windows.Handle(client.(*os.File).Fd()), windows.SE_KERNEL_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil || errUser != nil {
		t.Fatal(err, errUser)
	}
	if list := descriptor.String(); strings.Count(list, "(") != 1 || !strings.HasSuffix(list, ";"+user.User.Sid.String()+")") {
		t.Errorf("the access list is %s", list)
	}
}
