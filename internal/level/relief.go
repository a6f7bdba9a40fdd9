package level

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/internal/tuning"
)

// A Relief says how a triangle meets its neighbours, by the worst of its three sides.
type Relief uint8

// The reliefs.
const (
	Flat   Relief = iota
	Curved        // it turns by less than the angle of tuning.SteepCosine
	Sharp         // or open, or shared with several triangles, or with one that is wound the other way
)

// A Side is a half-edge: four times a triangle's index, plus the corner at which it starts.
type Side int64

// NoSide lies across an open side, and across a sharp one of a mesh.
const NoSide Side = -1

// SideOf returns the side of a triangle that runs from a corner to the next.
func SideOf(part Part, corner int) Side { return Side(part<<2 | Part(corner)) }

// Part returns the side's triangle.
func (s Side) Part() Part { return Part(s >> 2) }

// Next returns the side of the same triangle that starts where this one ends.
func (s Side) Next() Side { return s&^3 | 0b00_10_01>>(s&3*2)&3 }

// Relief returns that of a triangle. Any other part is Sharp.
func (g *Geometry) Relief(part Part) (relief Relief) {
	switch {
	case g.kind == Mesh && g.shell.reliefs != nil:
		return g.shell.reliefs[part]
	case g.kind == Mesh || g.kind == HeightField:
		a, b, c := g.Corners(part)
		corners := [...]*Point{&a, &b, &c, &a, &b}
		for k := range 3 {
			twin, far := g.Across(SideOf(part, k))
			if twin == NoSide {
				return Sharp
			}
			relief = max(relief, reliefOf(corners[k], corners[k+1], corners[k+2], &far))
		}
		return relief
	}
	return Sharp
}

// Across returns the side of the neighbouring triangle that runs back along a side, and that triangle's third corner.
func (g *Geometry) Across(side Side) (twin Side, far Point) {
	if g.kind == HeightField {
		return g.heights.across(side)
	}
	s := g.shell
	twin = Side(s.twins[side.Part()][side&3])
	if twin == NoSide {
		return twin, far
	}
	return twin, s.Vertex(s.corner(twin.Next().Next()))
}

func (s *Shell) corner(side Side) int32 { return s.Facets[side.Part()][side&3] }

// reliefOf judges the edge from a to b, between the triangles abc and bad.
func reliefOf(a, b, c, d *Point) Relief {
	here, there := normalOf(a, b, c), normalOf(b, a, d)
	switch cosine := dot(&here, &there) / math.Sqrt(dot(&here, &here)*dot(&there, &there)); {
	case cosine >= 1-tuning.SeamSlope*tuning.SeamSlope/2:
		return Flat
	case cosine > tuning.SteepCosine:
		return Curved
	}
	return Sharp
}

func normalOf(a, b, c *Point) Point {
	ux, uy, uz, vx, vy, vz := b[0]-a[0], b[1]-a[1], b[2]-a[2], c[0]-a[0], c[1]-a[1], c[2]-a[2]
	return Point{float64(uy*vz) - float64(uz*vy), float64(uz*vx) - float64(ux*vz), float64(ux*vy) - float64(uy*vx)}
}

func dot(a, b *Point) float64 { return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2]) }

// link finds the twins and reliefs of a mesh, given the keys of the triangles that have an area.
func (s *Shell) link(keys []key) {
	s.twins, s.reliefs = make([][3]int32, len(s.Facets)), make([]Relief, len(s.Facets))
	for facet := range s.twins {
		s.twins[facet] = [3]int32{int32(NoSide), int32(NoSide), int32(NoSide)}
	}
	sides, ends := s.sidesByVertex(keys)
	first := int32(0)
	for _, end := range ends {
		run := sides[first:end]
		slices.Sort(run)
		for len(run) > 0 {
			count := 1
			for count < len(run) && run[count]>>32 == run[0]>>32 {
				count++
			}
			if count == 2 {
				s.join(Side(uint32(run[0])), Side(uint32(run[1])))
			}
			run = run[count:]
		}
		first = end
	}
	for facet := range s.twins {
		if slices.Contains(s.twins[facet][:], int32(NoSide)) {
			s.reliefs[facet] = Sharp
		}
	}
}

// sidesByVertex lists all sides by their lower vertex, each under its higher one in the upper 32 bits.
// It also returns where the sides of each vertex end.
func (s *Shell) sidesByVertex(keys []key) (sides []uint64, ends []int32) {
	each := func(visit func(side Side, low, high int32)) {
		for i := range keys {
			for k := range 3 {
				side := SideOf(Part(keys[i].facet), k)
				from, to := s.corner(side), s.corner(side.Next())
				visit(side, min(from, to), max(from, to))
			}
		}
	}
	sides, ends = make([]uint64, 3*len(keys)), make([]int32, len(s.Vertices)+1)
	each(func(_ Side, low, _ int32) { ends[low+1]++ })
	for i := range ends[1:] {
		ends[i+1] += ends[i]
	}
	each(func(side Side, low, high int32) {
		sides[ends[low]] = uint64(high)<<32 | uint64(side)
		ends[low]++
	})
	return sides, ends
}

// join makes twins of two sides on one edge, unless that is sharp.
func (s *Shell) join(side, twin Side) {
	at := func(side Side) *Point { return &s.Vertices[s.corner(side)] }
	relief := reliefOf(at(side), at(side.Next()), at(side.Next().Next()), at(twin.Next().Next()))
	if relief == Sharp || s.corner(side) == s.corner(twin) {
		return
	}
	s.twins[side.Part()][side&3], s.twins[twin.Part()][twin&3] = int32(twin), int32(side)
	s.reliefs[side.Part()], s.reliefs[twin.Part()] = max(s.reliefs[side.Part()], relief), max(s.reliefs[twin.Part()], relief)
}
