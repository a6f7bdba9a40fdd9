//carom:derive

package phys3

import (
	"fmt"
	"testing"
)

func TestABodyWithNextToNoInertiaRestsOnTheFloor(t *testing.T) {
	for _, moment := range []float64{1e-2, 1e-3, 1e-4, 1e-9, 1e-20} {
		for _, tilt := range []float64{0, 0.3} {
			t.Run(fmt.Sprintf("%v at %v rad", moment, tilt), func(t *testing.T) {
				w := flooredWorld()
				cube := addSolid(w, cubeOf(1), BodyDef{Position: xy(0, 0.5+2*tilt), Rotation: turnedBy(tilt), Inertia: aboutXYZ(moment, moment, moment)}, ShapeDef{})
				lowest := 0.5
				runEach(w, 3, func() { lowest = min(lowest, cube.Position().Y) })
				near(t, "the lowest height", lowest, 0.5, 0.015)
				runUntilAsleep(t, w, 2)
			})
		}
	}
}

func TestASmallRotorWithoutShapesKeepsItsInertia(t *testing.T) {
	const moment = 1e-6
	w := NewWorld(WorldDef{})
	rotor := w.AddBody(BodyDef{Inertia: aboutXYZ(moment, moment, moment)})
	hinge := addHinge(w, w.Ground(), rotor, origin, JointDef{Motor: Motor{Speed: 100, MaxForce: 2 * moment}})
	runFor(w, 1)
	near(t, "the speed", hinge.Speed(), 2, 0.01)
}
