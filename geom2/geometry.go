package geom2

import (
	"cmp"

	"github.com/carom-physics/carom/internal/invalid"
)

// Geometry is the form of a shape, in the shape's own frame: a [Circle], [Box], [Capsule], [Segment], [Plane] or
// *[Polygon], or for a level a *[Chain] or *[Grid]. Other packages cannot add to these.
type Geometry interface {
	// Validate returns an error that names the first field whose value cannot be simulated, or nil.
	Validate() error

	isGeometry()
}

// Circle is a disc centred on the origin.
type Circle struct{ Radius float64 }

// Box is a rectangle centred on the origin.
type Box struct {
	Size Vec // full extents, not halves
}

// Capsule is a rod with round ends, centred on the origin and lying along y.
type Capsule struct {
	Radius float64
	Length float64 // between the centres of the two caps; may be 0
}

// Segment is a line from A to B that collides on both sides. It has no thickness and no mass.
type Segment struct{ A, B Vec }

// Plane is endless ground through the origin, solid behind its surface.
type Plane struct {
	Normal Vec // points out of the solid; any length but zero
}

// Validate requires a positive, finite Radius.
func (c Circle) Validate() error { return checkPositive("Radius", c.Radius) }

// Validate requires a positive, finite Size along each axis.
func (b Box) Validate() error {
	return cmp.Or(checkPositive("Size.X", b.Size.X), checkPositive("Size.Y", b.Size.Y))
}

// Validate requires a positive Radius and a Length that is not negative, both finite.
func (c Capsule) Validate() error {
	return cmp.Or(checkPositive("Radius", c.Radius), checkNotNegative("Length", c.Length))
}

// Validate requires two different, finite ends.
func (s Segment) Validate() error {
	if s.A == s.B && s.A.IsFinite() {
		return invalid.Errorf("B", "must differ from A, got %v for both", s.A)
	}
	return cmp.Or(checkFinite("A.X", s.A.X), checkFinite("A.Y", s.A.Y), checkFinite("B.X", s.B.X), checkFinite("B.Y", s.B.Y))
}

// Validate requires a finite Normal that is not zero.
func (p Plane) Validate() error { return checkDirection("Normal", p.Normal) }

func (Circle) isGeometry()  {}
func (Box) isGeometry()     {}
func (Capsule) isGeometry() {}
func (Segment) isGeometry() {}
func (Plane) isGeometry()   {}
