// Carom opens the playground in a browser, and shows or runs scene files.
//
//	carom
//	carom play level.json
//	carom run pyramid
//	carom run level.json --steps 120 --json
//	carom scenes
//
// The flags and the output are described in docs/command.md.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/carom-physics/carom/phys3"
)

const (
	exitFailed      = 1
	exitInterrupted = 130 // what a shell reports for a program that Ctrl-C ended
)

func main() {
	err := newRootCommand().Execute()
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, err)
	if errors.Is(err, errInterrupted) {
		os.Exit(exitInterrupted)
	}
	os.Exit(exitFailed)
}

func newRootCommand() *cobra.Command {
	var flags serveFlags
	root := &cobra.Command{
		Use:           "carom",
		Short:         "Carom is a 2D and 3D physics engine for games. Alone, this command opens its playground.",
		Example:       "  carom\n  carom play level.json\n  carom run pyramid\n  carom scenes",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(cmd *cobra.Command, _ []string) error { return flags.serve(cmd, newPlayground) },
	}
	flags.addTo(root)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	root.AddCommand(newPlayCommand(), newRunCommand(), newCheckCommand(), newDiffCommand(), newSchemaCommand(), newScenesCommand())
	return root
}

func version() string {
	release := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		release = info.Main.Version
	}
	return fmt.Sprintf("%s, %s %s/%s, %s kernels", release, runtime.Version(), runtime.GOOS, runtime.GOARCH, phys3.Kernels())
}
