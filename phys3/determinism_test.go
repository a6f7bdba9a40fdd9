//carom:derive

package phys3

import (
	"fmt"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/simd"
)

func TestAPyramidHasOneHashEverywhere(t *testing.T) {
	sameHashEverywhere(t, earthDef(), func(w *World) {
		addFloor(w, ShapeDef{})
		addPyramid(w, 24)
		runFor(w, 3*tick)
	})
}

// pourMixedHeap drops solids of every kind into a trough, close enough to meet at once.
func pourMixedHeap(w *World, count int) {
	for _, normal := range []geom3.Vec{xy(1, 3), xy(-1, 3)} {
		w.Ground().AddShape(geom3.Plane{Normal: normal}, ShapeDef{})
	}
	m, solids := newMonkey(w, 7), everySolid(1)
	for n := range count {
		at := xy(float64(n%20)-10, 4+float64(n/20))
		addSolid(w, solids[n%len(solids)], BodyDef{Position: at, Velocity: m.vec(3), AngularVelocity: m.spin(3)}, ShapeDef{RollingResistance: 0.02})
	}
}

func TestEventsComeInOneOrderEverywhere(t *testing.T) {
	if testing.Short() {
		t.Skip("steps hundreds of bodies five times over")
	}
	var first []string
	sameHashEverywhere(t, earthDef(), func(w *World) {
		pourMixedHeap(w, 600)
		w.Ground().AddShape(boxOf(30, 4), ShapeDef{Position: xy(0, 4), Sensor: true})
		var told []string
		runEach(w, 0.5, func() {
			for e := range w.Touches() {
				told = append(told, fmt.Sprint(e.A.ID(), e.B.ID(), e.Began))
			}
			for e := range w.Visits() {
				told = append(told, fmt.Sprint(e.Sensor.ID(), e.Visitor.ID(), e.Entered))
			}
			for e := range w.Impacts() {
				told = append(told, fmt.Sprint(e.A.ID(), e.B.ID(), e.Point, e.Speed, e.Impulse))
			}
		})
		if first == nil {
			first = told
		}
		if len(told) < 1000 || !slices.Equal(told, first) {
			t.Errorf("%d workers report %d events, which are too few or differ from the first run's %d", w.Def().Workers, len(told), len(first))
		}
	})
}

func TestRandomCallsGiveOneHashEverywhere(t *testing.T) {
	eachMonkeySeed(t, func(t *testing.T, seed uint64) {
		sameHashEverywhere(t, earthDef(), func(w *World) {
			addFloor(w, ShapeDef{})
			m := newMonkey(w, seed)
			runEach(w, 1, func() {
				for range 3 {
					m.meddle(40)
				}
			})
		})
	})
}

func TestABodyWithMoreContactsThanColoursHasOneHashEverywhere(t *testing.T) {
	sameHashEverywhere(t, earthDef(), func(w *World) {
		addFloor(w, ShapeDef{})
		addSolid(w, boxOf(80, 1), BodyDef{Position: xy(0, 0.5)}, ShapeDef{})
		for n := range 60 {
			addCrate(w, xy(1.2*float64(n)-36, 1.5))
		}
		runFor(w, 0.1)
	})
}

func TestReadingAWorldNeverChangesItsFuture(t *testing.T) {
	hash := func(nosy bool) uint64 {
		w := newWorld(earthDef(), simd.Best())
		addFloor(w, ShapeDef{})
		m := newMonkey(w, 3)
		runEach(w, 2, func() {
			for range 3 {
				m.meddle(30)
				if nosy {
					w.CastRay(xy(-9, 1), xy(9, 2), QueryFilter{})
					w.Hash()
				}
			}
		})
		return w.Hash()
	}
	if quiet, nosy := hash(false), hash(true); quiet != nosy {
		t.Errorf("queries changed the hash from %016x to %016x", quiet, nosy)
	}
}

func TestTheHashNoticesTheSmallestChange(t *testing.T) {
	const hair = 1e-15
	changes := map[string]func(w *World, b Body){
		"nothing":  func(*World, Body) {},
		"step":     func(w *World, _ Body) { w.Step(tick) },
		"gravity":  func(w *World, _ Body) { w.SetGravity(xy(hair, -earthG)) },
		"position": func(_ *World, b Body) { b.SetPosition(xy(hair, 2)) },
		"rotation": func(_ *World, b Body) { b.SetRotation(turnedBy(hair)) },
		"velocity": func(_ *World, b Body) { b.SetVelocity(xy(hair, 0)) },
		"spin":     func(_ *World, b Body) { b.SetAngularVelocity(aboutZ(hair)) },
		"force":    func(_ *World, b Body) { b.ApplyForce(xy(hair, 0)) },
		"type":     func(_ *World, b Body) { b.SetType(Kinematic) },
		"disabled": func(_ *World, b Body) { b.SetEnabled(false) },
		"tag":      func(_ *World, b Body) { b.SetTag(1) },
		"geometry": func(_ *World, b Body) { shapeOf(b).SetGeometry(cubeOf(1 + hair)) },
		"friction": func(_ *World, b Body) { shapeOf(b).SetDef(ShapeDef{Friction: Some(0.6 + hair)}) },
		"filter":   func(_ *World, b Body) { shapeOf(b).SetFilter(Filter{Group: 1}) },
		"removal":  func(_ *World, b Body) { b.Remove() },
	}
	seen := map[uint64]string{}
	for name, change := range changes {
		w := flooredWorld()
		change(w, addCrate(w, xy(0, 2)))
		if other, taken := seen[w.Hash()]; taken {
			t.Errorf("a change of %s and one of %s give the same hash", name, other)
		}
		seen[w.Hash()] = name
	}
}
