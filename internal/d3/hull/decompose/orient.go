package decompose

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A role says what a facet is to the solid.
type role uint8

const (
	boundary role = iota // the solid is behind it
	sheet                // there is air on both sides, so it is given a thickness
	buried               // it is inside the solid
)

// A facet is a triangle of the mesh, with its meaning.
type facet struct {
	triangle

	role  role
	broad bool // it is in a large, flat face
}

// A survey is what rays from a patch have found.
type survey struct {
	front, back int     // how many of those from each side left the mesh
	area        float64 // of the patch
	turned      float64 // the area that is no longer wound as it was given
	twoSided    float64 // the area that was given with both windings
	volume      float64 // that it encloses, if it is closed; negative if it faces inwards
}

// orient gives each patch its role, and turns it to face the air. The given winding is not to be trusted, so the outside
// is the side from which more rays escape, as Takayama, Jacobson, Kavan and Sorkine-Hornung propose. It also reports
// whether there is a sealed cavity.
func (m *mesh) orient(patches []patch) (roles []role, cavity bool) {
	surveys := m.survey(patches)
	roles = make([]role, len(patches))
	inView, outwards := 0.0, 0.0 // an area, and that of it which was given facing out less that facing in
	for i, s := range surveys {
		outer, inner := max(s.front, s.back), min(s.front, s.back)
		switch {
		case outer == 0:
			roles[i] = buried
		case float64(inner) > maxOpening*float64(outer), inner > 0 && s.twoSided > s.area/2:
			roles[i] = sheet
		case s.back > s.front:
			m.turn(patches[i])
			inView, outwards = inView+s.area, outwards-(s.area-float64(2*s.turned))
		default:
			inView, outwards = inView+s.area, outwards+(s.area-float64(2*s.turned))
		}
	}
	// Out of view there is only the given winding, which is believed if most of that in view agrees. It tells a cavity from a
	// piece within another, and closes a piece that ends on another.
	for i, s := range surveys {
		believed := math.Abs(outwards) > inView/2 && s.turned == 0 && s.twoSided == 0
		if roles[i] != buried || !believed || patches[i].closed && s.volume*outwards > 0 {
			continue
		}
		roles[i], cavity = boundary, cavity || patches[i].closed
		if outwards < 0 {
			m.turn(patches[i])
		}
	}
	return roles, cavity
}

func (m *mesh) turn(p patch) {
	for _, face := range p.faces {
		m.faces[face].turn()
	}
}

func (m *mesh) survey(patches []patch) []survey {
	const raysInAll, leastRays = 4096, 8
	facets, total := make([]facet, len(m.faces)), 0.0
	for i, f := range m.faces {
		facets[i].triangle = m.triangle(f.corners)
		total += facets[i].area().length()
	}
	all, random := newTree(facets), rand.New(rand.NewPCG(1, 2))
	stop := func(float64) bool { return false }
	surveys := make([]survey, len(patches))
	var sums []float64
	for i, p := range patches {
		s := &surveys[i]
		sums = sums[:0]
		for _, face := range p.faces {
			s.count(&facets[face].triangle, m.faces[face])
			sums = append(sums, s.area)
		}
		if s.area == 0 {
			continue
		}
		rays := max(leastRays, raysInAll/len(patches), int(raysInAll*s.area/total))
		for k := range rays {
			picked, _ := slices.BinarySearch(sums, s.area*(float64(k)+0.5)/float64(rays))
			r := rayFrom(&facets[p.faces[picked]].triangle, random)
			if all.cast(r, stop) {
				s.front++
			}
			r.direction = r.direction.scale(-1)
			if all.cast(r, stop) {
				s.back++
			}
		}
	}
	return surveys
}

func (s *survey) count(t *triangle, f meshFace) {
	area := t.area().length()
	s.area += area
	s.volume += t.area().dot(t.a) / 3
	if f.turned {
		s.turned += area
	}
	if f.twoSided {
		s.twoSided += area
	}
}

// rayFrom leaves t as diffuse light does. The share of such rays that escape from a hollow is the area of its opening
// over that of its walls.
func rayFrom(t *triangle, random *rand.Rand) ray {
	draw := func() float64 { return float64(random.Float64()) }
	u, v := draw(), draw()
	if u+v > 1 {
		u, v = 1-u, 1-v
	}
	inBall := Vec{1, 1, 1}
	for inBall.length() > 1 {
		inBall = Vec{draw(), draw(), draw()}.scale(2).sub(Vec{1, 1, 1})
	}
	origin := t.a.add(t.b.sub(t.a).scale(u)).add(t.c.sub(t.a).scale(v))
	return ray{origin, t.area().unit().add(inBall.unit()).unit(), weldCell, math.Inf(1)}
}
