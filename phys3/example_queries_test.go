package phys3_test

import (
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

func ExampleQueryFilter_Where() {
	w := earth()
	for n := range 3 {
		limb := w.AddBody(phys3.BodyDef{Position: geom3.V(0, float64(1+n), 0), Tag: 7})
		limb.AddShape(geom3.Sphere{Radius: 0.4}, phys3.ShapeDef{})
	}

	const ragdoll = 7 // the tag of all its bodies
	others := phys3.QueryFilter{}.Where(func(s phys3.Shape) bool { return s.Body().Tag() != ragdoll })
	if hit, ok := w.CastRay(geom3.V(0, 3, 0), geom3.V(0, -1, 0), others); ok {
		fmt.Printf("its head is %.1f m up\n", hit.Distance)
	}
	// Output: its head is 3.0 m up
}

func ExampleWorld_CastShapeAll() {
	w, box := earth(), geom3.Box{Size: geom3.V(1, 1, 1)}
	crate := w.AddBody(phys3.BodyDef{Position: geom3.V(0, 0.499, 0)})
	crate.AddShape(box, phys3.ShapeDef{})
	for _, x := range []float64{3, 6} {
		w.Ground().AddShape(box, phys3.ShapeDef{Position: geom3.V(x, 0.5, 0)})
	}

	to := crate.Position().Add(geom3.V(10, 0, 0))
	for _, hit := range w.CastShapeAll(box, crate.Pose(), to, phys3.QueryFilter{Skip: crate, SkipLeaving: true}, nil) {
		fmt.Printf("something is in the way after %.1f m\n", hit.Distance)
	}
	// Output:
	// something is in the way after 2.0 m
	// something is in the way after 5.0 m
}

func ExampleBody_Impacts() {
	w := earth()
	player := w.AddBody(phys3.BodyDef{Position: geom3.V(0, 5.5, 0)})
	player.AddShape(geom3.Sphere{Radius: 0.5}, phys3.ShapeDef{})
	for range 100 {
		w.Step(1.0 / 60)
		for hit := range player.Impacts() {
			if hit.Normal.Y > 0.7 {
				fmt.Printf("landed at %.1f m/s\n", hit.Speed)
			}
		}
	}
	// Output: landed at 9.9 m/s
}
