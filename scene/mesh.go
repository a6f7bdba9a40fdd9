package scene

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"strings"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/gltf"
	"github.com/carom-physics/carom/scene/internal/meshfile"
)

// ParseMesh reads a Wavefront OBJ, STL, glTF or GLB file, and multiplies its coordinates by scale. The data cannot
// name other files. For a dynamic body, give the mesh to [geom3.Decompose], or its vertices to [geom3.NewHull].
func ParseMesh(name string, data []byte, scale float64) (*geom3.Mesh, error) {
	surface, err := parseSurface(name, data, func(string) ([]byte, error) {
		return nil, errors.New("a mesh that is given as bytes cannot name a file: load it with LoadMeshFS")
	})
	if err != nil {
		return nil, err
	}
	return scaledMesh(name, surface, scale)
}

// LoadMeshFS is [ParseMesh] from fsys, where a glTF file finds its buffers. It also returns the name of each triangle's
// material, which is "" if it has none. So materials[hit.Part] is what was hit.
func LoadMeshFS(fsys fs.FS, name string, scale float64) (mesh *geom3.Mesh, materials []string, err error) {
	library := meshfile.Library{Open: besideName(fsys, "."), Parse: parseSurface}
	surface, err := library.Surface(name)
	if err == nil {
		mesh, err = scaledMesh(name, surface, scale)
	}
	if err != nil {
		return nil, nil, err
	}
	materials = make([]string, len(surface.Triangles))
	for i := range materials {
		materials[i] = surface.Name(i)
	}
	return mesh, materials, nil
}

// parseSurface reads a mesh file of any format.
func parseSurface(name string, data []byte, beside func(name string) ([]byte, error)) (*meshfile.Surface, error) {
	extension := strings.ToLower(path.Ext(name))
	looksLikeJSON := bytes.HasPrefix(bytes.TrimLeft(data, "\uFEFF \t\r\n"), []byte("{")) && extension != ".stl" // whose header may be anything
	if !gltf.IsGLB(data) && !looksLikeJSON && extension != ".gltf" && extension != ".glb" {
		return meshfile.Parse(name, data)
	}
	source, err := gltf.Unpack(name, data)
	if err != nil {
		return nil, err
	}
	source.Beside = beside
	return gltf.Surface(source)
}

func scaledMesh(name string, surface *meshfile.Surface, scale float64) (*geom3.Mesh, error) {
	if scale == 0 || math.IsNaN(scale) || math.IsInf(scale, 0) {
		return nil, fmt.Errorf("%s: scale: must be finite and not zero, got %v", name, scale)
	}
	mesh, err := surface.Mesh(geom3.V(scale, scale, scale))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return mesh, nil
}

// MaterialName returns the name of the material that an OBJ or glTF file gave a triangle of a mesh, such as
// the Part of a hit. It returns "" if there is none.
func (s *Scene3D) MaterialName(shape phys3.Shape, part int) string {
	return s.stage.FileMaterials[shape].Name(part)
}
