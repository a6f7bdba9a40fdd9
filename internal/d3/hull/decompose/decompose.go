// Package decompose turns a mesh into convex parts, and simplifies hulls.
//
// It welds the mesh and finds which side of each triangle is solid. Then it cuts the part whose hull stands farthest out from
// the solid, again and again, and joins the parts that prove to fit in one hull. The parts are hulls of the mesh's own
// surface, never of voxels, so its faces stay where they are. Last, it measures how much of the solid each part holds.
package decompose

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// The work is done on a copy of the mesh whose box has a diagonal of 1. These lengths are shares of that.
const (
	weldCell         = 1e-5 // nearer points are one; this covers data that has been through float32 or text
	onPlane          = 1e-4 // a nearer point is on a cut, so that a cut along a rounded face leaves no sliver of it
	defaultTolerance = 0.01
	leastTolerance   = 0.001 // the time to prove a bound grows with its inverse square
	defaultThickness = 0.005
	leastThickness   = 2 * onPlane
)

const (
	// maxOpening is the area of a patch's openings, over its own, up to which it bounds a solid. A cube that lacks a face
	// has 0.2, and a bowl that is half a sphere 0.5.
	maxOpening = 0.4
	// A face is kept in place if it has broadShare of the area of the mesh or of a part, or standingShare of that of the
	// whole mesh's hull, as the plane under a chair's feet has.
	broadShare, standingShare = 0.04, 0.01
	// A height above a broad face of the mesh counts this many times, as things are put there and would roll off a ramp.
	// Cutting is the more lenient, or it would shred a face that is slightly rough.
	cutWeight, joinWeight = 4, 32
)

// Options bound a decomposition. A length that is zero has its default.
type Options struct {
	MaxParts             int
	Tolerance, Thickness float64
}

// A Part is the hull of its Points, and stands for a Volume of the solid.
type Part struct {
	Points []Vec
	Volume float64
	Fill   float64 // Volume over that of the hull
}

type part struct {
	region *region // nil once it has been joined
	shell  *shell  // simplified
	exact  []Vec   // the vertices before that
	loss   float64 // how far those are outside shell
	gap    gap
	sheets float64 // their volume
	lining float64 // how far shell stands out from the region, because of sheets
}

type decomposer struct {
	cutter
	gauge

	maxParts  int
	tolerance float64
	standing  []flat // the faces that the whole might stand on
}

// Mesh returns the parts of a mesh that is finite and has an area, and a bound on the distance between their
// surface and the solid.
func Mesh(vertices []Vec, triangles [][3]int, options Options) (parts []Part, bound float64, err error) {
	var drawn []Vec // a triangle without area may lie anywhere
	for _, t := range triangles {
		if corners := (triangle{vertices[t[0]], vertices[t[1]], vertices[t[2]]}); corners.area() != (Vec{}) {
			drawn = append(drawn, corners.a, corners.b, corners.c)
		}
	}
	points, frame := normalize(vertices, boxOf(drawn...))
	triangles = slices.DeleteFunc(slices.Clone(triangles), func(t [3]int) bool {
		return max(points[t[0]].length(), points[t[1]].length(), points[t[2]].length()) > 0.5+weldCell
	})
	d := &decomposer{maxParts: options.MaxParts}
	d.tolerance = min(1, max(leastTolerance, cmp.Or(options.Tolerance/frame.size, defaultTolerance)))
	d.thickness = max(leastThickness, cmp.Or(options.Thickness/frame.size, defaultThickness))
	if d.thickness > 1 {
		return nil, 0, errors.New("the thickness is more than the size of the mesh")
	}
	m := weld(points, triangles)
	if whole := d.shellOf(m.points); whole != nil {
		d.standing = whole.broadFaces(standingShare)
	}
	found := d.merge(d.divide(d.pieces(m, options.Thickness > 0)))
	if len(found) == 0 {
		return nil, 0, errors.New("the triangles are too thin or too small for the size of the mesh")
	}
	for i, volume := range d.volumes(found) {
		p := Part{Volume: volume * frame.size * frame.size * frame.size, Fill: volume / found[i].shell.volume}
		for _, point := range found[i].shell.points {
			p.Points = append(p.Points, point.scale(frame.size).add(frame.center))
		}
		parts = append(parts, p)
	}
	return parts, d.bound(found) * frame.size, nil
}

type frame struct {
	center Vec
	size   float64
}

// normalize moves and scales points so that bounds has its centre at the origin, and a diagonal of 1.
func normalize(vertices []Vec, bounds box) ([]Vec, frame) {
	shrunk := func(v Vec, by float64) Vec { return Vec{v.X / by, v.Y / by, v.Z / by} }
	longest := max(bounds.size().X, bounds.size().Y, bounds.size().Z)
	f := frame{bounds.center(), longest * shrunk(bounds.size(), longest).length()} // no square leaves the range of numbers
	points := make([]Vec, len(vertices))
	for i, v := range vertices {
		points[i] = shrunk(v.sub(f.center), f.size)
	}
	return points, f
}

