package phys3

import (
	"fmt"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestJointedBodiesThatTumbleDoNotSpinThemselvesUp(t *testing.T) {
	const stiffness, seconds = 400, 5
	anchor, axis := xy(0.5, 0.3), xy(1, 0)
	for _, kind := range []JointType{HingeJoint, BallJoint, SliderJoint} {
		for _, spin := range []geom3.Vec{xyz(3, 0.5, 0.2), xyz(12, 3, 1)} {
			t.Run(fmt.Sprintf("%v at %.0f rad a second", kind, spin.Len()), func(t *testing.T) {
				w, at := NewWorld(WorldDef{}), xyz(0.5, 0.8, 0.2)
				a := addSolid(w, geom3.Box{Size: xyz(2, 0.6, 1)}, BodyDef{Mass: 5, AngularVelocity: spin}, ShapeDef{})
				b := addSolid(w, geom3.Box{Size: xyz(0.3, 0.4, 0.5)}, BodyDef{Mass: 1, Position: at, Velocity: a.VelocityAt(at), AngularVelocity: spin}, ShapeDef{})
				stretch := func() float64 { return 0 }
				switch kind {
				case HingeJoint:
					w.AddHinge(a, b, anchor, axis, JointDef{})
				case BallJoint:
					w.AddBall(a, b, anchor, axis, JointDef{})
				default:
					stretch = w.AddSlider(a, b, at, axis, JointDef{Spring: Spring{Stiffness: stiffness}}).Travel
				}
				energy := func() float64 { return a.KineticEnergy() + b.KineticEnergy() + stiffness*stretch()*stretch()/2 }
				before := energy()
				runFor(w, seconds)
				if gain := (energy()/before - 1) / seconds; gain > 0.0004*spin.Len() || gain < -0.001*spin.Len() {
					t.Errorf("the pair gains %.2f%% of its energy a second", 100*gain)
				}
			})
		}
	}
}

func TestAnUndampedWeldThatBendsFarGainsNoEnergy(t *testing.T) {
	for _, rate := range []float64{2, 4} {
		w, at, spin := NewWorld(WorldDef{}), xy(0.4, 0.1), xyz(1, 0.7, 1).Scale(rate)
		plate := addSolid(w, geom3.Box{Size: xyz(0.8, 0.1, 0.4)}, BodyDef{Mass: 2, Position: at, Velocity: spin.Cross(at), AngularVelocity: spin}, ShapeDef{})
		w.AddWeld(w.Ground(), plate, origin, JointDef{Spring: Spring{Hertz: 1}})
		first, most := plate.KineticEnergy(), 0.0
		runEach(w, 90, func() { most = max(most, plate.KineticEnergy()) })
		near(t, "the greatest kinetic energy, over the first", most/first, 1, 0.05)
	}
}
