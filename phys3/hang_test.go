//carom:derive

package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// addHook adds a bar that rests on the origin, with a weight 0.07 m below that.
func addHook(w *World, angle float64) Body {
	hook := w.AddBody(BodyDef{Rotation: turnedBy(angle)})
	hook.AddShape(geom3.Box{Size: xyz(0.04, 0.004, 0.02)}, ShapeDef{Position: xy(0, 0.002)})
	hook.AddShape(geom3.Box{Size: xyz(0.04, 0.04, 0.04)}, ShapeDef{Position: xy(0, -0.07)})
	return hook
}

func TestABodyThatHangsOnAPegSwingsOnAndNeverHigher(t *testing.T) {
	knife := geom3.Box{Size: xyz(0.01, 0.01, 0.1)}
	for _, angle := range []float64{0.02, 0.2} {
		for _, holder := range []string{"ground", "older stand", "newer stand"} {
			w := NewWorld(earthDef())
			w.Ground().AddShape(boxOf(2, 1), ShapeDef{Position: xy(0, -0.8)})
			var hook Body
			if holder == "newer stand" {
				hook = addHook(w, angle)
			}
			stand := w.Ground()
			if holder != "ground" {
				stand = w.AddBody(BodyDef{})
				stand.AddShape(geom3.Box{Size: xyz(0.4, 0.1, 0.4)}, ShapeDef{Position: xy(0, -0.25)})
			}
			stand.AddShape(knife, ShapeDef{Position: xy(0, -0.01/math.Sqrt2), Rotation: turnedBy(math.Pi / 4)})
			if holder != "newer stand" {
				hook = addHook(w, angle)
			}
			// At 11 rad/s it loses about an eighth of its swing a second.
			last := math.Abs(hook.CenterOfMass().X)
			runFor(w, 0.2)
			for range 3 {
				swing := 0.0
				runEach(w, 1, func() { swing = max(swing, math.Abs(hook.CenterOfMass().X)) })
				if swing > last || swing < 0.75*last {
					t.Fatalf("from %v rad on the %s, its swing went from %v to %v m in a second", angle, holder, last, swing)
				}
				last = swing
			}
		}
	}
}

func TestARingKeepsItsSpinOnASmoothAxle(t *testing.T) {
	const staves = 48
	w := NewWorld(earthDef())
	w.Ground().AddShape(ballOf(0.098), ShapeDef{Friction: Some(0)})
	ring := w.AddBody(BodyDef{Position: xy(0, -0.002), AngularVelocity: aboutZ(2)})
	for i := range staves {
		turn := turnedBy(2 * math.Pi * float64(i) / staves)
		ring.AddShape(boxOf(0.016, 0.02), ShapeDef{Position: turn.Apply(xy(0, 0.11)), Rotation: turn})
	}
	runFor(w, 1)
	nearAngular(t, "spin", ring.AngularVelocity(), aboutZ(2), 0.2)
}
