package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/spf13/cobra"

	"github.com/carom-physics/carom/internal/playground"
	"github.com/carom-physics/carom/scene"
)

// settleTime is how long a file must be left alone before it is read, as editors save in several steps.
const settleTime = 80 * time.Millisecond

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
		Short:             "Show a scene in the browser, and load its file again whenever it is saved",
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
	_, mistake := shown.Load()
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		if mistake != nil { // the page shows it too, until a save mends it
			fmt.Fprintln(cmd.ErrOrStderr(), mistake)
		}
		changed, stop, err := watch(name)
		if err != nil {
			return fmt.Errorf("%s: cannot watch it for changes: %w", name, err)
		}
		defer stop()
		shown.Changed = changed
	} else if mistake != nil {
		return mistake
	}
	return flags.serve(cmd, func(token string) *playground.Playground { return playground.Play(shown, token) })
}

// watch reports each save of a file. It watches the folder, since many editors save by replacing the file.
func watch(name string) (saves <-chan struct{}, stop func(), err error) {
	name, err = filepath.EvalSymlinks(name)
	if err != nil {
		return nil, nil, err
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, nil, err
	}
	if err := watcher.Add(filepath.Dir(name)); err != nil {
		return nil, nil, errors.Join(err, watcher.Close())
	}
	changed := make(chan struct{}, 1)
	go relay(watcher, filepath.Base(name), changed)
	return changed, func() { _ = watcher.Close() }, nil
}

func relay(watcher *fsnotify.Watcher, file string, changed chan<- struct{}) {
	var settled <-chan time.Time
	for {
		select {
		case event, open := <-watcher.Events:
			if !open {
				return
			}
			if filepath.Base(event.Name) == file && event.Op != fsnotify.Chmod {
				settled = time.After(settleTime)
			}
		case <-watcher.Errors: // Any error means that events were lost, and one may have been a save.
			settled = time.After(settleTime)
		case <-settled:
			select {
			case changed <- struct{}{}:
			default:
			}
		}
	}
}
