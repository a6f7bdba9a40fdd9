package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// headingOf returns the angle about y, in rad, by which a body's x axis has turned.
func headingOf(b Body) float64 {
	forward := b.Rotation().Apply(xy(1, 0))
	return math.Atan2(-forward.Z, forward.X)
}

// The riders need a friction of 0.15, and have 0.6.
func TestFlatEndsKeepTheirPlaceOnATurntable(t *testing.T) {
	const rate = 1.1
	spin, at := aboutXYZ(0, rate, 0), xy(1.2, 0.15)
	disc, square := columnOf(2, 0.1), geom3.Box{Size: xyz(4, 0.1, 4)}
	can, crate := columnOf(0.15, 0.2), geom3.Box{Size: xyz(0.3, 0.2, 0.3)}
	for _, c := range []struct {
		name         string
		table, rider geom3.Geometry
	}{{"a crate on a disc", disc, crate}, {"a can on a disc", disc, can}, {"a can on a square", square, can}} {
		for _, kind := range []BodyType{Kinematic, Dynamic} {
			t.Run(fmt.Sprintf("%s that is %v", c.name, kind), func(t *testing.T) {
				w := NewWorld(earthDef())
				table := addSolid(w, c.table, BodyDef{Type: kind, AngularVelocity: spin, Mass: 30}, ShapeDef{})
				if kind == Dynamic {
					w.AddHinge(w.Ground(), table, origin, xy(0, 1), JointDef{})
				}
				rider := addSolid(w, c.rider, BodyDef{Position: at, Velocity: table.VelocityAt(at), AngularVelocity: spin, Mass: 4}, ShapeDef{})
				runFor(w, 10)
				nearVec(t, "its place on the table", table.Pose().Unapply(rider.Position()), at, 0.01)
				near(t, "its turn on the table", math.Remainder(headingOf(rider)-headingOf(table), 2*math.Pi), 0, 0.02)
				nearAngular(t, "the table's spin", table.AngularVelocity(), spin, 0.01*rate)
			})
		}
	}
}

// Without slip, the path curves by the steering angle over the wheelbase.
func TestCylinderWheelsFollowSlightSteering(t *testing.T) {
	for _, degrees := range []float64{0.05, 0.15, -0.4, 1} {
		t.Run(fmt.Sprintf("%v degrees", degrees), func(t *testing.T) {
			w, angle := flooredWorld(), degrees*math.Pi/180
			van, wheels := addVan(w, 14, Motor{})
			runFor(w, 1)
			for _, front := range wheels[:2] {
				front.SetSteering(angle)
			}
			runFor(w, 0.5)
			heading, from := headingOf(van), van.Position()
			runFor(w, 3)
			curvature := (headingOf(van) - heading) / van.Position().Dist(from)
			near(t, "the curvature, over that of the steering", curvature/(angle/vanWheelbase), 1, 0.1)
		})
	}
}

func TestABarrelWobblesOnItsRimAndSettles(t *testing.T) {
	const radius, length, tilt = 0.25, 0.7, 0.15
	for _, resistance := range []float64{0, 0.03} {
		t.Run(fmt.Sprintf("rolling resistance %v", resistance), func(t *testing.T) {
			w := flooredWorld()
			at := xy(0, radius*math.Sin(tilt)+length/2*math.Cos(tilt))
			def := BodyDef{Position: at, Rotation: turnedBy(tilt), AngularVelocity: aboutXYZ(0, 2, 0), Mass: 40}
			barrel := addSolid(w, columnOf(radius, length), def, ShapeDef{RollingResistance: resistance})

			// The wobble is a small part of the whole energy, so it is measured from that of standing still.
			standing := barrel.Mass() * earthG * length / 2
			start, most, deepest := totalEnergy(w)-standing, 0.0, 0.0
			runEach(w, 10, func() {
				axis := barrel.Rotation().Apply(xy(0, 1))
				rim := barrel.Position().Y - length/2*math.Abs(axis.Y) - radius*math.Hypot(axis.X, axis.Z)
				most, deepest = max(most, totalEnergy(w)-standing), max(deepest, -rim)
			})
			near(t, "the most energy of the wobble", most, 0, (1+energyAllowance)*start)
			near(t, "the rim's greatest depth", deepest, 0, 0.01*2*radius)
			if resistance > 0 {
				runUntilAsleep(t, w, 30)
				near(t, "the height at rest", barrel.Position().Y, length/2, 0.002)
			}
		})
	}
}

// A wheel that is held level by the end of its axle precesses at m g l / (I ω).
func TestAGyroscopePrecessesLevelAndKeepsItsEnergy(t *testing.T) {
	const radius, arm, seconds = 0.25, 0.1, 5.0
	for _, rate := range []float64{50, 150} {
		t.Run(fmt.Sprintf("%v rad a second", rate), func(t *testing.T) {
			w, want := NewWorld(earthDef()), earthG*arm/(radius*radius/2*rate)
			def := BodyDef{Position: xy(arm, 0), Velocity: xyz(0, 0, -want*arm), AngularVelocity: aboutXYZ(rate, want, 0), Mass: 2}
			wheel := addSolid(w, columnOf(radius, 0.03), def, ShapeDef{Rotation: turnedBy(math.Pi / 2)})
			addPin(w, w.Ground(), wheel, origin, JointDef{})
			start, turned, droop := totalEnergy(w), 0.0, 0.0
			runGainingNoEnergy(t, w, seconds, func() {
				turned += math.Remainder(headingOf(wheel)-turned, 2*math.Pi)
				droop = max(droop, math.Abs(wheel.Position().Y)/arm)
			})
			near(t, "the precession", turned/seconds, want, 0.05*want)
			near(t, "the greatest droop, in rad", droop, 0, 0.1)
			near(t, "the last energy, over the first", totalEnergy(w)/start, 1, 0.05)
		})
	}
}
