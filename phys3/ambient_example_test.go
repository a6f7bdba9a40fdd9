package phys3_test

import (
	"fmt"
	"image/color"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

func ExampleWorld_AddField() {
	w := phys3.NewWorld(phys3.WorldDef{})
	w.AddField(phys3.FieldDef{Type: phys3.PointField, Strength: 125})
	moon := w.AddBody(phys3.BodyDef{Position: geom3.V(5, 0, 0), Velocity: geom3.V(0, 0, 5)})
	moon.AddShape(geom3.Sphere{Radius: 0.2}, phys3.ShapeDef{})
	for range 3600 {
		w.Step(1.0 / 60)
	}
	fmt.Printf("still %.2f m out after a minute\n", moon.Position().Len())
	// Output: still 5.00 m out after a minute
}

func ExampleWorld_AddParticleSystem() {
	w := earth()
	spray := w.AddParticleSystem(phys3.ParticleSystemDef{
		Radius: 0.02, Drag: 0.2, Collide: true, Restitution: 0.3,
		Colors: []color.NRGBA{{R: 255, G: 255, B: 255, A: 255}, {B: 255}},
	})
	spray.AddEmitter(phys3.EmitterDef{Position: geom3.V(0, 1, 0), Velocity: geom3.V(0, 8, 0), Spread: 0.2, Rate: 1000, Life: 3})

	var positions, colors []float32
	for range 120 {
		w.Step(1.0 / 60)
		positions = spray.AppendPositions(positions[:0], geom3.Vec{})
		colors = spray.AppendColors(colors[:0])
	}
	fmt.Println(spray.Len(), "drops,", len(positions), "coordinates,", len(colors), "channels")
	// Output: 2000 drops, 6000 coordinates, 8000 channels
}

func ExampleParticleSystem_Emit() {
	w := earth()
	sparks := w.AddParticleSystem(phys3.ParticleSystemDef{Capacity: 500})
	w.AddBody(phys3.BodyDef{Position: geom3.V(0, 2, 0)}).AddShape(geom3.Sphere{Radius: 0.5}, phys3.ShapeDef{})
	for range 60 {
		w.Step(1.0 / 60)
		for hit := range w.Impacts() {
			sparks.Emit(phys3.EmitterDef{Position: hit.Point, Velocity: geom3.V(0, hit.Speed, 0), Spread: math.Pi / 2, Burst: 40, Life: 1})
		}
	}
	fmt.Println(sparks.Len(), "sparks")
	// Output: 40 sparks
}

func ExampleWorld_Explode() {
	w := earth()
	w.Ground().AddShape(geom3.Box{Size: geom3.V(0.2, 2, 4)}, phys3.ShapeDef{Position: geom3.V(1.5, 1, 0)})
	exposed := w.AddBody(phys3.BodyDef{Position: geom3.V(-3, 0.5, 0)})
	covered := w.AddBody(phys3.BodyDef{Position: geom3.V(3, 0.5, 0)})
	exposed.AddShape(geom3.Box{Size: geom3.V(1, 1, 1)}, phys3.ShapeDef{})
	covered.AddShape(geom3.Box{Size: geom3.V(1, 1, 1)}, phys3.ShapeDef{})

	w.Explode(phys3.BlastDef{Center: geom3.V(0, 0.5, 0), Radius: 10, Impulse: 500})
	fmt.Printf("%.1f m/s in the open, %.1f behind the wall\n", exposed.Velocity().Len(), covered.Velocity().Len())
	// Output: 4.5 m/s in the open, 0.0 behind the wall
}

func ExampleWorld_MeasureBlast() {
	w := earth()
	w.Ground().AddShape(geom3.Box{Size: geom3.V(0.2, 1, 4)}, phys3.ShapeDef{Position: geom3.V(3, 0.5, 0)})
	soldier := w.AddBody(phys3.BodyDef{Position: geom3.V(4, 1, 0)})
	soldier.AddShape(geom3.Capsule{Radius: 0.3, Length: 1.4}, phys3.ShapeDef{})

	grenade := phys3.BlastDef{Center: geom3.V(0, 1, 0), Radius: 10, Impulse: 500}
	for _, e := range w.MeasureBlast(grenade, nil) {
		if e.Body == soldier {
			fmt.Printf("%.1f exposed, %.0f N·s\n", e.Share, e.Impulse.Len())
		}
	}
	// Output: 0.5 exposed, 1 N·s
}
