package scene

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene/internal/meshfile"
)

// ParseMesh reads a Wavefront OBJ or an STL file, text or binary, and multiplies its coordinates by scale.
// The name is used only in errors. For a dynamic body, give the mesh's vertices to [geom3.NewHull].
func ParseMesh(name string, data []byte, scale float64) (*geom3.Mesh, error) {
	if scale == 0 || math.IsNaN(scale) || math.IsInf(scale, 0) {
		return nil, fmt.Errorf("%s: scale: must be finite and not zero, got %v", name, scale)
	}
	surface, err := meshfile.Parse(name, data)
	if err != nil {
		return nil, err
	}
	mesh, err := surface.Mesh(geom3.V(scale, scale, scale))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return mesh, nil
}

// An opener opens a file that a scene names.
type opener func(name string) (fs.File, error)

var (
	errNotRegular = errors.New("is not a regular file")
	errOutside    = errors.New("is outside the file system that the scene was loaded from")
)

// besidePath opens files from the folder of a scene on disk.
func besidePath(scene string) opener {
	return func(name string) (fs.File, error) {
		name = filepath.FromSlash(name)
		if !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(scene), name)
		}
		if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
			return nil, errNotRegular // opening a pipe would wait for ever
		}
		return os.Open(name)
	}
}

// besideName opens files from the folder of a scene in fsys, and none outside fsys.
func besideName(fsys fs.FS, scene string) opener {
	return func(name string) (fs.File, error) {
		joined := path.Join(path.Dir(scene), name)
		if path.IsAbs(name) || !fs.ValidPath(joined) {
			return nil, errOutside
		}
		if info, err := fs.Stat(fsys, joined); err == nil && !info.Mode().IsRegular() {
			return nil, errNotRegular
		}
		return fsys.Open(joined)
	}
}
