package hull

import (
	"math"
	"math/big"
	"slices"
)

// surface is a closed, exactly convex mesh of triangles over a cloud of points.
type surface struct {
	cloud     []Vec
	triangles []*triangle
	owner     map[[2]int32]*triangle // by directed edge
}

type triangle struct {
	corner  [3]int32
	area    Vec     // the outward normal times twice the area
	doubt   float64 // bounds the rounding error of height
	outside []int32 // points above it that have yet to be wrapped
	gone    bool
	region  int // 0 until merging assigns one
}

func (t *triangle) edge(i int) [2]int32 { return [2]int32{t.corner[i], t.corner[(i+1)%3]} }

func (s *surface) across(edge [2]int32) *triangle { return s.owner[[2]int32{edge[1], edge[0]}] }

// wrap grows the seed tetrahedron round all members, by the Quickhull method of Barber, Dobkin and Huhdanpaa.
// Which triangles a point can see is decided exactly, so no input can tangle the mesh.
func wrap(cloud []Vec, members []int32, seed [4]int32) *surface {
	s := &surface{cloud: cloud, owner: map[[2]int32]*triangle{}}
	a, b, c, d := seed[0], seed[1], seed[2], seed[3]
	s.add(a, b, c)
	s.add(b, a, d)
	s.add(c, b, d)
	s.add(a, c, d)
	s.share(members, s.triangles)
	for i := 0; i < len(s.triangles); i++ { //nolint:intrange // Raising a triangle adds more.
		if t := s.triangles[i]; len(t.outside) > 0 {
			s.raise(t)
		}
	}
	s.triangles = slices.DeleteFunc(s.triangles, func(t *triangle) bool { return t.gone })
	return s
}

func (s *surface) add(a, b, c int32) {
	u, v := s.cloud[a].to(s.cloud[b]), s.cloud[a].to(s.cloud[c])
	t := &triangle{corner: [3]int32{a, b, c}, area: u.cross(v), doubt: 0x1p-46 * u.largest() * v.largest()}
	for i := range 3 {
		s.owner[t.edge(i)] = t
	}
	s.triangles = append(s.triangles, t)
}

// height is how far a point is above t, times twice the area of t.
func (s *surface) height(t *triangle, point int32) float64 {
	return s.cloud[t.corner[0]].to(s.cloud[point]).dot(t.area)
}

// share assigns each point to a triangle that it is surely above, and drops the rest.
func (s *surface) share(points []int32, among []*triangle) {
	for _, point := range points {
		for _, t := range among {
			if s.height(t, point) > t.doubt {
				t.outside = append(t.outside, point)
				break
			}
		}
	}
}

// raise adds the highest point above start: it replaces the triangles that the point can see with a cone up to it.
func (s *surface) raise(start *triangle) {
	apex := start.outside[0]
	for _, point := range start.outside {
		if s.height(start, point) > s.height(start, apex) {
			apex = point
		}
	}
	start.gone = true
	visible := []*triangle{start}
	var horizon [][2]int32
	for i := 0; i < len(visible); i++ {
		for side := range 3 {
			edge := visible[i].edge(side)
			switch next := s.across(edge); {
			case next.gone:
			case s.sees(apex, next):
				next.gone = true
				visible = append(visible, next)
			default:
				horizon = append(horizon, edge)
			}
		}
	}
	first := len(s.triangles)
	for _, edge := range horizon {
		s.add(edge[0], edge[1], apex)
	}
	for _, t := range visible {
		s.share(t.outside, s.triangles[first:])
		t.outside = nil
	}
}

// sees reports exactly whether a point is above t.
func (s *surface) sees(point int32, t *triangle) bool {
	if h := s.height(t, point); math.Abs(h) > t.doubt {
		return h > 0
	}
	origin := s.cloud[t.corner[0]]
	u, v := exactOffset(origin, s.cloud[t.corner[1]]), exactOffset(origin, s.cloud[t.corner[2]])
	w := exactOffset(origin, s.cloud[point])
	var volume, left, right big.Rat
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		left.Sub(left.Mul(u[j], v[k]), right.Mul(u[k], v[j]))
		volume.Add(&volume, left.Mul(&left, w[i]))
	}
	return volume.Sign() > 0
}

func exactOffset(from, to Vec) [3]*big.Rat {
	difference := func(a, b float64) *big.Rat {
		d := new(big.Rat).SetFloat64(b)
		return d.Sub(d, new(big.Rat).SetFloat64(a))
	}
	return [3]*big.Rat{difference(from.X, to.X), difference(from.Y, to.Y), difference(from.Z, to.Z)}
}
