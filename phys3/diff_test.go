//carom:derive

package phys3

import (
	"math"
	"strings"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestDiffNamesTheFirstBodyAndField(t *testing.T) {
	for field, change := range map[string]func(w *World, crate Body) (concerns Body){
		"Settings.Gravity.Y": func(w *World, _ Body) Body {
			w.SetGravity(xy(0, -1))
			return Body{}
		},
		"Steps": func(w *World, _ Body) Body {
			w.Step(tick)
			return Body{}
		},
		"Velocity.X": func(w *World, crate Body) Body {
			crate.SetVelocity(xy(math.SmallestNonzeroFloat64, 0))
			addCrate(w, xy(0, 9))
			return crate
		},
		"Exists": func(w *World, _ Body) Body { return addCrate(w, xy(0, 9)) },
		"Shapes[2].Tag": func(_ *World, crate Body) Body {
			shapeOf(crate).SetTag(7)
			return crate
		},
		"Shapes[2].Geometry.Vectors[0].X": func(_ *World, crate Body) Body {
			shapeOf(crate).SetGeometry(geom3.Box{Size: xyz(2, 1, 1)})
			return crate
		},
		"Joints[0].Motor.Speed": func(w *World, crate Body) Body {
			for j := range w.Joints() {
				j.SetMotor(Motor{Speed: 2})
			}
			return crate
		},
	} {
		build := func() (*World, Body) {
			w := flooredWorld()
			first, crate := addCrate(w, xy(0, 0.5)), addCrate(w, xy(3, 0.5))
			addHinge(w, first, crate, xy(1, 1), JointDef{})
			return w, crate
		}
		a, _ := build()
		b, crate := build()
		if d, differ := Diff(a, b); differ {
			t.Fatalf("equal worlds differ: %v", d)
		}
		var want BodyID
		if body := change(b, crate); body != (Body{}) {
			want = body.ID()
		}
		if d, differ := Diff(a, b); !differ || d.Field != field || d.Body != want || d.A == d.B {
			t.Errorf("got %v, want %s of body %d", d, field, want)
		}
	}
}

func TestDiffNamesABodyWhoseContactAloneDiffers(t *testing.T) {
	w := flooredWorld()
	crate := addCrate(w, xy(0, 0.5))
	runFor(w, 0.2)
	var c Checkpoint
	w.Checkpoint(&c)
	cold := NewWorld(WorldDef{})
	cold.Rollback(&c)
	cold.sim.Solver.DropImpulses(0)
	if d, differ := Diff(w, cold); !differ || d.Body != crate.ID() || !strings.HasPrefix(d.Field, "Caches") {
		t.Errorf("got %v", d)
	}
}
