package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/carom-physics/carom/internal/playground"
	"github.com/carom-physics/carom/scene"
)

func newPlayground(token string) *playground.Playground {
	options := playground.Options{Token: token}
	if folder, err := os.UserConfigDir(); err == nil {
		options.Records = filepath.Join(folder, "carom", "best-times.json")
	}
	options.Scenes = playground.Featured(func(name string) (*scene.File, error) { return scene.LoadFS(builtIn, builtInPath(name)) })
	return playground.New(options)
}

func newPlayCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:               "play SCENE",
		Short:             "Show a scene in the browser, and load it again whenever one of its files is saved",
		Example:           "  carom play dominoes\n  carom play level.json\n  carom play level.glb",
		Args:              oneScene,
		ValidArgsFunction: cobra.FixedCompletions(builtInNames(), cobra.ShellCompDirectiveDefault),
		RunE:              func(cmd *cobra.Command, args []string) error { return play(cmd, args[0], flags) },
	}
	flags.addTo(cmd)
	return cmd
}

func oneScene(_ *cobra.Command, args []string) error {
	if len(args) != 1 {
		return errors.New(`give one scene: a file, or a name from "carom scenes"`)
	}
	return nil
}

func play(cmd *cobra.Command, name string, flags serveFlags) error {
	shown := playground.Scene{Title: filepath.Base(name), Load: func() (*scene.File, error) { return loadScene(name) }}
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		watched, stop, err := playground.Watch(name, func(err error) { fmt.Fprintln(cmd.ErrOrStderr(), "warning:", err) })
		if err != nil {
			return err
		}
		defer stop()
		shown = watched
	}
	switch file, err := shown.Load(); {
	case err == nil:
		writeWarnings(cmd.ErrOrStderr(), file)
	case shown.Changed != nil: // the page shows it too, until a save mends it
		fmt.Fprintln(cmd.ErrOrStderr(), err)
	default:
		return err
	}
	return flags.serve(cmd, func(token string) *playground.Playground { return playground.Play(shown, token) })
}
