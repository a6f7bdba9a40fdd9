package collide

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// body is a placed shape, with slow and plain measures that share no code with the package.
type body struct {
	geometry geom3.Geometry
	shape    Shape
	pose     geom3.Pose
	vertices []vec // of a box or hull
	normals  []vec
	edges    []vec
}

// triangle passes for a geometry, though users make only meshes.
type triangle struct {
	geom3.Geometry
	b, c vec
}

func place(g geom3.Geometry, position vec, rotation geom3.Rot) *body {
	b := &body{geometry: g, pose: geom3.Pose{Position: position, Rotation: rotation}}
	if t, ok := g.(triangle); ok {
		b.shape, b.vertices, b.edges = facetOf(t.b, t.c), []vec{{}, t.b, t.c}, []vec{t.b, t.c, t.c.Sub(t.b)}
		b.normals = []vec{t.b.Cross(t.c).Unit()}
		for _, edge := range b.edges {
			b.normals = append(b.normals, edge.Cross(b.normals[0]).Unit())
		}
		return b
	}
	b.shape = NewShape(g)
	switch g := g.(type) {
	case geom3.Box:
		b.vertices, b.normals, b.edges = boxCorners(g.Size), unitAxes[:], unitAxes[:]
	case *geom3.Hull:
		b.vertices = g.Vertices()
		for _, face := range g.Faces() {
			var area vec
			for i, index := range face {
				edge := b.vertices[face[(i+1)%len(face)]].Sub(b.vertices[index])
				area = area.Add(b.vertices[index].Sub(b.vertices[face[0]]).Cross(edge))
				if index < face[(i+1)%len(face)] {
					b.edges = append(b.edges, edge)
				}
			}
			b.normals = append(b.normals, area.Unit())
		}
	case geom3.Capsule, geom3.Cylinder:
		b.normals, b.edges = unitAxes[1:2], unitAxes[1:2]
	}
	return b
}

func (b *body) String() string {
	if len(b.vertices) > 0 && b.shape.Kind == Hull {
		return fmt.Sprintf("hull of %d, %g thick, at %v", len(b.vertices), b.shape.Thickness(), b.pose)
	}
	return fmt.Sprintf("%#v at %v", b.geometry, b.pose)
}

// extent returns how far b reaches from its position along a unit world direction.
func (b *body) extent(dir vec) float64 { return b.localExtent(b.pose.Rotation.Unapply(dir)) }

func (b *body) localExtent(dir vec) float64 {
	switch g := b.geometry.(type) {
	case geom3.Sphere:
		return g.Radius
	case geom3.Capsule:
		return g.Radius + math.Abs(dir.Y)*g.Length/2
	case geom3.Cylinder:
		return g.Radius*math.Sqrt(dir.X*dir.X+dir.Z*dir.Z) + math.Abs(dir.Y)*g.Length/2
	case geom3.Plane:
		if dir.Dist(g.Normal.Unit()) < 1e-12 {
			return 0
		}
		return math.Inf(1)
	}
	most := math.Inf(-1)
	for _, v := range b.vertices {
		most = max(most, v.Dot(dir))
	}
	return most
}

// height is zero on the surface, negative inside and positive outside. The point is relative to b's position.
func (b *body) height(offset vec) float64 {
	p := b.pose.Rotation.Unapply(offset)
	switch g := b.geometry.(type) {
	case geom3.Sphere:
		return p.Len() - g.Radius
	case geom3.Capsule:
		return geom3.V(p.X, max(0, math.Abs(p.Y)-g.Length/2), p.Z).Len() - g.Radius
	case geom3.Cylinder:
		return max(math.Hypot(p.X, p.Z)-g.Radius, math.Abs(p.Y)-g.Length/2)
	case geom3.Plane:
		return p.Dot(g.Normal.Unit())
	}
	most := math.Inf(-1)
	for _, n := range b.normals {
		most = max(most, p.Dot(n)-b.localExtent(n), -p.Dot(n)-b.localExtent(n.Neg()))
	}
	return most
}

