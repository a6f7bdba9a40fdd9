package meshfile

import (
	"errors"
	"slices"

	"github.com/carom-physics/carom/geom3"
)

const (
	maxCorners = 10_000
	maxEffort  = 200_000_000 // corners looked at while concave faces are cut, in one file: a few seconds
)

// A polygon is a face that is being cut into triangles.
type polygon struct {
	corners []int
	normal  geom3.Vec
	effort  int
}

// addTo cuts ears off a face until the rest is convex, and fans that out. A fan alone would cover a concave face's notches.
func (p *polygon) addTo(s *Surface) error {
	v := s.Vertices
	p.corners = slices.CompactFunc(p.corners, func(a, b int) bool { return v[a] == v[b] })
	p.normal = geom3.Vec{}
	for i := 2; i < len(p.corners); i++ {
		first := v[p.corners[0]]
		p.normal = p.normal.Add(v[p.corners[i-1]].Sub(first).Cross(v[p.corners[i]].Sub(first)))
	}
	for at := 0; !p.isConvex(v); {
		at = p.earFrom(v, at)
		if p.effort > maxEffort {
			return errors.New("the concave faces are too intricate: export the mesh as triangles")
		}
		if at < 0 {
			break // it crosses itself
		}
		if err := s.addTriangle(p.around(at)); err != nil {
			return err
		}
		p.corners = slices.Delete(p.corners, at, at+1)
	}
	for i := 2; i < len(p.corners); i++ {
		if err := s.addTriangle(p.corners[0], p.corners[i-1], p.corners[i]); err != nil {
			return err
		}
	}
	return nil
}

// around returns a corner between its neighbours.
func (p *polygon) around(at int) (before, own, after int) {
	n := len(p.corners)
	return p.corners[(at+n-1)%n], p.corners[at], p.corners[(at+1)%n]
}

// turn is positive if three points turn the same way as the face.
func (p *polygon) turn(a, b, c geom3.Vec) float64 { return b.Sub(a).Cross(c.Sub(a)).Dot(p.normal) }

func (p *polygon) isConvex(v []geom3.Vec) bool {
	if len(p.corners) <= 3 {
		return true
	}
	for at := range p.corners {
		p.effort++
		if a, b, c := p.around(at); p.turn(v[a], v[b], v[c]) < 0 {
			return false
		}
	}
	return true
}

// earFrom returns the first corner from start on whose triangle holds no other, or -1.
func (p *polygon) earFrom(v []geom3.Vec, start int) int {
	for i := range p.corners {
		at := (start + i) % len(p.corners)
		before, own, after := p.around(at)
		a, b, c := v[before], v[own], v[after]
		holds := func(corner int) bool {
			x := v[corner]
			p.effort++
			return x != a && x != b && x != c && p.turn(a, b, x) >= 0 && p.turn(b, c, x) >= 0 && p.turn(c, a, x) >= 0
		}
		p.effort++
		if p.turn(a, b, c) > 0 && !slices.ContainsFunc(p.corners, holds) {
			return at
		}
	}
	return -1
}
