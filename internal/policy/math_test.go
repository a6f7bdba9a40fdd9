package policy

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// inexact matches the functions of package math whose last bit depends on the processor.
var inexact = regexp.MustCompile(`^(A?(?i:sin|cos|tan)h?|Atan2|Sincos|Exp(2|m1)?|Log(2|10|1p)?|Pow|Cbrt|Hypot|Erf.*|L?[Gg]amma|[JY][01n])$`)

// inexactCalls returns where a file uses them. If source is nil, it reads the file.
func inexactCalls(t *testing.T, name string, source any) (places []string) {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, name, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if use, ok := node.(*ast.SelectorExpr); ok && inexact.MatchString(use.Sel.Name) {
			if pkg, ok := use.X.(*ast.Ident); ok && pkg.Name == "math" {
				places = append(places, files.Position(use.Pos()).String()+": math."+use.Sel.Name)
			}
		}
	}
	return places
}

func TestTheEngineUsesOnlyExactMath(t *testing.T) {
	for _, pkg := range deterministic(importGraph(t)) {
		names, _ := filepath.Glob(filepath.Join(root, pkg, "*.go"))
		for _, name := range names {
			if strings.HasSuffix(name, "_test.go") {
				continue
			}
			for _, place := range inexactCalls(t, name, nil) {
				t.Errorf("%s differs between processors; use internal/fmath", place)
			}
		}
	}
}

func TestTheScanCatchesPlantedInexactMath(t *testing.T) {
	const source = "package p\nvar _ = math.Sqrt(math.Acos(fmath.Exp(math.Pi)))"
	if got := strings.Join(inexactCalls(t, "p.go", source), ", "); got != "p.go:2:19: math.Acos" {
		t.Errorf("found %q", got)
	}
}
