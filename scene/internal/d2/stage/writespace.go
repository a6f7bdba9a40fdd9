package stage

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/scene/internal/emit"
)

// Dimensions is how many numbers a vector has.
const Dimensions = 2

func writeVec(v geom2.Vec) emit.Value         { return emit.Numbers(v.X, v.Y) }
func writeAngular(a geom2.Angular) emit.Value { return emit.Number(a) }
func writeRot(r geom2.Rot) emit.Value         { return emit.Number(r.Angle()) }

func (o *object) cells(cells []geom2.Cell, materials []uint8) { o.Cells(cells, materials...) }

// geometry adds a geometry that only this dimension has.
func (o *object) geometry(geometry geom2.Geometry) {
	switch g := geometry.(type) {
	case geom2.Circle:
		o.Text("type", "circle")
		o.Number("radius", g.Radius)
	case geom2.Segment:
		o.Text("type", "segment")
		o.Set("points", emit.Each([]geom2.Vec{g.A, g.B}, writeVec))
	case *geom2.Polygon:
		o.Text("type", "polygon")
		o.Set("points", emit.Each(g.Vertices(), writeVec))
		o.Number("radius", g.Radius())
	case *geom2.Chain:
		o.Text("type", "chain")
		o.Set("points", emit.Each(g.Points(), writeVec))
		o.Bool("loop", g.IsLoop())
		o.PartMaterials(g.Materials())
	}
}

// Nothing swings or steers in 2D.
func (*object) swing(*phys2.JointDef) {}
