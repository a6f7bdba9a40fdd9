//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

// The tray is a real toy: 30 cm wide and 3 cm high inside, with a lid, and walls of 5 mm.
const trayHalf, trayHeight, trayWall = 0.15, 0.03, 0.005

func addTray(w *World, def BodyDef) Body {
	tray, outer := w.AddBody(def), 2*(trayHalf+trayWall)
	for _, side := range []float64{-1, 1} {
		tray.AddShape(geom3.Box{Size: xyz(outer, trayWall, outer)}, ShapeDef{Position: xy(0, side*(trayHeight+trayWall)/2)})
		tray.AddShape(geom3.Box{Size: xyz(trayWall, trayHeight, outer)}, ShapeDef{Position: xy(side*(trayHalf+trayWall/2), 0)})
		if dimensions == 3 {
			tray.AddShape(geom3.Box{Size: xyz(outer, trayHeight, trayWall)}, ShapeDef{Position: xyz(0, 0, side*(trayHalf+trayWall/2))})
		}
	}
	return tray
}

// pastTheTray returns how far a ball of this radius round a body's centre reaches into the walls, in m.
func pastTheTray(tray, b Body, radius float64) float64 {
	return radius - space.Least(xyz(trayHalf, trayHeight/2, trayHalf).Sub(tray.Pose().Unapply(b.Position()).Abs()))
}

func TestRockingTrayHoldsAMarbleClearOfItsWalls(t *testing.T) {
	w := NewWorld(earthDef())
	tray := addTray(w, BodyDef{Type: Kinematic})
	marble := addSolid(w, ballOf(0.008), BodyDef{Position: xy(0.1, 0), Velocity: xyz(1, 0, 0.7)}, ShapeDef{Restitution: 0.4})
	deepest := 0.0
	for step := range 1800 {
		tray.MoveTo(geom3.Pose{Rotation: turnedBy(0.26 * math.Sin(4*math.Pi*float64(step+1)*tick))}, tick)
		w.Step(tick)
		deepest = max(deepest, pastTheTray(tray, marble, 0.008))
	}
	near(t, "the deepest overlap", deepest, 0, 0.0005)
}

func TestSpunTrayKeepsWhatIsInIt(t *testing.T) {
	if testing.Short() {
		t.Skip("hundreds of blows a step")
	}
	for _, rate := range []float64{10, 30, 100, 300} {
		for _, jerks := range []bool{false, true} {
			w, spin := NewWorld(earthDef()), aboutXYZ(0.3*rate, 0.5*rate, rate)
			tray := addTray(w, BodyDef{Type: Kinematic, AngularVelocity: spin})
			var contents []Body
			for n := range 6 {
				geometry := []geom3.Geometry{ballOf(0.008), cubeOf(0.016)}[n%2]
				contents = append(contents, addSolid(w, geometry, BodyDef{Position: xy(0.04*float64(n)-0.1, 0)}, ShapeDef{Restitution: 0.3 * float64(n%3)}))
			}
			deepest := 0.0
			for step := range 30 {
				if jerks && step%7 == 0 {
					tray.SetAngularVelocity(space.Scale(tray.AngularVelocity(), -1))
				}
				w.Step(tick)
				for _, b := range contents {
					deepest = max(deepest, pastTheTray(tray, b, 0.008))
				}
			}
			near(t, fmt.Sprintf("at %v rad/s, with jerks %v, the deepest overlap", rate, jerks), deepest, 0, 0.008)
		}
	}
}

func TestTurntableCarriesACrateRoundItsCircle(t *testing.T) {
	w := NewWorld(WorldDef{})
	drum := addSolid(w, boxOf(1, 2), BodyDef{Type: Kinematic, AngularVelocity: aboutZ(6)}, ShapeDef{Position: xy(2.6, 0)})
	crate := addSolid(w, cubeOf(0.2), BodyDef{Position: xy(2, 0), Velocity: xy(0, 12), AngularVelocity: aboutZ(6)}, ShapeDef{})
	runFor(w, 5)
	nearVec(t, "its place in the drum", drum.Pose().Unapply(crate.Position()), xy(2, 0), 0.01)
}

func TestSpunLevelKeepsWhatIsInIt(t *testing.T) {
	if testing.Short() {
		t.Skip("hundreds of blows a step")
	}
	half := xyz(trayHalf, trayHeight/2, trayHalf)
	for _, rate := range []float64{10, 60, 300} {
		for _, isGrid := range []bool{false, true} {
			w := NewWorld(earthDef())
			tray := w.AddBody(BodyDef{Type: Kinematic, AngularVelocity: aboutXYZ(0.3*rate, 0.5*rate, rate)})
			if isGrid {
				block := gridOf(half.Scale(2), [3]int{-1, -1, -1}, [3]int{2, 2, 2})
				tray.AddShape(block, ShapeDef{Position: half.Neg()}).SetCell(geom3.Cell{}, false)
			} else {
				tray.AddShape(boxShells([]geom3.Bounds{{Min: half.Neg(), Max: half}})[0], ShapeDef{})
			}
			var contents []Body
			for n := range 4 {
				geometry := []geom3.Geometry{ballOf(0.008), cubeOf(0.016)}[n%2]
				contents = append(contents, addSolid(w, geometry, BodyDef{Position: xy(0.06*float64(n)-0.1, 0)}, ShapeDef{Restitution: 0.3 * float64(n%3)}))
			}
			deepest := 0.0
			for step := range 20 {
				if step%7 == 6 {
					tray.SetAngularVelocity(space.Scale(tray.AngularVelocity(), -1))
				}
				w.Step(tick)
				for _, b := range contents {
					deepest = max(deepest, pastTheTray(tray, b, 0.008))
				}
			}
			near(t, fmt.Sprintf("at %v rad/s, with isGrid %v, the deepest overlap", rate, isGrid), deepest, 0, 0.008)
		}
	}
}
