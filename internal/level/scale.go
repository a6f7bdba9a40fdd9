package level

import (
	"math"
	"unsafe"

	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/simd"
)

// Scaled returns a mesh or a chain whose coordinates are g's times a scale. It shares all of g's memory: the boxes of
// the tree are scaled as a search meets them.
func (g *Geometry) Scaled(scale Point) *Geometry {
	base, before := g.Unscaled()
	scale = times(&scale, &before)
	if scale == (Point{1, 1, 1}) {
		return base
	}
	shell, scaled := *base.shell, *base
	shell.unscaled, shell.scale = base, scale
	scaled.shell, scaled.bounds = &shell, emptyBox()
	scaled.bounds.include(new(times(&base.bounds.Min, &scale)))
	scaled.bounds.include(new(times(&base.bounds.Max, &scale)))
	var hash digest.Hash
	hash.Word(base.digest)
	hash.Floats(scale[:]...)
	scaled.digest = hash.Sum()
	if x := math.Abs(scale[0]); x != math.Abs(scale[1]) || x != math.Abs(scale[2]) {
		shell.reliefs = nil // its angles have changed
	}
	return &scaled
}

// Unscaled undoes Scaled. Any other level is its own, at a scale of 1.
func (g *Geometry) Unscaled() (base *Geometry, scale Point) {
	if g.shell == nil || g.shell.unscaled == nil {
		return g, Point{1, 1, 1}
	}
	return g.shell.unscaled, g.shell.scale
}

func times(p, scale *Point) Point {
	return Point{float64(p[0] * scale[0]), float64(p[1] * scale[1]), float64(p[2] * scale[2])}
}

// Vertex returns one of Vertices, scaled.
func (s *Shell) Vertex(i int32) Point {
	if s.unscaled == nil {
		return s.Vertices[i]
	}
	return times(&s.Vertices[i], &s.scale)
}

// descendScaled is descend for a scaled shell.
func (s *Shell) descendScaled(n *node, height int, p *probe, visit func(Part) bool) bool {
	scaled := node{child: n.child}
	by := stretchValue{Along: [3]float32{float32(s.scale[0]), float32(s.scale[1]), float32(s.scale[2])}}
	scaleSlots(kernels, unsafe.Slice(&n.extentLanes, 1), unsafe.Slice(&scaled.extentLanes, 1), &by, simd.Lanes)
	return s.descend(&scaled, height, p, visit)
}
