package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
	"github.com/wbtap/wbtap/internal/manpage"
)

// release is set by the linker in internal/release.
var release string

// version is the release's, or else what go build and go install take from a
// checkout: its tag, or the time and hash of its commit. go run records neither.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

func addVersionAndManual(root *cobra.Command) {
	number := version()
	root.Version = fmt.Sprintf("%s (%s, %s/%s)", number, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	root.Flags().Bool("version", false, "print the version") // cobra's own flag would take -v as well
	root.AddCommand(&cobra.Command{
		Use:    "man-page",
		Short:  "Print the man page",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprint(cmd.OutOrStdout(), manpage.Render(root, number, environment))
			return err
		},
	})
}

var environment = [][2]string{
	{"WBTAP_DIR", "The folder of captures; by default wbtap in the user's state folder."},
	{"WBTAP_MAX_SIZE", "The size to which that folder is pruned; by default 2G."},
	{"NO_COLOR", "If it is not empty, nothing is coloured."},
}
