//carom:derive

package phys3

import (
	"math"
	"strings"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestASpringInNewtonsSagsByHookesLaw(t *testing.T) {
	for _, f := range []freedom{railing, riding, reeling} {
		for _, stiffness := range []float64{100, 1e4, 1e6} {
			w := restlessWorld(earthG)
			j := f.add(w, JointDef{Spring: Spring{Stiffness: stiffness, Viscosity: 2 * math.Sqrt(stiffness*f.inertia)}})
			runFor(w, 3)
			near(t, f.name+": the spring's force", -f.value(j)*stiffness, 3*earthG, 0.01*3*earthG)
		}
	}
}

func TestASpringInNewtonsRingsAtTheRootOfStiffnessOverMass(t *testing.T) {
	for _, f := range []freedom{turning, railing, riding} {
		w := restlessWorld(0)
		j := f.add(w, JointDef{Spring: Spring{Stiffness: math.Pi * math.Pi * f.inertia, Rest: 0.2}})
		runFor(w, 4.5)
		near(t, f.name+": after 2¼ periods", f.value(j), 0.2, 0.003)
		runFor(w, 0.5)
		near(t, f.name+": after 2½ periods", f.value(j), 0.4, 0.003)
	}
}

func TestADamperLetsALoadSinkAtItsWeightOverViscosity(t *testing.T) {
	for _, f := range []freedom{railing, reeling} {
		w := restlessWorld(earthG)
		j := f.add(w, JointDef{Spring: Spring{Viscosity: 60}})
		runFor(w, 1)
		near(t, f.name+": the speed", j.Speed(), -3*earthG/60, 1e-3)
	}
}

func TestAServoPullsWithItsCapAndStopsAtItsRest(t *testing.T) {
	for _, f := range []freedom{turning, railing} {
		for _, spring := range []Spring{{Stiffness: 400 * f.inertia, Viscosity: 200 * f.inertia}, {Hertz: 3, Damping: 5}} {
			w := restlessWorld(0)
			spring.Rest, spring.MaxForce = 2, Some(2*f.inertia)
			j := f.add(w, JointDef{Spring: spring})
			runFor(w, 0.5)
			near(t, f.name+": the speed at first", j.Speed(), 1, 0.002)
			runFor(w, 8)
			near(t, f.name+": the place in the end", f.value(j), 2, 1e-3)
		}
	}
}

// Each servo of the level arm is rated for its share of the load, under which it gives a milliradian.
func TestAnArmOfServosHoldsItsRatedLoadAndSagsBeyondIt(t *testing.T) {
	const links, length, mass, rated = 6, 0.3, 2.0, 5.0
	tilt := func(load float64) float64 {
		w := restlessWorld(earthG)
		last, joints := w.Ground(), []Joint{}
		for n := range links {
			link := w.AddBody(BodyDef{Position: xy((float64(n)+0.5)*length, 0), Mass: mass})
			link.AddShape(geom3.Capsule{Radius: 0.05, Length: 0.2}, ShapeDef{})
			reach := float64(links-n) * length
			torque := earthG * reach * (rated + mass*float64(links-n)/2)
			servo := Spring{Stiffness: 1000 * torque, Viscosity: 100 * torque, MaxForce: Some(1.1 * torque)}
			joints, last = append(joints, addHinge(w, last, link, xy(float64(n)*length, 0), JointDef{Spring: servo})), link
		}
		w.AddWeld(last, addBob(w, xy(links*length, 0), load), xy(links*length, 0), JointDef{})
		runFor(w, 3)
		sum := 0.0
		for _, j := range joints {
			sum += math.Abs(j.Angle())
		}
		return sum
	}
	near(t, "the tilt of the hand under the rated load", tilt(rated), links/1000.0, 3e-4)
	if got := tilt(2 * rated); got < 0.3 {
		t.Errorf("twice the rated load tilts the hand by only %v rad", got)
	}
}

func TestABadSpringIsRefusedByName(t *testing.T) {
	for name, springs := range map[string][]Spring{
		"Spring.Stiffness": {{Stiffness: -1}, {Stiffness: math.Inf(1)}, {Stiffness: 1, Hertz: 1}, {Viscosity: 1, Damping: 1}},
		"Spring.Viscosity": {{Viscosity: math.NaN()}},
		"Spring.MaxForce":  {{MaxForce: Some(-1)}},
	} {
		for _, spring := range springs {
			if err := (JointDef{Spring: spring}).Validate(); err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("%+v gives %v", spring, err)
			}
		}
	}
}
