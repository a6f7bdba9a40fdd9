package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// fault is what is wrong with a twin.
type fault string

const (
	missing  fault = "missing"
	stale    fault = "stale"
	orphaned fault = "orphaned"
)

// change is a twin to write or, if orphaned, to delete.
type change struct {
	path  string
	fault fault
	text  string
}

// plan lists the changes that bring the twins up to date. The list is good even with an error,
// which names the sources that were left out.
func plan(repo fs.FS) ([]change, error) {
	files, err := readGoFiles(repo)
	if err != nil {
		return nil, err
	}
	paths := slices.Sorted(maps.Keys(files))
	wanted := map[string]bool{}
	var changes []change
	var errs []error
	for _, source := range paths {
		text, marked := cutMarker(files[source])
		if !marked {
			continue
		}
		name, want, err := twin(source, text)
		wanted[name] = true
		switch have, exists := files[name]; {
		case err != nil:
			errs = append(errs, err)
		case !exists:
			changes = append(changes, change{name, missing, want})
		case !isTwin(have):
			errs = append(errs, fmt.Errorf("%s is hand-written: delete it, or unmark %s", name, source))
		case have != want:
			changes = append(changes, change{name, stale, want})
		}
	}
	for _, name := range paths {
		if isTwin(files[name]) && !wanted[name] {
			changes = append(changes, change{path: name, fault: orphaned})
		}
	}
	return changes, errors.Join(errs...)
}

// readGoFiles returns the text of each Go file by its path, nested modules included. Line ends are
// made uniform, so that a Windows checkout does not look stale.
func readGoFiles(repo fs.FS) (map[string]string, error) {
	files := map[string]string{}
	err := fs.WalkDir(repo, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && holdsNoSource(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || path.Ext(name) != ".go":
			return nil
		}
		text, err := fs.ReadFile(repo, name)
		files[name] = strings.ReplaceAll(string(text), "\r\n", "\n")
		return err
	})
	return files, err
}

func holdsNoSource(dir string) bool {
	return dir[0] == '.' || dir[0] == '_' || dir == "testdata" || dir == "vendor" || dir == "node_modules"
}
