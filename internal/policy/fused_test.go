package policy

import (
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// fusingTargets are the builds in which Go turns a*b + c into one instruction. That rounds once
// instead of twice, and so gives other bits than every other build.
var fusingTargets = map[string][]string{
	"arm64":    {"GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0"},
	"amd64-v3": {"GOOS=linux", "GOARCH=amd64", "GOAMD64=v3", "CGO_ENABLED=0"},
}

// fusedInstruction matches a line of a compiler's or assembler's listing, and captures its source.
var fusedInstruction = regexp.MustCompile(`\(([^()]+:\d+)[^()]*\)\s+(?:V?FN?M(?:ADD|SUB)|VFML[AS])`)

// fusedLines compiles packages for a target, and returns the source lines that were fused. Each
// comes with its function, since the line is often that of an inlined helper.
func fusedLines(t *testing.T, dir string, target []string, packages ...string) []string {
	t.Helper()
	listing := goCommand(t, dir, target, append([]string{"build", "-gcflags=-S", "-asmflags=-S"}, packages...)...)
	if !strings.Contains(listing, "\tTEXT\t") {
		t.Fatalf("the build printed no instructions:\n%.1000s", listing)
	}
	lines := map[string]bool{}
	function := ""
	for line := range strings.Lines(listing) {
		if name, _, found := strings.Cut(line, " STEXT"); found {
			function = path.Base(name)
		}
		if !strings.Contains(line, "FM") && !strings.Contains(line, "FNM") {
			continue // far quicker than the pattern, over a million lines
		}
		if match := fusedInstruction.FindStringSubmatch(line); match != nil {
			lines[match[1]+" in "+function] = true
		}
	}
	return slices.Sorted(maps.Keys(lines))
}

func TestNoBuildFusesMultiplyAndAdd(t *testing.T) {
	for name, target := range fusingTargets {
		t.Run(name, func(t *testing.T) {
			graph := importGraph(t, target...)
			for _, line := range fusedLines(t, root, target, deterministic(graph)...) {
				t.Errorf("%s: a product is fused into this sum; wrap it as float64(a*b)", line)
			}
		})
	}
}

func TestTheScansCoverAllThatWorldsAndScenesLink(t *testing.T) {
	scanned := deterministic(importGraph(t))
	linked := goCommand(t, root, nil, "list", "-deps", "./phys2", "./phys3", "./scene")
	for _, pkg := range strings.Fields(strings.ReplaceAll(linked, module+"/", "./")) {
		if strings.HasPrefix(pkg, "./") && !slices.Contains(scanned, pkg) {
			t.Errorf("%s is not scanned", pkg)
		}
	}
	if !slices.Contains(scanned, "./internal/d2/solver") {
		t.Errorf("the scans cover only %v", scanned)
	}
}

const planted = `package planted

func Wrapped(a, b, c float64) float64 { return float64(a*b) + c }
func Double(a, b, c float64) float64  { return a*b + c }
func Single(a, b, c float32) float32  { return a*b + c }
func Inlined(a, b, c float64) float64 { return product(a, b) + c }
func product(a, b float64) float64    { return a * b }
`

func TestTheScanCatchesPlantedFusions(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"go.mod":    {Data: []byte("module planted\n")},
		"a.go":      {Data: []byte(planted)},
		"b_amd64.s": {Data: []byte("TEXT ·kernel(SB), 4, $0\n\tVFMADD231PS Y0, Y1, Y2\n\tRET\n")},
		"b_arm64.s": {Data: []byte("TEXT ·kernel(SB), 4, $0\n\tVFMLA V0.S4, V1.S4, V2.S4\n\tRET\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	// Their order follows the paths, which -trimpath changes.
	wanted := []string{"a.go:4 in planted.Double", "a.go:5 in planted.Single", "a.go:6 in planted.Inlined", ".s:2 in planted.kernel"}
	for name, target := range fusingTargets {
		got := fusedLines(t, dir, target, ".")
		for _, want := range wanted {
			if len(got) != len(wanted) || !slices.ContainsFunc(got, func(line string) bool { return strings.HasSuffix(line, want) }) {
				t.Errorf("%s: found %q, want four with %q", name, got, want)
			}
		}
	}
}
