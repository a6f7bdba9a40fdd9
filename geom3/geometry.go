package geom3

import "cmp"

// Geometry is the form of a shape, in the shape's own frame: a [Sphere], [Box], [Capsule], [Cylinder], [Plane] or
// *[Hull], or for a level a *[Mesh], *[HeightField] or *[Grid]. Other packages cannot add to these.
type Geometry interface {
	// Validate returns an error that names the first field whose value cannot be simulated, or nil.
	Validate() error

	isGeometry()
}

// Sphere is a ball centred on the origin.
type Sphere struct{ Radius float64 }

// Box is a cuboid centred on the origin.
type Box struct {
	Size Vec // full extents, not halves
}

// Capsule is a rod with round ends, centred on the origin and lying along y.
type Capsule struct {
	Radius float64
	Length float64 // between the centres of the two caps; may be 0
}

// Cylinder is a rod with flat ends, centred on the origin and lying along y. It is truly round, so it rolls smoothly.
type Cylinder struct{ Radius, Length float64 }

// Plane is endless ground through the origin, solid behind its surface.
type Plane struct {
	Normal Vec // points out of the solid; any length but zero
}

// Validate requires a positive, finite Radius.
func (s Sphere) Validate() error { return checkPositive("Radius", s.Radius) }

// Validate requires a positive, finite Size along each axis.
func (b Box) Validate() error {
	return cmp.Or(checkPositive("Size.X", b.Size.X), checkPositive("Size.Y", b.Size.Y), checkPositive("Size.Z", b.Size.Z))
}

// Validate requires a positive Radius and a Length that is not negative, both finite.
func (c Capsule) Validate() error {
	return cmp.Or(checkPositive("Radius", c.Radius), checkNotNegative("Length", c.Length))
}

// Validate requires a positive, finite Radius and Length.
func (c Cylinder) Validate() error {
	return cmp.Or(checkPositive("Radius", c.Radius), checkPositive("Length", c.Length))
}

// Validate requires a finite Normal that is not zero.
func (p Plane) Validate() error { return checkDirection("Normal", p.Normal) }

func (Sphere) isGeometry()   {}
func (Box) isGeometry()      {}
func (Capsule) isGeometry()  {}
func (Cylinder) isGeometry() {}
func (Plane) isGeometry()    {}
