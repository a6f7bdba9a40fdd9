package policy

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/carom-physics/carom/internal/machines"
)

var (
	goBlock     = regexp.MustCompile("(?ms)^```go\n(.*?)^```$")
	code        = regexp.MustCompile("(?ms)^```.*?^```$|`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\p{L}\p{N}_ -]`)
	flat        = regexp.MustCompile(`phys2|geom2|2D\(`)
)

// pages returns the paths of the READMEs, the changelog and the manual.
func pages(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob(root + "/docs/*.md")
	if len(paths) == 0 {
		t.Fatal("found no manual:", err)
	}
	return append(paths, root+"/README.md", root+"/CHANGELOG.md", root+"/examples/README.md")
}

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestTheReadmeShowsTheSmallestExample(t *testing.T) {
	_, program, _ := strings.Cut(readText(t, root+"/examples/hello2/main.go"), "package main")
	blocks := goBlock.FindAllStringSubmatch(readText(t, root+"/README.md"), -1)
	if len(blocks) != 1 || blocks[0][1] != "package main"+program {
		t.Error("the README's one block of Go must be examples/hello2/main.go, from its package clause on")
	}
}

func TestEveryRelativeLinkResolves(t *testing.T) {
	for _, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(readText(t, page), ""), -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			target, anchor, _ := strings.Cut(match[1], "#")
			path := page
			if target != "" {
				path = filepath.Join(filepath.Dir(page), target)
			}
			if _, err := os.Stat(path); err != nil {
				t.Errorf("%s: %s: no such file", page, match[1])
			} else if anchor != "" && !slices.Contains(anchors(readText(t, path)), anchor) {
				t.Errorf("%s: %s: no such heading", page, match[1])
			}
		}
	}
}

// anchors returns the names that GitHub gives to a page's headings.
func anchors(text string) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		names = append(names, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}

// A fragment of the manual is the body of a function, with these packages and names around it.
var fragmentImports = []string{
	"fmt", "image/color", "log", "math", "net/http", "time",
	module + "/geom2", module + "/geom3", module + "/phys2", module + "/phys3", module + "/scene", module + "/view",
}

const fragmentNames = `
var (
	w, world, server                          *phys3.World
	ball, crate, drone, player, ship, soldier phys3.Body
	id                                        phys3.BodyID
	bricks                                    phys3.Shape
	enemies                                   phys3.Layers
	sparks                                    phys3.ParticleSystem
	clock                                     phys3.Clock
	kicks                                     []geom3.Vec
	level                                     *scene.Scene3D
	v                                         *view.Viewer
	known                                     *phys3.Library
	inbox                                     chan []byte
	send                                      func([]byte)
	gravity, frameSeconds                     float64
	drawTriangle                              func(a, b, c geom3.Vec)
	drawSprite                                func(tag uint64, pose geom3.Pose)
)
`

// surround makes a file of a fragment that starts at a line of a page.
func surround(fragment, page string, line int) string {
	names := fragmentNames
	if flat.MatchString(fragment) {
		names = strings.ReplaceAll(names, "3", "2")
	}
	imports := `import ("` + strings.Join(fragmentImports, `"; "`) + `")`
	return fmt.Sprintf("package manual\n%s\n%s\nfunc _() {\n//line %s:%d\n%s}", imports, names, page, line, fragment)
}

func TestTheGoInTheManualCompiles(t *testing.T) {
	machines.DependOnSources(t, root)
	files, exports := token.NewFileSet(), map[string]string{}
	listing := goCommand(t, root, nil, append([]string{"list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}, fragmentImports...)...)
	for line := range strings.Lines(listing) {
		pkg, path, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[pkg] = path
	}
	config := types.Config{
		Importer: importer.ForCompiler(files, "gc", func(pkg string) (io.ReadCloser, error) { return os.Open(exports[pkg]) }),
		Error: func(err error) {
			// A fragment leaves it to the reader to use what it declares.
			if !strings.Contains(err.Error(), "and not used") {
				t.Error(err)
			}
		},
	}
	for _, page := range pages(t) {
		text := readText(t, page)
		for _, at := range goBlock.FindAllStringSubmatchIndex(text, -1) {
			source := text[at[2]:at[3]]
			if !strings.HasPrefix(source, "package ") {
				source = surround(source, page, 1+strings.Count(text[:at[2]], "\n"))
			}
			file, err := parser.ParseFile(files, filepath.Base(page), source, 0)
			if err != nil {
				t.Error(err)
				continue
			}
			_, _ = config.Check(page, files, []*ast.File{file}, nil) // config.Error has seen every error
		}
	}
}
