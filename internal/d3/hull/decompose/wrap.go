package decompose

import "math"

// A wrapper builds convex hulls by the Quickhull method, and keeps its memory from one to the next. The search for cuts
// needs tens of thousands. So unlike package hull it merges no faces, and judges points by their places on a lattice,
// where integers are exact.
type wrapper struct {
	points  []Vec
	lattice []site
	cell    Vec // of the lattice
	faces   []hullFace
	next    []int32 // for each point, the next that is outside the same face, or -1
	leaving []int32 // for each point on the horizon, the new face that starts there
	visible []int32
}

// latticeSize keeps six times the volume of any hull within 63 bits.
const latticeSize = 1 << 20

type site struct{ x, y, z int64 }

func (s site) sub(o site) site  { return site{s.x - o.x, s.y - o.y, s.z - o.z} }
func (s site) dot(o site) int64 { return s.x*o.x + s.y*o.y + s.z*o.z }
func (s site) vec() Vec         { return Vec{float64(s.x), float64(s.y), float64(s.z)} }
func (s site) cross(o site) site {
	return site{s.y*o.z - s.z*o.y, s.z*o.x - s.x*o.z, s.x*o.y - s.y*o.x}
}

type hullFace struct {
	normal  site
	offset  int64
	corners [3]int32
	across  [3]int32 // the face beyond the side that starts at each corner
	outside int32    // the first point above it, or -1
	gone    bool
}

func (f *hullFace) height(s site) int64 { return f.normal.dot(s) - f.offset }

// wrap builds the hull of points, and reports whether it has a volume.
func (w *wrapper) wrap(points []Vec) bool {
	if !w.begin(points, len(points)) {
		return false
	}
	for i := range points {
		w.assign(int32(i), 0)
	}
	for i := 0; i < len(w.faces); i++ { //nolint:intrange // Raising a face adds more.
		f := &w.faces[i]
		if f.gone || f.outside < 0 {
			continue
		}
		apex, most := f.outside, int64(0)
		for p := f.outside; p >= 0; p = w.next[p] {
			if h := f.height(w.lattice[p]); h > most {
				apex, most = p, h
			}
		}
		w.raise(int32(i), apex)
	}
	return true
}

// begin makes a large tetrahedron, whose base is among the first few points.
func (w *wrapper) begin(points []Vec, few int) bool {
	if len(points) < 4 {
		return false
	}
	w.place(points)
	a := farthest(points[:few], points[0].distSq)
	b := farthest(points[:few], points[a].distSq)
	along := points[b].sub(points[a])
	c := farthest(points[:few], func(p Vec) float64 { return p.sub(points[a]).cross(along).distSq(Vec{}) })
	base := planeAt(points[a], along.cross(points[c].sub(points[a])))
	d := farthest(points, func(p Vec) float64 { return math.Abs(base.height(p)) })

	origin := w.lattice[a]
	height := w.lattice[b].sub(origin).cross(w.lattice[c].sub(origin)).dot(w.lattice[d].sub(origin))
	if height > 0 {
		b, c = c, b
	}
	w.faces = w.faces[:0]
	w.add(int32(a), int32(b), int32(c)).across = [3]int32{1, 2, 3}
	w.add(int32(b), int32(a), int32(d)).across = [3]int32{0, 3, 2}
	w.add(int32(c), int32(b), int32(d)).across = [3]int32{0, 1, 3}
	w.add(int32(a), int32(c), int32(d)).across = [3]int32{0, 2, 1}
	return height != 0
}

// place fits the lattice to the points.
func (w *wrapper) place(points []Vec) {
	bounds := boxOf(points...)
	w.points, w.cell = points, bounds.size().greatest(Vec{1e-9, 1e-9, 1e-9}).scale(1.0/latticeSize)
	inverse := Vec{1 / w.cell.X, 1 / w.cell.Y, 1 / w.cell.Z}
	w.lattice = w.lattice[:0]
	for _, p := range points {
		at := p.sub(bounds.low).mul(inverse)
		w.lattice = append(w.lattice, site{int64(at.X + 0.5), int64(at.Y + 0.5), int64(at.Z + 0.5)})
	}
	if len(w.next) < len(points) {
		w.next, w.leaving = make([]int32, len(points)), make([]int32, len(points))
	}
}

