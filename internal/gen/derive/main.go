// Derive writes the 2D twin of every 3D source file that asks for one.
//
// A file asks with the line "//carom:derive" above its package clause. Its twin has the same path
// and text, with geom3, phys3, /d3/ and 3D replaced by their 2D spellings. Twins that have lost
// their source are deleted, and hand-written files are never touched.
//
// Run it from any directory of the repository:
//
//	go generate ./internal/gen/derive
package main

//go:generate go run .

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	if err := run("."); err != nil {
		fmt.Fprintln(os.Stderr, "derive:", err)
		os.Exit(1)
	}
}

// run brings the twins of the repository around dir up to date. A faulty source is reported, and
// does not hold back the others.
func run(dir string) error {
	root, err := findRoot(dir)
	if err != nil {
		return err
	}
	changes, err := plan(os.DirFS(root))
	errs := []error{err}
	for _, c := range changes {
		errs = append(errs, c.apply(root))
	}
	return errors.Join(errs...)
}

// findRoot returns the directory, at or above dir, that holds this generator. The nearest go.mod
// would not do, because the repository has nested modules.
func findRoot(dir string) (string, error) {
	start, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for dir = start; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, generator)); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return "", fmt.Errorf("%s is outside the repository: no parent holds %s", start, generator)
		}
	}
}

func (c change) apply(root string) error {
	name := filepath.Join(root, filepath.FromSlash(c.path))
	if c.fault == orphaned {
		return os.Remove(name)
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, []byte(c.text), 0o644)
}
