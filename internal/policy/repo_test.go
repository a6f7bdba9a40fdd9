package policy

import (
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/carom-physics/carom/internal/machines"
)

const (
	module = "github.com/carom-physics/carom"
	root   = "../.."
)

// goCommand runs the go command in dir, and returns what it printed to both outputs.
func goCommand(t *testing.T, dir string, env []string, args ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command")
	}
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, output[max(0, len(output)-4000):])
	}
	return string(output)
}

// importGraph returns the imports of each of the module's packages, their tests' left out. The
// module's own packages are named by their folders.
func importGraph(t *testing.T, env ...string) map[string][]string {
	t.Helper()
	machines.DependOnSources(t, root)
	graph := map[string][]string{}
	listing := goCommand(t, root, env, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	for line := range strings.Lines(listing) {
		if strings.HasPrefix(line, module) {
			names := strings.Fields(strings.ReplaceAll(line, module+"/", "./"))
			graph[names[0]] = names[1:]
		}
	}
	return graph
}

// within reports whether a package is in one of the folders, or below it.
func within(pkg string, folders ...string) bool {
	for _, folder := range folders {
		if strings.HasPrefix(pkg+"/", "./"+folder+"/") {
			return true
		}
	}
	return false
}

// deterministic returns the packages that must give the same bits on every machine, and the tours that check it.
func deterministic(graph map[string][]string) (packages []string) {
	for _, pkg := range slices.Sorted(maps.Keys(graph)) {
		if rowOf(pkg) <= scenes && isLinked(graph, pkg) || within(pkg, "internal/machines/d2", "internal/machines/d3") {
			packages = append(packages, pkg)
		}
	}
	return packages
}

// isLinked reports whether a package can reach a user's program, which a helper for tests cannot.
func isLinked(graph map[string][]string, pkg string) bool {
	for importer, imports := range graph {
		if slices.Contains(imports, pkg) && rowOf(importer) != tools && isLinked(graph, importer) {
			return true
		}
	}
	return !strings.Contains(pkg, "/internal/")
}
