package meshfile

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene/internal/bounded"
)

// A Library hands out the geometry of the files that one scene names. It reads each file once, and builds each
// geometry once, however many shapes use it.
type Library struct {
	// Open is nil if the scene has no files.
	Open bounded.Opener
	// Parse reads a file of any format that the scene may name. Beside reads a file within the folder of the one that it parses.
	Parse func(name string, data []byte, beside func(name string) ([]byte, error)) (*Surface, error)

	surfaces  map[string]*Surface
	made      map[recipe]geom3.Geometry
	originals map[*Surface]original
	splitSize int // triangles of the meshes that were decomposed
	split     map[splitRecipe]geom3.Decomposition
	digests   map[*geom3.Mesh]meshDigest
	named     map[namedRecipe]*geom3.Mesh
	namedSize int // triangles of those
	bytes     int
	size      int // triangles, or vertices where there are more, of all that was made
}

type recipe struct {
	name  string
	scale geom3.Vec
	hull  bool
}

// Geometry returns a file as a mesh or as its convex hull.
func (l *Library) Geometry(name string, scale geom3.Vec, hull bool) (geom3.Geometry, error) {
	r := recipe{cleanName(name), scale, hull}
	if made, ok := l.made[r]; ok {
		return made, nil
	}
	s, err := l.Surface(r.name)
	if err != nil {
		return nil, err
	}
	first := l.originals[s]
	factors, shares := Rescale(first.scale, scale)
	shares = shares && !hull && first.mesh != nil
	if !shares {
		l.size += s.Size()
	}
	var made geom3.Geometry
	switch {
	case l.size > MaxTriangles:
		return nil, fmt.Errorf("the scene's mesh files, counted again for each hull, hold more than the limit of %d triangles", MaxTriangles)
	case shares:
		made, err = first.mesh.Scaled(factors)
	case hull:
		made, err = geom3.NewHull(s.Scaled(scale))
	default:
		made, err = s.Mesh(scale)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.name, err)
	}
	if mesh, is := made.(*geom3.Mesh); is && first.mesh == nil {
		l.originals[s] = original{mesh, scale}
	}
	l.made[r] = made
	return made, nil
}

func cleanName(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// Preload gives a new library some files that have been read already, by their clean names.
func (l *Library) Preload(surfaces map[string]*Surface) {
	l.surfaces, l.made, l.originals = surfaces, map[recipe]geom3.Geometry{}, map[*Surface]original{}
}

// Surface returns the content of a file, by its clean name.
func (l *Library) Surface(name string) (*Surface, error) {
	if s, ok := l.surfaces[name]; ok {
		return s, nil
	}
	data, err := l.read("", name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	s, err := l.Parse(name, data, l.Within(path.Dir(name)))
	if err != nil {
		return nil, err
	}
	if l.surfaces == nil {
		l.Preload(map[string]*Surface{})
	}
	l.surfaces[name] = s
	return s, nil
}

// Within returns the function that reads the files in a folder, and no others.
func (l *Library) Within(folder string) func(name string) ([]byte, error) {
	return func(name string) ([]byte, error) { return l.read(folder, name) }
}

func (l *Library) read(within, name string) ([]byte, error) {
	if l.Open == nil {
		return nil, errors.New("a scene that is given as bytes cannot name a file: load it with LoadFS")
	}
	data, err := bounded.Read(l.Open, within, name, MaxBytes-l.bytes)
	l.bytes += len(data)
	if errors.Is(err, bounded.ErrTooLarge) {
		return nil, fmt.Errorf("the scene's mesh files are larger than the limit of %d MiB", MaxBytes>>20)
	}
	return data, err
}
