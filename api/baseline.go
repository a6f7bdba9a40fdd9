package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/exp/apidiff"
)

const extension = ".txt"

// baselineFiles returns the files of the baseline in a folder, by the import paths of their packages.
func baselineFiles(folder, module string) (map[string]string, error) {
	files := map[string]string{}
	return files, fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, err error) error {
		if pkg, ok := strings.CutSuffix(name, extension); ok {
			files[path.Join(module, pkg)] = filepath.Join(folder, name)
		}
		return err
	})
}

func writeBaseline(folder string, module *apidiff.Module) error {
	texts := map[string][]byte{}
	for _, pkg := range module.Packages {
		text, err := outline(pkg)
		if err != nil {
			return err
		}
		texts[filepath.Join(folder, strings.TrimPrefix(pkg.Path(), module.Path)+extension)] = text
	}
	old, err := baselineFiles(folder, module.Path)
	if err != nil {
		return err
	}
	for _, name := range old {
		if err := os.Remove(name); err != nil {
			return err
		}
	}
	for name, text := range texts {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, text, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func readBaseline(root, folder, module string) (*apidiff.Module, error) {
	files, err := baselineFiles(folder, module)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("there is no baseline in %s", folder)
	}
	baseline, r := &apidiff.Module{Path: module}, &reader{root, files, map[string]*types.Package{}}
	for path := range files {
		pkg, err := r.Import(path)
		if err != nil {
			return nil, err
		}
		baseline.Packages = append(baseline.Packages, pkg)
	}
	return baseline, nil
}

// A reader imports packages from the baseline, and from their sources those that are not in it.
type reader struct {
	root  string
	files map[string]string
	read  map[string]*types.Package
}

func (r *reader) Import(path string) (pkg *types.Package, err error) {
	switch {
	case r.read[path] != nil:
		return r.read[path], nil
	case r.files[path] == "":
		pkg, err = loadTypes(r.root, path)
	default:
		pkg, err = r.parse(path)
	}
	r.read[path] = pkg
	return pkg, err
}

func (r *reader) parse(path string) (*types.Package, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, r.files[path], nil, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	return (&types.Config{Importer: r, IgnoreFuncBodies: true}).Check(path, positions, []*ast.File{file}, nil)
}
