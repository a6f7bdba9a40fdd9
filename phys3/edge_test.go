//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// eachStair runs a test on each kind of floor that is at y = 0 up to x = 4, and higher by rise from there to x = 8.
func eachStair(t *testing.T, rise float64, test func(t *testing.T, w *World)) {
	low, high := geom3.Bounds{Min: xyz(0, -1, -2), Max: xyz(4, 0, 2)}, geom3.Bounds{Min: xyz(4, -1, -2), Max: xyz(8, rise, 2)}
	for kind, lay := range map[string]func(w *World){
		"bodies": func(w *World) {
			for _, box := range []geom3.Bounds{low, high} {
				addSolid(w, geom3.Box{Size: box.Size()}, BodyDef{Type: Static, Position: box.Center()}, ShapeDef{})
			}
		},
		"shell": func(w *World) {
			w.Ground().AddShape(shellOf(2, xy(0, 0), xy(4, 0), xy(4, rise), xy(8, rise)), ShapeDef{})
		},
		"closed boxes": func(w *World) {
			for _, shell := range boxShells([]geom3.Bounds{low, high}) {
				w.Ground().AddShape(shell, ShapeDef{})
			}
		},
		"grid": func(w *World) {
			grid := w.Ground().AddShape(gridOf(xyz(1, rise, 1), [3]int{0, -1, -2}, [3]int{8, 0, 2}), ShapeDef{})
			for n := range 16 {
				grid.SetCell(cellXYZ(4+n%4, 0, n/4-2), true)
			}
		},
	} {
		t.Run(fmt.Sprint(kind, " ", rise), func(t *testing.T) {
			w := NewWorld(earthDef())
			lay(w)
			test(t, w)
		})
	}
}

func TestALowStepStopsASlidingCrate(t *testing.T) {
	for _, rise := range []float64{0.02, 0.3} {
		eachStair(t, rise, func(t *testing.T, w *World) {
			crate := addSolid(w, cubeOf(1), BodyDef{Position: xy(2, 0.5), Velocity: xy(3, 0), FixedRotation: true}, ShapeDef{Friction: Some(0)})
			runFor(w, 1)
			nearVec(t, "the crate", crate.Position(), xy(3.5, 0.5), 0.01)
		})
	}
}

func TestABallBouncesOffTheEdgeOfAStep(t *testing.T) {
	eachStair(t, 1, func(t *testing.T, w *World) {
		w.SetGravity(geom3.Vec{})
		ball := addSolid(w, ballOf(0.5), BodyDef{Position: xy(3.7, 2), Velocity: xy(0, -5)}, ShapeDef{Restitution: 1, Friction: Some(0)})
		runFor(w, 0.25)
		nearVec(t, "the velocity", ball.Velocity(), xy(0, -5).AddScaled(xy(-0.6, 0.8), 8), 0.01)
	})
}

func TestAPlankLeansOnTheEdgeOfAStep(t *testing.T) {
	eachStair(t, 0.5, func(t *testing.T, w *World) {
		turn := turnedBy(0.4)
		at := xy(4, 0.5).Add(turn.Apply(xy(1-0.5/math.Sin(0.4), 0.05)))
		plank := addSolid(w, boxOf(2, 0.1), BodyDef{Position: at, Rotation: turn}, ShapeDef{})
		runUntilAsleep(t, w, 2)
		nearVec(t, "the plank", plank.Position(), at, 0.005)
	})
}

func TestACrateTipsOverAnEdgeOnlyPastItsMiddle(t *testing.T) {
	for overhang, falls := range map[float64]bool{-0.05: false, 0.05: true} {
		eachStair(t, 1, func(t *testing.T, w *World) {
			crate := addCrate(w, xy(4-overhang, 1.5))
			runFor(w, 2)
			if crate.Position().Y < 1.49 != falls {
				t.Errorf("with its middle %v m past the edge, it ends at %v", overhang, crate.Position())
			}
		})
	}
}

func TestABallRestsInAValley(t *testing.T) {
	w := NewWorld(earthDef())
	w.Ground().AddShape(shellOf(2, xy(-4, 3), xy(0, 0), xy(4, 3)), ShapeDef{})
	ball := addSolid(w, ballOf(0.4), BodyDef{Position: xy(0.5, 1)}, ShapeDef{RollingResistance: 0.02})
	runUntilAsleep(t, w, 5)
	nearVec(t, "the ball", ball.Position(), xy(0, 0.5), 0.003)
}

func TestALipTooLowToCountDoesNotStopACrate(t *testing.T) {
	eachStair(t, 0.002, func(t *testing.T, w *World) {
		crate := addSolid(w, cubeOf(1), BodyDef{Position: xy(2, 0.5), Velocity: xy(4, 0)}, ShapeDef{Friction: Some(0)})
		runFor(w, 1)
		nearVec(t, "the velocity", crate.Velocity(), xy(4, 0), 0.02)
	})
}

func TestANarrowCrackDoesNotKickABall(t *testing.T) {
	w := NewWorld(earthDef())
	for n := range 20 {
		addSolid(w, boxOf(0.998, 1), BodyDef{Type: Static, Position: xy(float64(n), -0.5)}, ShapeDef{})
	}
	ball := addSolid(w, ballOf(0.5), BodyDef{Position: xy(0, 0.5), Velocity: xy(7, 0), AngularVelocity: aboutZ(-14)}, ShapeDef{})
	runEach(w, 2, func() { nearVec(t, "the velocity", ball.Velocity(), xy(7, 0), 0.01) })
}
