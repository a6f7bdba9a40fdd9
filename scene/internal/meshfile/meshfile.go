// Package meshfile reads the triangles of Wavefront OBJ and STL files.
package meshfile

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene/internal/charset"
)

// Limits on a file, and on all the files of a scene together.
const (
	MaxBytes     = 512 << 20
	MaxTriangles = 10_000_000
	maxMaterials = 1_000_000
	maxVertices  = MaxTriangles
	MaxLength    = 1e12 // m; the engine's limit
)

// A Surface is the content of a file, without triangles that have no area.
type Surface struct {
	Vertices  []geom3.Vec
	Triangles [][3]int
	Materials

	material int32 // of the triangles to come
}

// ErrTooLarge refuses a file of over [MaxBytes].
var ErrTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB", MaxBytes>>20)

var errTooManyFaces = fmt.Errorf("the file holds more than the limit of %d triangles", MaxTriangles)

// Parse reads a file of either format, which it tells by content. Errors begin with the name, and the line if there is one.
func Parse(name string, data []byte) (*Surface, error) { return parse(name, data, &scanner{}) }

// ParseUnlabelled reads a file in a run of release 4d207fb, in which a backslash continued only a vertex or a face.
func ParseUnlabelled(name string, data []byte, _ func(string) ([]byte, error)) (*Surface, error) {
	return parse(name, data, &scanner{endsUnread: true})
}

func parse(name string, data []byte, text *scanner) (*Surface, error) {
	s := NewSurface(&MaterialNames{})
	line, err := s.read(strings.ToLower(path.Ext(name)), data, text)
	switch {
	case err != nil && line > 0:
		return nil, fmt.Errorf("%s:%d: %w", name, line, err)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

func (s *Surface) read(extension string, data []byte, text *scanner) (line int, err error) {
	if len(data) > MaxBytes {
		return 0, ErrTooLarge
	}
	if slices.Contains([]string{".fbx", ".ply", ".dae", ".blend", ".3mf"}, extension) {
		return 0, fmt.Errorf("%s files cannot be read: export the mesh as glTF, OBJ or STL", extension)
	}
	// A binary STL may start with anything, even "solid", so its length decides.
	if fitsBinarySTL(data) {
		return 0, s.readBinarySTL(data)
	}
	decoded, err := charset.Decode(data)
	if err != nil {
		return 0, err
	}
	if bytes.IndexByte(bytes.TrimRight(decoded, "\x00"), 0) >= 0 {
		if extension == ".obj" {
			return 0, charset.ErrNotText
		}
		return 0, s.readBinarySTL(data)
	}

	text.rest = strings.TrimRight(string(decoded), "\x00\x1a")
	if first := *text; first.nextLine() && (first.is("solid") || first.is("facet")) {
		err = s.readTextSTL(text)
	} else {
		err = s.readOBJ(text)
	}
	if err == nil && len(s.Vertices) == 0 {
		return 0, errors.New("there is no vertex in the file: is it OBJ or STL?")
	}
	return text.line, err
}

func (s *Surface) addTriangle(a, b, c int) error {
	if len(s.Triangles) == MaxTriangles {
		return errTooManyFaces
	}
	s.Add(a, b, c)
	return nil
}

// NewSurface returns an empty surface, whose materials are numbered by names.
func NewSurface(names *MaterialNames) *Surface { return &Surface{Materials: Materials{Names: names}} }

// Use gives the triangles to come the material of a number.
func (s *Surface) Use(material int32) { s.material = material }

// Add adds a triangle, unless it has no area.
func (s *Surface) Add(a, b, c int) {
	if v := s.Vertices; v[b].Sub(v[a]).Cross(v[c].Sub(v[a])) != (geom3.Vec{}) {
		s.set(len(s.Triangles), s.material)
		s.Triangles = append(s.Triangles, [3]int{a, b, c})
	}
}

// Size is what the surface counts against [MaxTriangles]: its triangles, or a third of its vertices if that is more.
func (s *Surface) Size() int { return max(len(s.Triangles), len(s.Vertices)/3) }

// Scaled returns the vertices, each multiplied by scale.
func (s *Surface) Scaled(scale geom3.Vec) []geom3.Vec {
	scaled := make([]geom3.Vec, len(s.Vertices))
	for i, v := range s.Vertices {
		scaled[i] = v.Mul(scale)
	}
	return scaled
}

// Mesh returns the surface as geometry.
func (s *Surface) Mesh(scale geom3.Vec) (*geom3.Mesh, error) {
	return geom3.NewMesh(s.Scaled(scale), s.Triangles)
}
