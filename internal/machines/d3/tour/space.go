package tour

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// These names have a counterpart in the other dimension, so that a tour can be written once.

func xyz(x, y, z float64) geom3.Vec       { return geom3.V(x, y, z) }
func about(x, y, z float64) geom3.Angular { return geom3.V(x, y, z) }
func ball(radius float64) geom3.Geometry  { return geom3.Sphere{Radius: radius} }

func everySolid() []geom3.Geometry {
	rock := []geom3.Vec{xyz(-0.4, -0.3, -0.4), xyz(0.4, -0.3, -0.3), xyz(0.3, -0.3, 0.4), xyz(-0.4, -0.3, 0.3), xyz(0.1, 0.4, 0.1), xyz(-0.2, 0.3, 0)}
	return []geom3.Geometry{
		ball(0.4), box(0.8, 0.6, 0.7), geom3.Capsule{Radius: 0.25, Length: 0.4}, geom3.Cylinder{Radius: 0.35, Length: 0.6}, must(geom3.NewHull(rock)),
	}
}

// everyLevel returns rough ground of each kind, which reaches 8 m from the origin.
func everyLevel(t *tour) []geom3.Geometry {
	const side = 17
	var (
		heights   [][]float64
		vertices  []geom3.Vec
		triangles [][3]int
		cells     []geom3.Cell
	)
	for z := range side {
		heights = append(heights, nil)
		for x := range side {
			height := max(0, t.within(0.4))
			heights[z] = append(heights[z], height)
			vertices = append(vertices, xyz(float64(x-side/2), height, float64(z-side/2)))
			if i := z*side + x; x > 0 && z > 0 {
				triangles = append(triangles, [3]int{i, i - side, i - side - 1}, [3]int{i, i - side - 1, i - 1})
			}
			cells = append(cells, geom3.Cell{X: x - side/2, Y: -1, Z: z - side/2})
			if height > 0.3 {
				cells = append(cells, geom3.Cell{X: x - side/2, Z: z - side/2})
			}
		}
	}
	return []geom3.Geometry{
		must(geom3.NewMesh(vertices, triangles)), must(geom3.NewGrid(xyz(1, 0.5, 1), cells)), must(geom3.NewHeightField(heights, 1, 1)),
	}
}

// centered returns where a level goes, for its middle to be at a point.
func centered(level geom3.Geometry, at geom3.Vec) geom3.Vec {
	if _, ok := level.(*geom3.HeightField); ok {
		return at.Sub(xyz(8, 0, 8))
	}
	return at
}

func (t *tour) hinge(a, b phys3.Body, anchor geom3.Vec, def phys3.JointDef) {
	t.AddHinge(a, b, anchor, xyz(0, 0, 1), def)
}

func (t *tour) wheel(chassis, wheel phys3.Body, anchor geom3.Vec, def phys3.JointDef) {
	def.Steering = 0.2
	t.AddWheel(chassis, wheel, anchor, xy(0, 1), xyz(0, 0, 1), def)
}

// swivel adds the joint that leaves every turn free.
func (t *tour) swivel(a, b phys3.Body, anchor geom3.Vec, def phys3.JointDef) {
	t.AddBall(a, b, anchor, xy(1, 0), def)
}

// shoulder adds a joint that takes a target rotation.
func (t *tour) shoulder(a, b phys3.Body, anchor geom3.Vec, spring phys3.Spring) phys3.Joint {
	return t.AddBall(a, b, anchor, xy(1, 0), phys3.JointDef{Spring: spring, Cone: phys3.Some(0.3), ConeZ: phys3.Some(0.9)})
}

func swivelDefs(limits phys3.Limits, spring phys3.Spring) []phys3.JointDef {
	servo := phys3.Spring{Stiffness: 300, Viscosity: 10, MaxForce: phys3.Some(20)}
	return []phys3.JointDef{{Collide: true}, {Cone: phys3.Some(0.4), Limits: limits}, {Spring: spring}, {Spring: servo}}
}
