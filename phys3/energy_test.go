//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// addWhirlingBar adds a bar from one x to another, which turns about the origin at a rate in rad/s.
func addWhirlingBar(w *World, from, to, mass, rate float64) Body {
	middle := (from + to) / 2
	def := BodyDef{Position: xy(middle, 0), Velocity: xy(0, rate*middle), AngularVelocity: aboutZ(rate), Mass: mass}
	return addSolid(w, geom3.Box{Size: xyz(to-from, 0.08, 0.08)}, def, ShapeDef{})
}

func TestAHingeKeepsItsEnergyAtAnySpin(t *testing.T) {
	for _, c := range []struct {
		name  string
		build func(w *World, rate float64)
	}{
		{"an arm", func(w *World, rate float64) {
			addHinge(w, w.Ground(), addWhirlingBar(w, 0, 0.8, 2, rate), origin, JointDef{})
		}},
		{"a flail", func(w *World, rate float64) {
			inner := addWhirlingBar(w, 0, 0.5, 2, rate)
			addHinge(w, w.Ground(), inner, origin, JointDef{})
			addHinge(w, inner, addWhirlingBar(w, 0.5, 0.9, 1, rate), xy(0.5, 0), JointDef{})
		}},
		{"a free pair", func(w *World, rate float64) {
			addHinge(w, addWhirlingBar(w, -0.4, 0, 3, rate), addWhirlingBar(w, 0, 0.6, 2, rate), origin, JointDef{})
		}},
	} {
		for _, rate := range []float64{20, 60, 200} {
			t.Run(fmt.Sprintf("%s at %v rad a second", c.name, rate), func(t *testing.T) {
				w := NewWorld(WorldDef{})
				c.build(w, rate)
				start, gap := totalEnergy(w), 0.0
				runGainingNoEnergy(t, w, 10, func() { gap = max(gap, widestGap(w)) })
				near(t, "the last energy, over the first", totalEnergy(w)/start, 1, 0.05)
				near(t, "the widest gap", gap, 0, 0.02)
			})
		}
	}
}

// The springs start at rest, so the energy of motion can never be more than it was.
func TestSpringsGainNoEnergyAtAnyFrequency(t *testing.T) {
	for _, c := range []struct {
		name string
		join func(w *World, a, b Body, at, axis geom3.Vec, def JointDef) Joint
	}{
		{"hinge", addHingeAbout},
		{"slider", (*World).AddSlider},
		{"pin", func(w *World, a, b Body, at, _ geom3.Vec, def JointDef) Joint { return addPin(w, a, b, at, def) }},
		{"weld", func(w *World, a, b Body, at, _ geom3.Vec, def JointDef) Joint { return w.AddWeld(a, b, at, def) }},
		{"distance", func(w *World, a, b Body, at, _ geom3.Vec, def JointDef) Joint {
			return w.AddDistance(a, b, at.Sub(xy(0.05, 0)), at.Add(xy(0.05, 0)), def)
		}},
	} {
		for _, hertz := range []float64{1, 12, 30, 50, 60, 250, 1e5} {
			for _, damping := range []float64{0, 1} {
				t.Run(fmt.Sprintf("%s at %v Hz damped by %v", c.name, hertz, damping), func(t *testing.T) {
					w := restlessWorld(0)
					last, from := w.Ground(), 0.0
					for n, length := range []float64{0.2, 0.5, 0.3} {
						def := BodyDef{Position: xy(from+length/2, 0), Mass: 12 * length}
						link := addSolid(w, geom3.Box{Size: xyz(length, 0.06, 0.06)}, def, ShapeDef{Filter: Filter{Group: -1}})
						axis := []geom3.Vec{xyz(0, 1, 0), xyz(0.1, 0, 1), xyz(0.3, 1, 1)}[n]
						c.join(w, last, link, xy(from, 0), axis.Unit(), JointDef{Spring: Spring{Hertz: hertz, Damping: damping}})
						last, from = link, from+length
					}
					last.SetVelocity(xyz(0.5, 2, 1.5))
					runGainingNoEnergy(t, w, 3, nil)
				})
			}
		}
	}
}