// offSurface is height for a contact point, which on a capsule may instead be one radius from the axis along the normal.
func (b *body) offSurface(offset, normal vec) float64 {
	if g, ok := b.geometry.(geom3.Capsule); ok {
		return min(math.Abs(b.height(offset)), b.height(offset.AddScaled(normal, -g.Radius))+g.Radius)
	}
	return b.height(offset)
}

func gapAlong(a, b *body, dir vec) float64 {
	return b.pose.Position.Sub(a.pose.Position).Dot(dir) - a.extent(dir) - b.extent(dir.Neg())
}

// slowGap returns the greatest gap along any direction that it can find, which cannot exceed the signed distance.
// It tries every face and pair of edges and many random directions, and then wanders uphill.
func slowGap(rng *rand.Rand, a, b *body) float64 {
	best, bestDir := math.Inf(-1), vec{}
	try := func(dir vec) {
		for _, d := range [...]vec{dir.Unit(), dir.Unit().Neg()} {
			if gap := gapAlong(a, b, d); gap > best && d != (vec{}) {
				best, bestDir = gap, d
			}
		}
	}
	for _, one := range [...]*body{a, b} {
		for _, n := range one.normals {
			try(one.pose.Rotation.Apply(n))
		}
	}
	for _, ea := range a.edges {
		for _, eb := range b.edges {
			try(a.pose.Rotation.Apply(ea).Cross(b.pose.Rotation.Apply(eb)))
		}
	}
	for step := 4.0; step > 1e-5; step *= 0.9 {
		try(bestDir.AddScaled(randomVec(rng), step))
	}
	return best
}

func randomVec(rng *rand.Rand) vec {
	return geom3.V(rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64())
}

func logUniform(rng *rand.Rand, low, high float64) float64 {
	return low * math.Pow(high/low, rng.Float64())
}

func pick[T any](rng *rand.Rand, options ...T) T { return options[rng.IntN(len(options))] }

func mustHull(points []vec) *geom3.Hull {
	h, err := geom3.NewHull(points)
	if err != nil {
		panic(err)
	}
	return h
}

func boxCorners(size vec) (corners []vec) {
	for i := range 8 {
		corners = append(corners, size.Mul(geom3.V(float64(i&1)-0.5, float64(i>>1&1)-0.5, float64(i>>2)-0.5)))
	}
	return corners
}

func prism(sides int, radius, length float64) *geom3.Hull {
	var points []vec
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		points = append(points, geom3.V(radius*cos, length/2, radius*sin), geom3.V(radius*cos, -length/2, radius*sin))
	}
	return mustHull(points)
}

var kindNames = [...]string{"sphere", "capsule", "cylinder", "box", "hull", "triangle", "plane"}

func randomGeometry(rng *rand.Rand, kind Kind, scale float64) geom3.Geometry {
	length := func() float64 {
		return clamp(scale*pick(rng, 1, 1, logUniform(rng, 0.2, 2), logUniform(rng, 0.01, 2)), 0.005, 100)
	}
	size := geom3.V(length(), length(), length())
	switch kind {
	case Sphere:
		return geom3.Sphere{Radius: size.X / 2}
	case Capsule:
		return geom3.Capsule{Radius: size.X / 2, Length: size.Y * pick(rng, 0.0, 1, 1, 1, 1, 1)}
	case Cylinder:
		return geom3.Cylinder{Radius: size.X / 2, Length: size.Y}
	case Box:
		return geom3.Box{Size: size}
	case Triangle:
		return triangle{b: vec{X: size.X}, c: geom3.V(size.Y*pick(rng, 0, rng.NormFloat64()), pick(rng, 0, size.Y), size.Z)}
	case Plane:
		return geom3.Plane{Normal: pick(rng, vec{Y: 3}, randomVec(rng))}
	default:
	}
	switch rng.IntN(4) {
	case 0:
		return mustHull(boxCorners(size))
	case 1:
		return prism(pick(rng, 3, 5, 6, 18), size.X/2, size.Y)
	}
	points, shift := make([]vec, pick(rng, 4, 6, 10, 10, 14)), randomVec(rng)
	for i := range points {
		points[i] = randomVec(rng).Unit().Add(shift).Mul(size).Scale(0.5)
	}
	if h, err := geom3.NewHull(points); err == nil {
		return h
	}
	return mustHull(boxCorners(size))
}

