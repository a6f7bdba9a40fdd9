// Command kernels compiles the vector kernels into the packages that run them.
// Run it after internal/gen/derive, which writes the source of the 2D kernels.
package main

import (
	"log"
	"os"
	"path/filepath"

	kernel2 "github.com/carom-physics/carom/internal/gen/d2/kernel"
	kernel3 "github.com/carom-physics/carom/internal/gen/d3/kernel"
	"github.com/carom-physics/carom/internal/gen/lane"
)

//go:generate go run .

// packages lists each set of kernels by its folder, as seen from this one.
var packages = map[string]lane.Package{
	"../../d2/solver": kernel2.Solver,
	"../../d3/solver": kernel3.Solver,
	"../../d2/tree":   kernel2.Tree,
	"../../d3/tree":   kernel3.Tree,
	"../../level":     kernel3.Level,

	"../../d2/particle": kernel2.Particles,
	"../../d3/particle": kernel3.Particles,
	"../../d2/blast":    kernel2.Blasts,
	"../../d3/blast":    kernel3.Blasts,
}

func main() {
	files, err := compile()
	if err != nil {
		log.Fatal(err)
	}
	for path, content := range files {
		if err := os.WriteFile(path, content, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func compile() (map[string][]byte, error) {
	all := map[string][]byte{}
	for folder, kernels := range packages {
		files, err := kernels.Files()
		if err != nil {
			return nil, err
		}
		for name, content := range files {
			all[filepath.Join(folder, name)] = content
		}
	}
	return all, nil
}
