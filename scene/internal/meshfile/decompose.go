package meshfile

import (
	"crypto/sha256"
	"fmt"

	"github.com/carom-physics/carom/geom3"
)

// maxDecompositions bounds the time that a scene takes to read, as each may take seconds.
const maxDecompositions = 1000

type meshDigest [sha256.Size]byte

type splitRecipe struct {
	mesh meshDigest
	def  geom3.DecomposeDef
}

// Decompose returns the convex parts of a mesh. Meshes with the same triangles share them, wherever they came from.
func (l *Library) Decompose(mesh *geom3.Mesh, def geom3.DecomposeDef) (geom3.Decomposition, error) {
	if l.split == nil {
		l.split, l.digests = map[splitRecipe]geom3.Decomposition{}, map[*geom3.Mesh]meshDigest{}
	}
	if _, ok := l.digests[mesh]; !ok {
		hash := sha256.New()
		for facet := range geom3.Facets(mesh, 0) {
			_, _ = fmt.Fprintf(hash, "%x", facet.Corners) // a hash never fails
			l.splitSize++
		}
		if l.splitSize > MaxTriangles {
			return geom3.Decomposition{}, fmt.Errorf("the scene's concave shapes, counted once for each scale, hold more than the limit of %d triangles", MaxTriangles)
		}
		l.digests[mesh] = meshDigest(hash.Sum(nil))
	}
	r := splitRecipe{l.digests[mesh], def}
	if made, ok := l.split[r]; ok {
		return made, nil
	}
	if len(l.split) == maxDecompositions {
		return geom3.Decomposition{}, fmt.Errorf("the scene has more than the limit of %d different concave shapes", maxDecompositions)
	}
	made, err := geom3.Decompose(mesh, def)
	if err == nil {
		l.split[r] = made
	}
	return made, err
}
