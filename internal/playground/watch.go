package playground

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/carom-physics/carom/scene"
)

// settleTime is how long files must be left alone before they are read, as editors save in several steps.
const settleTime = 80 * time.Millisecond

// Watch returns the scene in a file, which changes whenever that or a file that it names is saved, until stop is called.
// Warn hears of the files that cannot be watched.
func Watch(path string, warn func(error)) (watched Scene, stop func(), err error) {
	folders, err := fsnotify.NewWatcher()
	if err != nil {
		return Scene{}, nil, fmt.Errorf("%s: cannot watch it for changes: %w", path, err)
	}
	w := &watcher{changed: make(chan struct{}, 1), folders: folders}
	go w.relay()
	load := func() (*scene.File, error) {
		file, paths, err := scene.LoadWithPaths(path)
		if err := w.follow(paths); err != nil {
			warn(err)
		}
		return file, err
	}
	return Scene{Title: filepath.Base(path), Load: load, Changed: w.changed}, func() { _ = folders.Close() }, nil
}

// A watcher reports the saves of some files. It watches their folders, since many editors save by replacing a file.
type watcher struct {
	changed chan struct{}
	folders *fsnotify.Watcher

	mu    sync.Mutex
	paths map[string]bool
}

// follow replaces the files that are watched.
func (w *watcher) follow(paths []string) error {
	var errs []error
	followed := map[string]bool{}
	for _, path := range paths {
		entry, err := filepath.Abs(path)
		if err == nil {
			entry = entryOf(entry)
			followed[entry] = true
			err = w.folders.Add(filepath.Dir(entry))
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: cannot watch it for changes: %w", path, err))
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.paths = followed
	return errors.Join(errs...)
}

// entryOf returns what changes when the file at an absolute path is saved: the file that it leads to or, if there
// is none, the first part of the path that is missing.
func entryOf(path string) string {
	missing := ""
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if found, err := filepath.EvalSymlinks(path); err == nil {
			return filepath.Join(found, missing)
		}
		missing = filepath.Base(path)
	}
	return filepath.Join(path, missing)
}

func (w *watcher) follows(path string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.paths[filepath.Clean(path)]
}

func (w *watcher) relay() {
	var settled <-chan time.Time
	for {
		select {
		case event, open := <-w.folders.Events:
			if !open {
				return
			}
			if w.follows(event.Name) && event.Op != fsnotify.Chmod {
				settled = time.After(settleTime)
			}
		case <-w.folders.Errors: // Any error means that events were lost, and one may have been a save.
			settled = time.After(settleTime)
		case <-settled:
			select {
			case w.changed <- struct{}{}:
			default:
			}
		}
	}
}