func (w *wrapper) add(a, b, c int32) *hullFace {
	origin := w.lattice[a]
	normal := w.lattice[b].sub(origin).cross(w.lattice[c].sub(origin))
	w.faces = append(w.faces, hullFace{normal: normal, offset: normal.dot(origin), corners: [3]int32{a, b, c}, outside: -1})
	return &w.faces[len(w.faces)-1]
}

// assign gives a point to a face that it is above, from the first on, if there is one.
func (w *wrapper) assign(point int32, first int) {
	faces, at := w.faces[first:], w.lattice[point]
	for i := range faces {
		if f := &faces[i]; f.height(at) > 0 {
			w.next[point], f.outside = f.outside, point
			return
		}
	}
}

// raise replaces the faces that apex is above, of which start is one, with a cone up to it.
func (w *wrapper) raise(start, apex int32) {
	first := len(w.faces)
	w.faces[start].gone = true
	w.visible = append(w.visible[:0], start)
	for i := 0; i < len(w.visible); i++ {
		corners, across := w.faces[w.visible[i]].corners, w.faces[w.visible[i]].across
		for side, beyond := range across {
			switch other := &w.faces[beyond]; {
			case other.gone:
			case other.height(w.lattice[apex]) > 0:
				other.gone = true
				w.visible = append(w.visible, beyond)
			default:
				from, to, added := corners[side], corners[(side+1)%3], int32(len(w.faces))
				for k, corner := range other.corners {
					if corner == to {
						other.across[k] = added
					}
				}
				w.leaving[from] = added
				w.add(from, to, apex).across[0] = beyond
			}
		}
	}
	for i := first; i < len(w.faces); i++ {
		following := w.leaving[w.faces[i].corners[1]]
		w.faces[i].across[1], w.faces[following].across[2] = following, int32(i)
	}
	for _, face := range w.visible {
		for point := w.faces[face].outside; point >= 0; {
			following := w.next[point]
			w.assign(point, first)
			point = following
		}
	}
}

// volume returns that of the hull that was last built.
func (w *wrapper) volume() float64 {
	sixfold := int64(0)
	for i := range w.faces {
		if f := &w.faces[i]; !f.gone {
			sixfold += f.offset
		}
	}
	return float64(sixfold) * w.cell.X * w.cell.Y * w.cell.Z / 6
}

// areaOf returns a face's normal times its area.
func (w *wrapper) areaOf(f *hullFace) Vec {
	return f.normal.vec().mul(Vec{w.cell.Y * w.cell.Z, w.cell.Z * w.cell.X, w.cell.X * w.cell.Y}).scale(0.5)
}

// volumeOf returns the volume of the hull of points.
func (w *wrapper) volumeOf(points []Vec) float64 {
	if !w.wrap(points) {
		return 0
	}
	return w.volume()
}

// A shell is a finished hull.
type shell struct {
	points  []Vec
	sources []int32 // the index that each point had when it was given
	faces   [][3]int32
	flats   []flat // one for each face
	box     box
	volume  float64
}

// shellOf returns the hull of points, or nil if it has no volume.
func (w *wrapper) shellOf(points []Vec) *shell {
	if !w.wrap(points) {
		return nil
	}
	return w.shell()
}

// shell returns the hull that was last built.
func (w *wrapper) shell() *shell {
	s := &shell{volume: w.volume()}
	numbers := w.leaving[:len(w.points)] // from 1
	clear(numbers)
	for i := range w.faces {
		f := &w.faces[i]
		if f.gone {
			continue
		}
		var corners [3]int32
		for k, point := range f.corners {
			if numbers[point] == 0 {
				s.points, s.sources = append(s.points, w.points[point]), append(s.sources, point)
				numbers[point] = int32(len(s.points))
			}
			corners[k] = numbers[point] - 1
		}
		area := w.areaOf(f)
		s.faces = append(s.faces, corners)
		s.flats = append(s.flats, flat{planeAt(s.points[corners[0]], area.unit()), area.length()})
	}
	s.box = boxOf(s.points...)
	return s
}

// clip returns the stretch of r that is in s. If there is none, it ends before it begins.
func (s *shell) clip(r ray) ray {
	for i := 0; i < len(s.flats) && r.from < r.to; i++ {
		f := &s.flats[i]
		switch height, rate := f.height(r.origin), f.normal.dot(r.direction); {
		case rate > 0:
			r.to = min(r.to, -height/rate)
		case rate < 0:
			r.from = max(r.from, -height/rate)
		case height > 0:
			r.to = r.from
		}
	}
	return r
}