// randomRotation is often one that makes features parallel, or nearly so.
func randomRotation(rng *rand.Rand, square bool) geom3.Rot {
	if !square {
		return geom3.Turn(randomVec(rng).Scale(3))
	}
	r := geom3.AxisAngle(pick(rng, unitAxes[:]...), pick(rng, 0, 0, math.Pi/2, math.Pi, math.Pi/4))
	return geom3.Turn(randomVec(rng).Scale(pick(rng, 0, 0, logUniform(rng, 1e-12, 0.1)))).Mul(r)
}

// trial is a pair of shapes placed apart, touching or overlapping.
type trial struct {
	a, b       *body
	size, thin float64 // of the larger and of the thinner
}

func (tr *trial) distance() Separation {
	return Distance(&tr.a.shape, &tr.a.pose, &tr.b.shape, &tr.b.pose)
}

func randomTrial(rng *rand.Rand, kindA, kindB Kind) trial {
	scale, square := logUniform(rng, 0.005, 100), rng.IntN(2) == 0
	origin := randomVec(rng).Scale(pick(rng, 0, 1, 1e6))
	a := place(randomGeometry(rng, kindA, scale), origin, randomRotation(rng, square))
	b := place(randomGeometry(rng, kindB, pick(rng, scale, scale, logUniform(rng, 0.005, 100))), origin, randomRotation(rng, square))
	tr := trial{a, b, max(a.shape.castSize(), b.shape.castSize()), min(a.shape.Thickness(), b.shape.Thickness())}
	if tr.thin == 0 { // a triangle takes the other's tolerances
		tr.thin = min(max(a.shape.Thickness(), b.shape.Thickness()), tr.size)
	}
	offset := randomVec(rng).Scale(tr.size * pick(rng, 0.1, 0.5, 1))
	if square {
		offset = offset.Mul(geom3.V(pick(rng, 0.0, 1), pick(rng, 0.0, 1), pick(rng, 0.0, 1)))
	}
	b.pose.Position = origin.Add(offset)
	if rng.IntN(5) > 0 {
		s := tr.distance()
		gap := pick(rng, 0, 1e-5*tr.size, tr.thin*logUniform(rng, 1e-9, 1), -tr.thin*logUniform(rng, 1e-9, 1), -tr.thin*0.02)
		b.pose.Position = b.pose.Position.AddScaled(s.Normal, gap-s.Distance)
	}
	return tr
}

// forEachPair runs check on random trials of every ordered pair of kinds, and stops a pair at its first error.
func forEachPair(t *testing.T, trials int, check func(rng *rand.Rand, tr *trial) error) {
	if more, err := strconv.Atoi(os.Getenv("CAROM_TRIALS")); err == nil {
		trials = more
	}
	for kindA := range Plane + 1 {
		for kindB := range Plane + 1 {
			if min(kindA, kindB) >= Triangle { // neither is ever on a dynamic body
				continue
			}
			for i := range trials {
				rng := rand.New(rand.NewPCG(uint64(i), uint64(kindA*8+kindB)))
				tr := randomTrial(rng, kindA, kindB)
				if err := check(rng, &tr); err != nil {
					t.Errorf("%s and %s, trial %d (size %.3g, thickness %.3g): %v\n%v\n%v",
						kindNames[kindA], kindNames[kindB], i, tr.size, tr.thin, err, tr.a, tr.b)
					break
				}
			}
		}
	}
}

func (tr *trial) checkOnSurfaces(onA, normal vec, gap, tolerance float64) error {
	onB := onA.AddScaled(normal, gap).Sub(tr.b.pose.Position.Sub(tr.a.pose.Position))
	if offA, offB := tr.a.offSurface(onA, normal), tr.b.offSurface(onB, normal.Neg()); !(math.Abs(offA) <= tolerance && math.Abs(offB) <= tolerance) {
		return fmt.Errorf("points at gap %g are %g and %g off the surfaces; tolerance %g", gap, offA, offB, tolerance)
	}
	return nil
}
