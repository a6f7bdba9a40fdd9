package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/carom-physics/carom/scene"
)

var errDiffer = errors.New("the worlds differ")

func newDiffCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "diff FILE FILE",
		Short:   "Name the first body and field in which two snapshots, saved runs or scenes differ",
		Example: "  carom diff server.snapshot client.snapshot",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, names []string) error {
			var files [2]*scene.File
			for n, name := range names {
				file, err := loadScene(name)
				if err != nil {
					return err
				}
				files[n] = file
			}
			if a, b := files[0].Dimensions(), files[1].Dimensions(); a != b {
				return fmt.Errorf("%s is in %d dimensions, and %s in %d", names[0], a, names[1], b)
			}
			diff := diff3D
			if files[0].Dimensions() == 2 {
				diff = diff2D
			}
			text, err := diff(files[0], files[1])
			if err != nil {
				return err
			}
			if text == "" {
				fmt.Fprintln(cmd.OutOrStdout(), "the same, to the bit")
				return nil
			}
			fmt.Fprintln(cmd.OutOrStdout(), text)
			return errDiffer
		},
	}
}
