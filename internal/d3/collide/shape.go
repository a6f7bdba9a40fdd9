package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/hull"
	"github.com/carom-physics/carom/internal/level"
)

type vec = geom3.Vec

// Kind says which geometry a shape has.
type Kind uint8

// The kinds. A pair is worked out in the frame of the later one.
const (
	Sphere Kind = iota
	Capsule
	Cylinder
	Box
	Hull
	Triangle // a part of a mesh or a height field
	Plane
	Level // not convex: see level.go
)

// Shape is geometry prepared for collision: a convex core, inflated by a radius.
type Shape struct {
	Kind   Kind
	radius float64         // of a sphere or capsule, whose core is a point or a segment
	half   vec             // half extents of the core; a hull has ones, and a plane its unit normal
	poly   *hull.Polytope  `save:"shared"` // for a box or hull; its vertices are to be multiplied by half
	side   vec             // a triangle's corners are the origin, half and side
	level  *level.Geometry `save:"shared"`
}

// cube serves every box, since stretching it along its axes changes no normal. Bits 0, 1 and 2 of a vertex's index are
// set where x, y and z are negative.
var cube = func() *hull.Polytope {
	corners := make([]hull.Vec, 8)
	for i := range corners {
		corners[i] = hull.Vec{X: float64(1 - i&1*2), Y: float64(1 - i&2), Z: float64(1 - i&4/2)}
	}
	polytope, err := hull.New(corners)
	if err != nil {
		panic(err)
	}
	return polytope
}()

// NewShape prepares g, which must be valid. It allocates nothing.
func NewShape(g geom3.Geometry) Shape {
	switch g := g.(type) {
	case geom3.Sphere:
		return Shape{Kind: Sphere, radius: g.Radius}
	case geom3.Capsule:
		return Shape{Kind: Capsule, radius: g.Radius, half: vec{Y: float64(g.Length / 2)}}
	case geom3.Cylinder:
		return Shape{Kind: Cylinder, half: vec{X: g.Radius, Y: float64(g.Length / 2), Z: g.Radius}}
	case geom3.Box:
		return Shape{Kind: Box, half: g.Size.Scale(0.5), poly: cube}
	case *geom3.Hull:
		return Shape{Kind: Hull, half: geom3.V(1, 1, 1), poly: hull.Open((*hull.Sealed)(g))}
	case geom3.Plane:
		// A normal that is already unit keeps its bits, so that a shape survives a trip through Geometry.
		if math.Abs(g.Normal.LenSq()-1) > 0x1p-48 {
			g.Normal = g.Normal.Unit()
		}
		return Shape{Kind: Plane, half: g.Normal}
	case *geom3.Mesh:
		return Shape{Kind: Level, level: (*level.Geometry)(g)}
	case *geom3.HeightField:
		return Shape{Kind: Level, level: (*level.Geometry)(g)}
	case *geom3.Grid:
		return Shape{Kind: Level, level: (*level.Geometry)(g)}
	}
	panic(errGeometry)
}

// Geometry returns what s was made from. The normal of a plane comes back with length 1.
func (s *Shape) Geometry() geom3.Geometry {
	switch s.Kind {
	case Sphere:
		return geom3.Sphere{Radius: s.radius}
	case Capsule:
		return geom3.Capsule{Radius: s.radius, Length: 2 * s.half.Y}
	case Cylinder:
		return geom3.Cylinder{Radius: s.half.X, Length: 2 * s.half.Y}
	case Box:
		return geom3.Box{Size: s.half.Scale(2)}
	case Hull:
		return (*geom3.Hull)(s.poly.Seal())
	case Level:
		return s.levelGeometry()
	default:
		return geom3.Plane{Normal: s.half}
	}
}

// IsPlane reports whether s is a plane.
func (s *Shape) IsPlane() bool { return s.Kind == Plane }

// IsRound reports whether s has any curved surface.
func (s *Shape) IsRound() bool { return s.Kind <= Cylinder }

// Support returns the local point of s that is farthest along dir, which need not be unit. For a plane it is the origin.
func (s *Shape) Support(dir geom3.Vec) geom3.Vec {
	if s.radius == 0 {
		return s.coreSupport(dir)
	}
	return s.coreSupport(dir).AddScaled(dir.Unit(), s.radius)
}

func (s *Shape) coreSupport(dir vec) vec {
	switch s.Kind {
	case Hull:
		return vec(s.poly.Vertices[s.poly.Support(hull.Vec(dir))])
	case Cylinder:
		rim := radial(dir).Scale(s.half.X)
		rim.Y = math.Copysign(s.half.Y, dir.Y)
		return rim
	case Triangle:
		return s.triangleSupport(dir)
	case Plane:
		return vec{}
	default:
		return withSigns(s.half, dir)
	}
}

// coreExtent returns the dot product of dir with its support.
func (s *Shape) coreExtent(dir vec) float64 {
	switch s.Kind {
	case Hull:
		return s.poly.Extent(hull.Vec(dir))
	case Cylinder:
		return float64(vec{X: dir.X, Z: dir.Z}.Len()*s.half.X) + math.Abs(float64(dir.Y*s.half.Y))
	case Triangle:
		return s.triangleSupport(dir).Dot(dir)
	default:
		return dir.Abs().Dot(s.half)
	}
}

// supportVertex is coreSupport for a box or hull, as an index.
func (s *Shape) supportVertex(dir vec) int32 {
	if s.Kind == Box {
		return signBit(dir.X) | signBit(dir.Y)<<1 | signBit(dir.Z)<<2
	}
	return s.poly.Support(hull.Vec(dir))
}

func (s *Shape) vertex(i int32) vec { return vec(s.poly.Vertices[i]).Mul(s.half) }

// stretched returns where a plane of the polytope lies once the cube has been stretched into a box.
func (s *Shape) stretched(normal hull.Vec, offset float64) float64 {
	if s.Kind == Box {
		return math.Abs(vec(normal).Dot(s.half))
	}
	return offset
}

// center returns a point well inside the core.
func (s *Shape) center() vec {
	if s.Kind == Hull {
		return vec(s.poly.Center)
	}
	return vec{}
}

// size is a rough radius of the core, to scale rounding errors by.
func (s *Shape) size() float64 {
	if s.Kind == Hull {
		return s.poly.Radius
	}
	if s.Kind == Triangle {
		return s.half.Abs().Max(s.side.Abs()).Dot(geom3.V(1, 1, 1))
	}
	return s.half.X + s.half.Y + s.half.Z
}
