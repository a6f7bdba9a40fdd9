package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/carom-physics/carom/scene"
)

func newCheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "check FILE...",
		Short:   "Check scene files, Tiled maps and glTF files without running them",
		Example: "  carom check levels/*.json levels/*.tmx",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, patterns []string) error {
			names, bad := expand(patterns), 0
			for _, name := range names {
				file, err := loadScene(name)
				if err != nil {
					if len(names) == 1 {
						return err
					}
					bad++
					fmt.Fprintln(cmd.ErrOrStderr(), err)
					continue
				}
				writeWarnings(cmd.ErrOrStderr(), file)
				fmt.Fprintf(cmd.OutOrStdout(), "%s: ok, %dD\n", name, file.Dimensions())
			}
			if bad > 0 {
				return fmt.Errorf("%d of %d files failed", bad, len(names))
			}
			return nil
		},
	}
}

// expand replaces each pattern by the files that match it, for a shell that does not. As in a shell, a pattern
// without a match stays as it is.
func expand(patterns []string) (names []string) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern) // a bad pattern has none
		if _, err := os.Stat(pattern); err == nil || len(matches) == 0 {
			matches = []string{pattern}
		}
		names = append(names, matches...)
	}
	return names
}

func writeWarnings(w io.Writer, file *scene.File) {
	for _, warning := range file.Warnings() {
		fmt.Fprintln(w, "warning:", warning)
	}
}

func newSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of scene files, for editors",
		Example: "  carom schema > scene.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := io.WriteString(cmd.OutOrStdout(), scene.Schema())
			return err
		},
	}
}