func TestDampedSpringsOnCrossedHingesSettleAtTheirRest(t *testing.T) {
	for _, hertz := range []float64{20, 40, 55, 500} {
		t.Run(fmt.Sprintf("%v Hz", hertz), func(t *testing.T) {
			w := restlessWorld(0)
			base := addBrick(w, xyz(0.2, 0.08, 0.08), xy(0.1, 0), 3)
			arm := addBrick(w, xyz(0.5, 0.06, 0.06), xy(0.45, 0), 7)
			shoulder := addHingeAbout(w, w.Ground(), base, origin, xy(0, 1), JointDef{Spring: Spring{Hertz: hertz, Damping: 1, Rest: -0.7}})
			elbow := addHinge(w, base, arm, xy(0.2, 0), JointDef{Spring: Spring{Hertz: hertz, Damping: 1, Rest: 0.5}})
			runFor(w, 5)
			near(t, "the shoulder's angle", shoulder.Angle(), -0.7, 0.01)
			near(t, "the elbow's angle", elbow.Angle(), 0.5, 0.01)
			near(t, "the greatest speed", greatestSpeed(w), 0, 0.005)
		})
	}
}

func TestASeesawThatTipsUnderAHeavyBallGainsNoEnergy(t *testing.T) {
	for _, mass := range []float64{2, 60, 1500} {
		t.Run(fmt.Sprintf("%v kg", mass), func(t *testing.T) {
			w := flooredWorld()
			plank := addBrick(w, xyz(3, 0.06, 0.8), xy(0, 0.4), 4)
			addHinge(w, w.AddBody(BodyDef{Type: Static}), plank, plank.Position(), JointDef{})
			addSolid(w, ballOf(0.25), BodyDef{Position: xyz(0.3, 0.68, 0.1), Mass: mass}, ShapeDef{})
			runGainingNoEnergy(t, w, 3, nil)
		})
	}
}

func TestACoastingDrumAndItsLoadGainNoEnergy(t *testing.T) {
	for _, drumMass := range []float64{0.2, 5, 100} {
		t.Run(fmt.Sprintf("%v kg", drumMass), func(t *testing.T) {
			const radius, rate = 0.6, 8.0
			w := NewWorld(WorldDef{})
			drum := addDrum(w, BodyDef{AngularVelocity: aboutZ(rate), Mass: drumMass}, radius)
			addHinge(w, w.AddBody(BodyDef{Type: Static}), drum, origin, JointDef{})
			// The ball lies between two staves, as it would roll off the middle of one.
			const halfStave = math.Pi / drumStaves
			places := []geom3.Vec{turnedBy(halfStave).Apply(xy((radius-0.08)/math.Cos(halfStave), 0)), xy(0.08-radius, 0)}
			for n, geometry := range []geom3.Geometry{ballOf(0.08), cubeOf(0.16)} {
				at := places[n]
				addSolid(w, geometry, BodyDef{Position: at, Velocity: drum.VelocityAt(at), AngularVelocity: aboutZ(rate), Mass: 5}, ShapeDef{})
			}
			runGainingNoEnergy(t, w, 5, nil)
		})
	}
}

func TestABallInAFastDrumDoesNotSinkIntoTheWall(t *testing.T) {
	const radius, ballRadius = 0.4, 0.04
	for _, kind := range []BodyType{Kinematic, Dynamic} {
		for _, rate := range []float64{10, 25, 60} {
			t.Run(fmt.Sprintf("%v at %v rad a second", kind, rate), func(t *testing.T) {
				w := NewWorld(earthDef())
				drum := addDrum(w, BodyDef{Type: kind, AngularVelocity: aboutZ(rate), Mass: 20}, radius)
				if kind == Dynamic {
					addHinge(w, w.Ground(), drum, origin, JointDef{Motor: Motor{Speed: rate, MaxForce: 500}})
				}
				at := xy(0, ballRadius-radius)
				def := BodyDef{Position: at, Velocity: drum.VelocityAt(at), AngularVelocity: aboutZ(rate), Mass: 0.5}
				ball := addSolid(w, ballOf(ballRadius), def, ShapeDef{})
				deepest := 0.0
				runEach(w, 3, func() {
					local := drum.Pose().Unapply(ball.Position())
					for n := range drumStaves {
						outward := turnedBy(2 * math.Pi * float64(n) / drumStaves).Apply(xy(1, 0))
						deepest = max(deepest, local.Dot(outward)+ballRadius-radius)
					}
				})
				near(t, "the deepest overlap, over the ball's size", deepest/(2*ballRadius), 0, 0.06) // as it rolls from stave to stave
				near(t, "the drum's spin", zOf(drum.AngularVelocity()), rate, 0.01*rate)
			})
		}
	}
}