// pieces sets d.solid, and returns a region for each of the largest closed pieces, and one for all the rest. Artists build
// props of simple pieces that overlap, and no cut parts them as well.
func (d *decomposer) pieces(m *mesh, allSheets bool) (regions []*region) {
	if len(m.faces) == 0 {
		return nil
	}
	patches := m.patches()
	roles, cavity := slices.Repeat([]role{sheet}, len(patches)), false
	if !allSheets {
		roles, cavity = m.orient(patches)
	}
	facets, areas := make([]facet, len(m.faces)), make([]float64, len(patches))
	var closed []int
	var rest []int32
	for i, p := range patches {
		for _, face := range p.faces {
			facets[face] = facet{triangle: m.triangle(m.faces[face].corners), role: roles[i]}
			areas[i] += facets[face].area().length()
		}
		if p.closed && roles[i] == boundary && !cavity { // a cavity must stay with the piece that it is in
			closed = append(closed, i)
		} else if !p.closed || roles[i] != buried {
			rest = append(rest, p.faces...)
		}
	}
	markBroad(facets)
	d.solid = newTree(facets)
	slices.SortStableFunc(closed, func(a, b int) int { return cmp.Compare(areas[b], areas[a]) })
	for rank, i := range closed {
		if rank < d.maxParts {
			regions = append(regions, d.regionOf(m, facets, patches[i].faces))
		} else {
			rest = append(rest, patches[i].faces...)
		}
	}
	if len(rest) > 0 {
		regions = append(regions, d.regionOf(m, facets, rest))
	}
	return regions
}

func (d *decomposer) regionOf(m *mesh, facets []facet, faces []int32) *region {
	r, own, numbers := &region{piece: d.solid}, make([]facet, len(faces)), map[int32]int32{}
	for i, face := range faces {
		own[i] = facets[face]
		f := fragment{of: &facets[face]}
		for k, corner := range m.faces[face].corners {
			if _, ok := numbers[corner]; !ok {
				numbers[corner], r.points = int32(len(r.points)), append(r.points, m.points[corner])
			}
			f.corners[k] = numbers[corner]
		}
		r.fragments = append(r.fragments, f)
	}
	if len(faces) < len(facets) {
		r.piece = newTree(own)
	}
	return r
}

// divide cuts the part with the largest gap until all are within the tolerance. It may make more parts than are wanted,
// as merging will then choose among them.
func (d *decomposer) divide(regions []*region) []*part {
	d.flatWeight = cutWeight
	var open, done []*part
	add := func(regions ...*region) {
		for _, r := range regions {
			switch p := d.partOf(r); {
			case p == nil:
			case p.gap.bound > d.tolerance:
				open = append(open, p)
			default:
				done = append(done, p)
			}
		}
	}
	add(regions...)
	for cuts := 0; len(open) > 0 && cuts < 2*d.maxParts+8; cuts++ {
		worst := slices.MaxFunc(open, func(a, b *part) int { return cmp.Compare(a.gap.found, b.gap.found) })
		open = slices.DeleteFunc(open, func(p *part) bool { return p == worst })
		if halves, ok := d.split(worst); ok {
			add(halves[:]...)
		} else {
			done = append(done, worst)
		}
	}
	return append(done, open...)
}

// partOf returns nil for a region without volume.
func (d *decomposer) partOf(r *region) *part {
	exact := d.shellOf(r.cloud(nil, d.thickness))
	if exact == nil || exact.volume < weldCell/4*exact.flats[0].area {
		return nil
	}
	p := &part{region: r, exact: exact.points}
	for _, f := range r.fragments {
		if t := r.triangle(f); f.of.role == sheet {
			p.sheets += float64(t.area().length() * d.thickness)
			p.lining = d.thickness / 2
		}
	}
	p.shell, p.loss = d.simplify(exact, d.standing, math.MaxInt32, d.tolerance/4)
	p.gap = d.measure(p.shell.triangles(nil), d.tolerance, math.Inf(1))
	return p
}

// bound returns the error of the parts. Their gaps are weighted, and no closer than the tolerance asked for.
func (d *decomposer) bound(parts []*part) float64 {
	d.flatWeight = 0
	var triangles []triangle
	loss, known := 0.0, 0.0
	for _, p := range parts {
		triangles = append(triangles, p.shell.triangles(nil)...)
		loss, known = max(loss, p.loss), max(known, p.gap.bound)
	}
	return max(loss, min(known, d.measure(triangles, max(d.tolerance/4, leastTolerance), math.Inf(1)).bound))
}
