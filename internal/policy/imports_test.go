package policy

import (
	"strings"
	"testing"
)

// A row is a level of the layout. A package imports only from its own row and those below.
type row int

const (
	dimensionFree row = iota
	geometry
	perDimension
	worlds
	scenes
	viewer
	playground
	command
	tools // generators and these tests, which nothing else imports
	unplaced
)

// textHelpers serve scene files and the command. They are below everything, and are not engine.
var textHelpers = []string{"internal/suggest"}

func rowOf(pkg string) row {
	for _, place := range []struct {
		row     row
		folders []string
	}{
		{tools, []string{"internal/gen", "internal/machines", "internal/policy", "internal/released"}},
		{command, []string{"cmd"}},
		{playground, []string{"internal/playground"}},
		{viewer, []string{"view"}},
		{scenes, []string{"scene"}},
		{worlds, []string{"phys2", "phys3"}},
		{geometry, []string{"geom2", "geom3", "internal/d3/hull"}}, // a geom3.Hull is made of that package's type
		{perDimension, []string{"internal/d2", "internal/d3"}},
		{dimensionFree, []string{"internal"}},
	} {
		if within(pkg, place.folders...) {
			return place.row
		}
	}
	return unplaced
}

func isEngine(pkg string) bool { return rowOf(pkg) <= worlds && !within(pkg, textHelpers...) }

func dimensionOf(pkg string) int {
	switch {
	case within(pkg, "geom2", "phys2", "internal/d2", "scene/internal/d2"):
		return 2
	case within(pkg, "geom3", "phys3", "internal/d3", "scene/internal/d3"):
		return 3
	default:
		return 0
	}
}

// objection returns the rule that an import breaks, or "".
func objection(pkg, imported string) string {
	own := strings.HasPrefix(imported, "./")
	host, _, _ := strings.Cut(imported, "/")
	standard := !strings.Contains(host, ".")
	switch {
	case imported == "C":
		return "there is no cgo"
	case isEngine(pkg) && !isEngine(imported) && !standard && imported != "golang.org/x/sys/cpu":
		return "the engine links only itself, the standard library and x/sys/cpu"
	case !own || rowOf(pkg) == tools:
		return ""
	case rowOf(imported) > rowOf(pkg):
		return "imports point down the layout"
	case dimensionOf(pkg)+dimensionOf(imported) == 2+3:
		return "2D and 3D stand apart"
	case rowOf(pkg) > worlds && isEngine(imported) && strings.Contains(imported, "/internal/"):
		return "what is above the engine uses its public API alone"
	default:
		return ""
	}
}

func TestImportsFollowTheLayout(t *testing.T) {
	for _, arch := range []string{"amd64", "arm64"} {
		graph := importGraph(t, "GOARCH="+arch)
		if len(graph["./phys3"]) == 0 {
			t.Fatalf("phys3 is missing from %v", graph)
		}
		for pkg, imports := range graph {
			if rowOf(pkg) == unplaced && len(imports) > 0 {
				t.Errorf("%s has no row in the layout", pkg)
			}
			for _, imported := range imports {
				if rule := objection(pkg, imported); rule != "" {
					t.Errorf("%s imports %s on %s, but %s", pkg, imported, arch, rule)
				}
			}
		}
	}
}

func TestEachImportRuleCatchesABreach(t *testing.T) {
	for _, breach := range [][2]string{
		{"./geom3", "./internal/d3/collide"},
		{"./internal/d3/collide", "./phys3"},
		{"./internal/fmath", "./geom2"},
		{"./phys3", "./scene"},
		{"./phys2", "./geom3"},
		{"./phys3", "github.com/spf13/cobra"},
		{"./phys3", "./internal/suggest"},
		{"./scene", "./internal/fmath"},
		{"./scene/internal/d3/stage", "./internal/d3/collide"},
		{"./cmd/carom", "./internal/gen/derive"},
		{"./cmd/carom", "C"},
	} {
		if objection(breach[0], breach[1]) == "" {
			t.Errorf("%s may import %s", breach[0], breach[1])
		}
	}
}
