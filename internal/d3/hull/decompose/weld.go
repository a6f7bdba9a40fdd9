package decompose

import (
	"cmp"
	"math"
	"slices"
)

// A mesh is the input with its vertices welded, and each triangle once.
type mesh struct {
	points []Vec
	faces  []meshFace
}

type meshFace struct {
	corners  [3]int32
	twoSided bool // it was given with both windings
	turned   bool // its winding is no longer the given one
}

func (f *meshFace) turn() {
	f.corners[1], f.corners[2], f.turned = f.corners[2], f.corners[1], !f.turned
}

func (m *mesh) triangle(corners [3]int32) triangle {
	return triangle{m.points[corners[0]], m.points[corners[1]], m.points[corners[2]]}
}

// weld joins corners that differ by rounding, and drops the triangles that then collapse or repeat another.
func weld(points []Vec, triangles [][3]int) *mesh {
	m := &mesh{}
	inCell := make(map[[3]int32]int32, len(points))
	welded := slices.Repeat([]int32{-1}, len(points))
	seen := make(map[[3]int32]int, len(triangles))
	for _, t := range triangles {
		var c [3]int32
		for k, index := range t {
			if welded[index] < 0 {
				welded[index] = m.place(points[index], inCell)
			}
			c[k] = welded[index]
		}
		if c[0] == c[1] || c[1] == c[2] || c[2] == c[0] {
			continue
		}
		for c[0] > min(c[1], c[2]) {
			c = [3]int32{c[1], c[2], c[0]}
		}
		key := [3]int32{c[0], min(c[1], c[2]), max(c[1], c[2])}
		if i, ok := seen[key]; ok {
			m.faces[i].twoSided = m.faces[i].twoSided || m.faces[i].corners != c
			continue
		}
		seen[key] = len(m.faces)
		m.faces = append(m.faces, meshFace{corners: c})
	}
	return m
}

// place returns the index of a point in one of the eight cells nearest to p, or else adds p.
func (m *mesh) place(p Vec, inCell map[[3]int32]int32) int32 {
	cell := func(x float64, shift int) int32 { return int32(math.Floor(x/weldCell + float64(shift) - 0.5)) }
	for i := range 8 {
		if index, ok := inCell[[3]int32{cell(p.X, i&1), cell(p.Y, i>>1&1), cell(p.Z, i>>2)}]; ok {
			return index
		}
	}
	index := int32(len(m.points))
	inCell[[3]int32{int32(math.Floor(p.X / weldCell)), int32(math.Floor(p.Y / weldCell)), int32(math.Floor(p.Z / weldCell))}] = index
	m.points = append(m.points, p)
	return index
}

// A patch is a set of faces that are joined by edges with no third face.
type patch struct {
	faces  []int32
	closed bool // it has no rim
}

// patches groups the faces, and winds those of each patch alike.
func (m *mesh) patches() (patches []patch) {
	neighbours := m.neighbours()
	done := make([]bool, len(m.faces))
	for seed := range m.faces {
		if done[seed] {
			continue
		}
		done[seed] = true
		p := patch{faces: []int32{int32(seed)}, closed: true}
		for i := 0; i < len(p.faces); i++ {
			here := p.faces[i]
			for _, next := range neighbours[here] {
				switch {
				case next.face < 0:
					p.closed = false
				case !done[next.face]:
					if m.faces[here].turned == next.alike {
						m.faces[next.face].turn()
					}
					done[next.face], p.faces = true, append(p.faces, next.face)
				}
			}
		}
		patches = append(patches, p)
	}
	return patches
}

type neighbour struct {
	face  int32 // -1 at a rim, or where more than two faces meet
	alike bool  // as they were given
}

func (m *mesh) neighbours() [][3]neighbour {
	type side struct {
		ends       int64
		face, slot int32
		rising     bool
	}
	sides := make([]side, 0, 3*len(m.faces))
	neighbours := make([][3]neighbour, len(m.faces))
	for i, f := range m.faces {
		for k, from := range f.corners {
			to := f.corners[(k+1)%3]
			sides = append(sides, side{int64(min(from, to))<<32 | int64(max(from, to)), int32(i), int32(k), from < to})
			neighbours[i][k].face = -1
		}
	}
	slices.SortFunc(sides, func(a, b side) int { return cmp.Compare(a.ends, b.ends) })
	for len(sides) > 0 {
		count := 1
		for count < len(sides) && sides[count].ends == sides[0].ends {
			count++
		}
		if count == 2 {
			a, b := sides[0], sides[1]
			neighbours[a.face][a.slot] = neighbour{b.face, a.rising != b.rising}
			neighbours[b.face][b.slot] = neighbour{a.face, a.rising != b.rising}
		}
		sides = sides[count:]
	}
	return neighbours
}
