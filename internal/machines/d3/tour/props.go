package tour

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// props drops a bent, knobbly tube that is open at both ends and has a fin, and a simplified rock, on a peg.
func (t *tour) props() {
	const rings, sides = 7, 5
	var vertices []geom3.Vec
	triangles := [][3]int{{0, sides, rings * sides}}
	for i := range rings * sides {
		section := geom3.Turn(about(0, 1.26, 0).Scale(float64(i % sides))).Apply(xy(0.2+t.within(0.03), 0)).Add(xy(0.8, 0))
		vertices = append(vertices, geom3.Turn(about(0, 0, 0.5).Scale(float64(i/sides))).Apply(section))
		if next := i - i%sides + (i+1)%sides; i >= sides {
			triangles = append(triangles, [3]int{i, next, next - sides}, [3]int{i, i - sides, next - sides})
		}
	}
	vertices = append(vertices, xy(1.5, -0.5))
	hook := must(geom3.Decompose(must(geom3.NewMesh(vertices, triangles)), geom3.DecomposeDef{MaxParts: 4, Tolerance: 0.1}))
	t.AddBody(phys3.BodyDef{Position: xy(0.1, -0.4)}).AddParts(hook.Parts, phys3.ShapeDef{})
	t.AddBody(phys3.BodyDef{Position: xy(0, 3)}).AddShape(must(must(geom3.NewHull(vertices)).Simplified(9)), phys3.ShapeDef{})
	t.Ground().AddShape(box(0.1, 0.1, 4), phys3.ShapeDef{})
}
