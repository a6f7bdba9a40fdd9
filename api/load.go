package main

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
)

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

func load(root string, mode packages.LoadMode, patterns ...string) ([]*packages.Package, error) {
	loaded, err := packages.Load(&packages.Config{Dir: root, Mode: packages.NeedName | mode}, patterns...)
	if err != nil {
		return nil, err
	}
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			return nil, fmt.Errorf("%s: %w", pkg.PkgPath, pkg.Errors[0])
		}
	}
	return loaded, nil
}

// loadPublic returns the packages that other modules can import from the one in root.
func loadPublic(root string) (*apidiff.Module, error) {
	all, err := load(root, packages.NeedModule, "./...")
	if err != nil {
		return nil, err
	}
	module := &apidiff.Module{}
	var paths []string
	for _, pkg := range all {
		if pkg.Name != "main" && !isInternal(pkg.PkgPath) {
			module.Path, paths = pkg.Module.Path, append(paths, pkg.PkgPath)
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no public package", root)
	}
	public, err := load(root, packages.NeedTypes, paths...)
	for _, pkg := range public {
		module.Packages = append(module.Packages, pkg.Types)
	}
	return module, err
}

// loadTypes returns a package that the module in root depends on.
func loadTypes(root, path string) (*types.Package, error) {
	loaded, err := load(root, packages.NeedTypes, path)
	if err != nil {
		return nil, err
	}
	return loaded[0].Types, nil
}
