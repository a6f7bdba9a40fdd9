package gltf

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene/internal/meshfile"
)

// A form is a mesh as some nodes show it. All forms are counted against the limits before any is decoded.
type form struct {
	*mesh
	weights   []float64
	joints    *[]affine // or nil
	triangles int64     // with those that have no area
	decoded   *meshfile.Surface
}

// formOf returns that of a node's mesh. It returns nil if there is none, or after a mistake.
func (f *file) formOf(n *node) *form {
	m, weights, skin := f.meshes.get(n.Get("mesh")), n.Get("weights"), n.Get("skin")
	plain := !weights.Given() && !skin.Given()
	if m == nil {
		return nil
	}
	if plain && m.plain != nil {
		return m.plain
	}
	shown := &form{mesh: m, weights: m.weights, joints: f.skins.get(skin)}
	if weights.Given() {
		shown.weights = readWeights(weights)
	}
	for i := range m.primitives {
		p := &m.primitives[i]
		if !f.spend(&f.read, p.at, p.cost(shown.weights, skin.Given())) {
			return nil
		}
		shown.triangles += int64(p.triangles())
	}
	if plain {
		m.plain = shown
	}
	return shown
}

// decode returns the triangles of a form, which are not all there after a mistake.
func (f *file) decode(shown *form) *meshfile.Surface {
	if shown.decoded == nil {
		shown.decoded = meshfile.NewSurface(f.names)
		for i := 0; i < len(shown.primitives) && !f.failed(); i++ {
			p := &shown.primitives[i]
			p.addTo(shown.decoded, f.deformer(p, shown.weights, shown.joints))
		}
	}
	return shown.decoded
}

func (p *primitive) triangles() int {
	corners := p.positions.count
	if p.indices != nil {
		corners = p.indices.count
	}
	if p.mode == modeList {
		return corners / 3
	}
	return max(0, corners-2)
}

// corners returns where a triangle's corners are in the primitive's order, so that all are wound alike.
func (p *primitive) corners(i int) [3]int {
	switch p.mode {
	case modeStrip:
		return [3]int{i, i + 1 + i%2, i + 2 - i%2}
	case modeFan:
		return [3]int{i + 1, i + 2, 0}
	}
	return [3]int{3 * i, 3*i + 1, 3*i + 2}
}

// addTo takes only the vertices that the triangles use, as many primitives may share one large accessor.
func (p *primitive) addTo(s *meshfile.Surface, vertex func(int) geom3.Vec) {
	s.Use(p.material.numberOrNone())
	taken := map[int]int{}
	for i := 0; i < p.triangles() && !p.at.Failed(); i++ {
		triangle := p.corners(i)
		for k, index := range triangle {
			if p.indices != nil {
				stored := p.indices.number(index, 0)
				if stored >= float64(p.positions.count) {
					p.at.Failf("there is no vertex %.0f: it has %d", stored, p.positions.count)
					return
				}
				index = int(stored)
			}
			at, known := taken[index]
			if !known {
				at, taken[index] = len(s.Vertices), len(s.Vertices)
				s.Vertices = append(s.Vertices, vertex(index))
				if !inRange(s.Vertices[at]) {
					p.at.Failf("vertex %d must be finite, and at most 1e12", index)
				}
			}
			triangle[k] = at
		}
		s.Add(triangle[0], triangle[1], triangle[2])
	}
}
