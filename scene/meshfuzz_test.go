package scene_test

import (
	"strings"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene"
)

// FuzzParseMesh checks that a file is refused by name, or else makes a level and a hull that things can fall on.
func FuzzParseMesh(f *testing.F) {
	for _, text := range squareFiles {
		f.Add([]byte(text))
	}
	for _, c := range brokenMeshFiles {
		f.Add([]byte(c.text[:min(len(c.text), 500)]))
	}
	f.Add([]byte(combOBJ(3)))
	f.Add([]byte(tetrahedronOBJ))
	f.Add([]byte("v 1e-9 0 0\nv 1e11 0 3e4\nv 0 2e-5 1e9\nv 5e3 7e7 1\nv 1e-3 1e-4 0\nf 1 2 3 4 5\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		mesh, err := scene.ParseMesh("file", data, 1)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "file:") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		w := phys3.NewWorld(phys3.WorldDef{Gravity: geom3.V(0, -10, 0), Workers: 1})
		w.Ground().AddShape(mesh, phys3.ShapeDef{})
		a, b, c := mesh.Triangle(0)
		middle := a.Add(b).Add(c).Scale(0.33)
		solids := []geom3.Geometry{geom3.Sphere{Radius: 0.3}, geom3.Box{Size: geom3.V(1, 0.5, 0.3)}}
		if hull, err := geom3.NewHull(mesh.Vertices()); err == nil {
			solids = append(solids, hull)
		}
		for i, solid := range solids {
			def := phys3.BodyDef{Position: []geom3.Vec{a.Scale(0.999), middle, {}}[i].Add(geom3.V(0, 0.4, 0)), Velocity: geom3.V(1, -8, 0)}
			w.AddBody(def).AddShape(solid, phys3.ShapeDef{Restitution: 0.3 * float64(i)})
		}
		for range 4 {
			w.Step(1.0 / 60)
		}
		for body := range w.Bodies() {
			if !body.Position().IsFinite() || !body.Velocity().IsFinite() {
				t.Fatalf("a body is at %v, with a velocity of %v", body.Position(), body.Velocity())
			}
		}
		if hit, _ := w.CastRay(geom3.V(0.1, 5, 0), middle, phys3.QueryFilter{}); !hit.Point.IsFinite() || !hit.Normal.IsFinite() {
			t.Fatalf("a ray gives %+v", hit)
		}
	})
}
