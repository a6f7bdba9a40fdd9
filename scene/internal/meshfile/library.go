package meshfile

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene/internal/bounded"
)

// A Library hands out the geometry of the files that one scene names. It reads each file once, and builds each
// geometry once, however many shapes use it.
type Library struct {
	// Open opens a regular file by a cleaned name with forward slashes. If it is nil the scene has no files.
	Open func(name string) (fs.File, error)

	surfaces map[string]*Surface
	made     map[recipe]geom3.Geometry
	split    map[splitRecipe]geom3.Decomposition
	digests  map[*geom3.Mesh]meshDigest
	bytes    int
	size     int // triangles, or vertices where there are more, of all that was made
}

type recipe struct {
	name  string
	scale geom3.Vec
	hull  bool
}

// Geometry returns a file as a mesh or as its convex hull.
func (l *Library) Geometry(name string, scale geom3.Vec, hull bool) (geom3.Geometry, error) {
	r := recipe{path.Clean(strings.ReplaceAll(name, `\`, "/")), scale, hull}
	if made, ok := l.made[r]; ok {
		return made, nil
	}
	s, err := l.surface(r.name)
	if err != nil {
		return nil, err
	}
	l.size += max(len(s.Triangles), len(s.Vertices)/3)
	if l.size > MaxTriangles {
		return nil, fmt.Errorf("the scene's mesh files, counted once for each scale, hold more than the limit of %d triangles", MaxTriangles)
	}
	var made geom3.Geometry
	if hull {
		made, err = geom3.NewHull(s.Scaled(scale))
	} else {
		made, err = s.Mesh(scale)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.name, err)
	}
	l.made[r] = made
	return made, nil
}

func (l *Library) surface(name string) (*Surface, error) {
	if s, ok := l.surfaces[name]; ok {
		return s, nil
	}
	data, err := l.read(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	s, err := Parse(name, data)
	if err != nil {
		return nil, err
	}
	if l.surfaces == nil {
		l.surfaces, l.made = map[string]*Surface{}, map[recipe]geom3.Geometry{}
	}
	l.surfaces[name] = s
	return s, nil
}

func (l *Library) read(name string) ([]byte, error) {
	if l.Open == nil {
		return nil, errors.New("a scene that is given as bytes cannot name a file: load it with LoadFS")
	}
	data, err := bounded.Read(l.Open, name, MaxBytes-l.bytes)
	l.bytes += len(data)
	if errors.Is(err, bounded.ErrTooLarge) {
		return nil, fmt.Errorf("the scene's mesh files are larger than the limit of %d MiB", MaxBytes>>20)
	}
	return data, err
}
