package main

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/carom-physics/carom/internal/suggest"
	"github.com/carom-physics/carom/scene"
)

//go:embed scenes/*.json
var builtIn embed.FS

func builtInPath(name string) string { return "scenes/" + name + ".json" }

func builtInNames() []string {
	names, _ := fs.Glob(builtIn, builtInPath("*")) // only a bad pattern fails
	for i, name := range names {
		names[i] = strings.TrimSuffix(path.Base(name), ".json")
	}
	slices.Sort(names)
	return names
}

// loadScene reads the file of that name or, if there is none, the built-in scene.
func loadScene(name string) (*scene.File, error) {
	info, err := os.Stat(name)
	switch {
	case err == nil && !info.IsDir():
		return scene.Load(name)
	case slices.Contains(builtInNames(), strings.ToLower(name)):
		return scene.LoadFS(builtIn, builtInPath(strings.ToLower(name)))
	case err == nil:
		return nil, fmt.Errorf("%s: is a folder, not a scene file", name)
	case !errors.Is(err, fs.ErrNotExist):
		return nil, err
	case strings.ContainsAny(name, `./\`):
		return nil, fmt.Errorf("%s: no such file", name)
	default:
		return nil, fmt.Errorf("%s: no such file or built-in scene%s", name, suggest.Hint(name, builtInNames()))
	}
}

func newScenesCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "scenes [NAME]",
		Short:     "List the built-in scenes, or print the file of one",
		Example:   "  carom scenes\n  carom scenes bounce > mine.json",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: builtInNames(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				return printBuiltIn(cmd.OutOrStdout(), args[0])
			}
			return listBuiltIn(cmd.OutOrStdout())
		},
	}
}

func listBuiltIn(w io.Writer) error {
	table := newTable(w)
	for _, name := range builtInNames() {
		file, err := scene.LoadFS(builtIn, builtInPath(name))
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%dD\t%s\n", name, file.Dimensions(), file.Description())
	}
	return table.Flush()
}

func printBuiltIn(w io.Writer, name string) error {
	data, err := builtIn.ReadFile(builtInPath(strings.ToLower(name)))
	if err != nil {
		return fmt.Errorf("%s: no such built-in scene%s", name, suggest.Hint(name, builtInNames()))
	}
	_, err = w.Write(data)
	return err
}
