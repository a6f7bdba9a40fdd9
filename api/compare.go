package main

import (
	"fmt"
	"go/types"
	"maps"
	"regexp"
	"slices"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/types/typeutil"
)

// compare lists the changes between two APIs. Package apidiff takes all instances of another package's
// generic type as the same, and so would let an iter.Seq change what it yields: that is checked here.
func compare(old, current *apidiff.Module) apidiff.Report {
	report := apidiff.ModuleChanges(old, current)
	was, is := instances(old), instances(current)
	for _, name := range slices.Sorted(maps.Keys(was)) {
		if now, kept := is[name]; kept && !slices.Equal(was[name], now) {
			report.Changes = append(report.Changes, apidiff.Change{Message: fmt.Sprintf("%s: changed from using %v to %v", name, was[name], now)})
		}
	}
	return report
}

// instance matches a generic type of some package with its arguments.
var instance = regexp.MustCompile(`[\w./-]+\.\w+\[(?:[^\[\]]|\[[^\[\]]*\])*\]`)

// instances returns, for each exported function, variable, method and field, the generic types in its own type.
func instances(module *apidiff.Module) map[string][]string {
	found := map[string][]string{}
	note := func(owner string, object types.Object) {
		if object.Exported() {
			found[owner+"."+object.Name()] = instance.FindAllString(object.Type().String(), -1)
		}
	}
	for _, pkg := range module.Packages {
		for _, name := range pkg.Scope().Names() {
			object := pkg.Scope().Lookup(name)
			if _, isType := object.(*types.TypeName); !isType {
				note(pkg.Path(), object)
				continue
			}
			for _, method := range typeutil.IntuitiveMethodSet(object.Type(), nil) {
				note(pkg.Path()+"."+name, method.Obj())
			}
			if fields, ok := object.Type().Underlying().(*types.Struct); ok {
				for field := range fields.Fields() {
					note(pkg.Path()+"."+name, field)
				}
			}
		}
	}
	return found
}
