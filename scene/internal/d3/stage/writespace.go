package stage

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/emit"
)

// Dimensions is how many numbers a vector has.
const Dimensions = 3

func writeVec(v geom3.Vec) emit.Value         { return emit.Numbers(v.X, v.Y, v.Z) }
func writeAngular(a geom3.Angular) emit.Value { return writeVec(a) }

func writeRot(r geom3.Rot) emit.Value {
	x, y, z, w := r.Quat()
	return emit.Numbers(x, y, z, w)
}

func (o *object) cells(cells []geom3.Cell, materials []uint8) {
	o.Set("cells", emit.Each(cells, func(c geom3.Cell) emit.Value { return emit.Each([]int{c.X, c.Y, c.Z}, emit.Int) }))
	o.PartMaterials(materials)
}

// geometry adds a geometry that only this dimension has.
func (o *object) geometry(geometry geom3.Geometry) {
	switch g := geometry.(type) {
	case geom3.Sphere:
		o.Text("type", "sphere")
		o.Number("radius", g.Radius)
	case geom3.Cylinder:
		o.Text("type", "cylinder")
		o.Number("radius", g.Radius)
		o.Number("length", g.Length)
	case *geom3.Hull:
		o.Text("type", "hull")
		o.Set("points", emit.Each(g.Vertices(), writeVec))
	case *geom3.Mesh:
		o.Text("type", "mesh")
		o.Set("vertices", emit.Each(g.Vertices(), writeVec))
		o.Set("triangles", emit.Each(g.Triangles(), func(t [3]int) emit.Value { return emit.Each(t[:], emit.Int) }))
		o.PartMaterials(g.Materials())
	case *geom3.HeightField:
		o.Text("type", "heightfield")
		o.Set("cell", emit.Numbers(g.CellSize()))
		o.Set("heights", emit.Each(g.Heights(), func(row []float64) emit.Value { return emit.Numbers(row...) }))
		holes := g.Holes()
		o.SetIf(holes != nil, "holes", emit.Each(holes, func(c geom3.Cell) emit.Value { return emit.Each([]int{c.X, c.Z}, emit.Int) }))
		o.PartMaterials(g.Materials())
	}
}

func (o *object) swing(def *phys3.JointDef) {
	o.optional("cone", def.Cone)
	o.optional("coneZ", def.ConeZ)
	o.Number("steering", def.Steering)
}
