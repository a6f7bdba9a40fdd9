package tour

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

// These names have a counterpart in the other dimension, so that a tour can be written once.

func xyz(x, y, _ float64) geom2.Vec       { return geom2.V(x, y) }
func about(_, _, z float64) geom2.Angular { return z }
func ball(radius float64) geom2.Geometry  { return geom2.Circle{Radius: radius} }

func everySolid() []geom2.Geometry {
	halves := must(geom2.SplitOutline([]geom2.Vec{xy(-0.4, -0.4), xy(0, -0.2), xy(0.4, -0.4), xy(0.3, 0.3), xy(-0.3, 0.4)}))
	rock := must(geom2.NewPolygon([]geom2.Vec{xy(-0.3, -0.2), xy(0.3, -0.3), xy(0.2, 0.2), xy(-0.1, 0.3)}))
	return []geom2.Geometry{ball(0.4), box(0.8, 0.6, 0), geom2.Capsule{Radius: 0.25, Length: 0.4}, halves[0], rock.Rounded(0.1)}
}

// everyLevel returns rough ground of each kind, which reaches 8 m from the origin.
func everyLevel(t *tour) []geom2.Geometry {
	var points []geom2.Vec
	var cells []geom2.Cell
	for x := -8; x <= 8; x++ {
		height := max(0, t.within(0.4))
		points = append(points, xy(float64(x), height))
		cells = append(cells, geom2.Cell{X: x, Y: -1})
		if height > 0.3 {
			cells = append(cells, geom2.Cell{X: x})
		}
	}
	return []geom2.Geometry{
		must(geom2.NewChain(points)), must(geom2.NewGrid(xy(1, 0.5), cells)),
		must(geom2.NewLoop(append(points, xy(8, 9), xy(-8, 9)))), geom2.Segment{A: xy(-8, 0), B: xy(8, 0.3)},
	}
}

func centered(_ geom2.Geometry, at geom2.Vec) geom2.Vec { return at }

func (t *tour) hinge(a, b phys2.Body, anchor geom2.Vec, def phys2.JointDef) {
	t.AddHinge(a, b, anchor, def)
}

func (t *tour) wheel(chassis, wheel phys2.Body, anchor geom2.Vec, def phys2.JointDef) {
	t.AddWheel(chassis, wheel, anchor, xy(0, 1), def)
}

func (t *tour) swivel(a, b phys2.Body, anchor geom2.Vec, def phys2.JointDef) {
	t.hinge(a, b, anchor, def)
}

func (t *tour) shoulder(a, b phys2.Body, anchor geom2.Vec, spring phys2.Spring) phys2.Joint {
	return t.AddHinge(a, b, anchor, phys2.JointDef{Spring: spring})
}

func swivelDefs(phys2.Limits, phys2.Spring) []phys2.JointDef {
	return []phys2.JointDef{{Collide: true}}
}
