package hull

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Tolerances, as fractions of the size of the cloud of points.
const (
	flatness = 1e-6 // a thinner cloud counts as having no volume
	bumps    = 1e-5 // lower bumps on a face are flattened; this covers data that has been through float32 or text
)

// New returns the convex hull of points, with coplanar triangles merged into polygons.
// Given a hull's own vertices it returns that hull to the bit, so those are all that a file need hold.
func New(points []Vec) (*Polytope, error) {
	for {
		p, err := enclose(points)
		if err != nil || len(p.Vertices) == len(points) {
			return p, err
		}
		points = p.Vertices
	}
}

// enclose returns a hull whose rounding, and order of faces, may depend on the points that it drops.
func enclose(points []Vec) (*Polytope, error) {
	if err := checkPoints(points); err != nil {
		return nil, err
	}
	cloud, rounding := normalize(points)
	members := make([]int32, len(points))
	for i := range members {
		members[i] = int32(i)
	}
	seed, height, err := tetrahedron(cloud, members, flatness+float64(64*rounding))
	if err != nil {
		return nil, err
	}
	// Flattening the faces of a thin solid moves its sharp rim much further, so be stricter there.
	tolerance := float64(bumps*min(1, 10*height)) + rounding
	surface := wrap(cloud, members, seed)
	const maxPasses = 6
	for range maxPasses {
		corners, all := surface.corners(tolerance)
		if all || len(corners) < 4 {
			break
		}
		seed, _, err = tetrahedron(cloud, corners, float64(height/8))
		if err != nil {
			break
		}
		surface = wrap(cloud, corners, seed)
	}
	return assemble(points, cloud, surface.polygons(tolerance)), nil //nolint:nilerr // A pass that fails leaves the last surface, which is good.
}

func checkPoints(points []Vec) error {
	if len(points) < 4 {
		return fmt.Errorf("too few points: need at least 4, got %d", len(points))
	}
	distinct := make([]Vec, 0, 4)
	for i, p := range points {
		if !(p.largest() <= math.MaxFloat64) {
			return fmt.Errorf("point %d is not finite: %v", i, p)
		}
		if len(distinct) < 4 && !slices.Contains(distinct, p) {
			distinct = append(distinct, p)
		}
	}
	if len(distinct) < 4 {
		return fmt.Errorf("points are repeated: need at least 4 distinct ones, got %d", len(distinct))
	}
	return nil
}

// normalize moves and scales points to lie within 1 of the origin along each axis. It also returns how coarse the
// given coordinates were on that scale, which matters for a small cloud far from the origin.
func normalize(points []Vec) (cloud []Vec, rounding float64) {
	half := func(p Vec) Vec { return Vec{}.plus(p, 0.5) } // differences of halves cannot overflow
	origin, reach := half(points[0]), 0.0
	for _, p := range points {
		reach = max(reach, origin.to(half(p)).largest())
	}
	_, exponent := math.Frexp(reach)
	cloud = make([]Vec, len(points))
	for i, p := range points {
		d := origin.to(half(p))
		cloud[i] = Vec{math.Ldexp(d.X, -exponent), math.Ldexp(d.Y, -exponent), math.Ldexp(d.Z, -exponent)}
	}
	return cloud, math.Ldexp(origin.largest(), -exponent-50)
}

// tetrahedron picks four members far apart, with the last behind the triangle of the first three, and returns its
// height above them. It fails if that would be no more than minHeight.
func tetrahedron(cloud []Vec, members []int32, minHeight float64) (seed [4]int32, height float64, err error) {
	farthest := func(from int32, measure func(Vec) float64) (best int32, most float64) {
		for _, i := range members {
			if m := measure(cloud[from].to(cloud[i])); m > most {
				best, most = i, m
			}
		}
		return best, most
	}
	a, _ := farthest(members[0], Vec.length)
	b, length := farthest(a, Vec.length)
	if length <= minHeight {
		return seed, 0, errors.New("points are repeated: they differ only by rounding")
	}
	along := cloud[a].to(cloud[b]).unit()
	c, breadth := farthest(a, func(d Vec) float64 { return d.cross(along).length() })
	if breadth <= minHeight {
		return seed, 0, errors.New("points are collinear: they enclose no volume")
	}
	normal := along.cross(cloud[a].to(cloud[c])).unit()
	d, height := farthest(a, func(d Vec) float64 { return math.Abs(d.dot(normal)) })
	if height <= minHeight {
		return seed, 0, errors.New("points are coplanar: they enclose no volume")
	}
	if cloud[a].to(cloud[d]).dot(normal) > 0 {
		b, c = c, b
	}
	return [4]int32{a, b, c, d}, height, nil
}

// assemble links polygons, which index both the given points and their normalized cloud, into a polytope.
func assemble(points, cloud []Vec, polygons []polygon) *Polytope {
	p := &Polytope{}
	p.sealed.polytope = p
	renumbered := p.takeVertices(points, polygons)
	edgeAt := map[[2]int32]int32{}
	for f, poly := range polygons {
		face := Face{Normal: poly.normal, Offset: math.Inf(-1), First: int32(len(p.Edges))}
		for i, from := range poly.loop {
			to := poly.loop[(i+1)%len(poly.loop)]
			along := cloud[from].to(cloud[to]).unit()
			outward := along.cross(poly.normal).unit()
			face.Offset = max(face.Offset, poly.normal.dot(points[from]))
			edgeAt[[2]int32{renumbered[from], renumbered[to]}] = int32(len(p.Edges))
			p.Edges = append(p.Edges, Edge{
				Outward: outward, Offset: outward.dot(points[from]), Along: along,
				From: renumbered[from], To: renumbered[to], Face: int32(f),
			})
		}
		face.End = int32(len(p.Edges))
		p.Faces = append(p.Faces, face)
	}
	spokes := make([][]int32, len(p.Vertices))
	for i := range p.Edges {
		e := &p.Edges[i]
		e.Twin = edgeAt[[2]int32{e.To, e.From}]
		spokes[e.From] = append(spokes[e.From], int32(i))
	}
	p.firstSpoke = []int32{0}
	for _, group := range spokes {
		p.spokes = append(p.spokes, group...)
		p.firstSpoke = append(p.firstSpoke, int32(len(p.spokes)))
	}
	p.Width = p.leastWidth()
	return p
}

// takeVertices keeps the points that polygons use, and returns the new index of each.
func (p *Polytope) takeVertices(points []Vec, polygons []polygon) (renumbered []int32) {
	var used []int32
	for _, poly := range polygons {
		used = append(used, poly.loop...)
	}
	slices.Sort(used)
	used = slices.Compact(used)
	renumbered = make([]int32, len(points))
	for i, old := range used {
		renumbered[old] = int32(i)
		p.Vertices = append(p.Vertices, points[old])
		p.Center = p.Center.plus(points[old], 1/float64(len(used)))
	}
	for _, v := range p.Vertices {
		p.Radius = max(p.Radius, p.Center.to(v).length())
	}
	return renumbered
}
