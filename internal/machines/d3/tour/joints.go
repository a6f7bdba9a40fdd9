//carom:derive

package tour

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// joints has each type of joint with each setting that it takes.
func (t *tour) joints() {
	t.floor()
	limits, motor, spring := phys3.Between(-0.3, 0.4), phys3.Motor{Speed: 2, MaxForce: 20}, phys3.Spring{Hertz: 2, Damping: 0.3}
	servo := phys3.Spring{Stiffness: 3000, Viscosity: 100, MaxForce: phys3.Some(200)}
	at := xy(0, 4)
	// pair returns two fresh bodies, the first of which hangs from the ground, and a point between them.
	pair := func() (a, b phys3.Body, between geom3.Vec) {
		at = at.Add(xy(4, 0))
		a, b = t.put(cube(0.6), at), t.put(box(1, 0.3, 0.5), at.Add(xyz(1, 0.1, 0.2)))
		t.hinge(t.Ground(), a, at.Add(xy(0, 0.5)), phys3.JointDef{})
		b.SetAngularVelocity(t.spin(5))
		return a, b, at.Add(xy(0.4, 0))
	}
	for _, def := range []phys3.JointDef{{}, {Limits: limits}, {Motor: motor}, {Spring: spring}, {Spring: servo}, {Limits: limits, Motor: motor, Spring: spring}} {
		a, b, anchor := pair()
		t.hinge(a, b, anchor, def)
		a, b, anchor = pair()
		t.AddSlider(a, b, anchor, xyz(1, 0.2, 0.1), def)
		a, b, anchor = pair()
		t.wheel(a, b, anchor, def)
	}
	for _, def := range []phys3.JointDef{{}, {Limits: phys3.Between(0.5, 1.5)}, {Spring: spring}, {Spring: servo}} {
		a, b, _ := pair()
		t.AddDistance(a, b, a.Position(), b.Position(), def)
	}
	for _, def := range []phys3.JointDef{{}, {Spring: spring}, {BreakForce: phys3.Some(0.1)}, {BreakTorque: phys3.Some(0.01)}} {
		a, b, anchor := pair()
		t.AddWeld(a, b, anchor, def)
	}
	for _, def := range swivelDefs(limits, spring) {
		a, b, anchor := pair()
		t.swivel(a, b, anchor, def)
	}
	_, held, anchor := pair()
	target := t.AddTarget(held, anchor, phys3.JointDef{Spring: spring, MaxForce: phys3.Some(200)})
	t.every(10, func() { target.SetTarget(anchor.Add(t.vec(1))) })
	t.after(45, func() { target.SetTargetPose(geom3.Pose{Position: anchor, Rotation: geom3.Turn(t.spin(1))}) })
	t.every(20, func() { t.shoot(xy(12, 9), xy(12.5, 3.5)) })
}

// chains strains a light chain and a bridge with heavy loads, and drives a car.
func (t *tour) chains() {
	t.floor()
	hang := func(from geom3.Vec, links int, join func(a, b phys3.Body, anchor geom3.Vec, def phys3.JointDef)) phys3.Body {
		last := t.Ground()
		for n := range links {
			anchor := nth(n, from, xy(0.5, 0))
			link := t.put(box(0.5, 0.1, 0.4), anchor.Add(xy(0.25, 0)))
			join(last, link, anchor, phys3.JointDef{})
			last = link
		}
		return last
	}
	hang(xy(0, 8), 12, t.swivel).AddShape(ball(0.4), phys3.ShapeDef{Position: xy(0.5, 0), Density: phys3.Some(100)})
	t.hinge(hang(xy(10, 3), 20, t.hinge), t.Ground(), xy(20, 3), phys3.JointDef{})
	t.add(cube(1), phys3.BodyDef{Position: xy(15, 4), Mass: 20}, phys3.ShapeDef{})
	t.every(25, func() { t.shoot(xy(13, 9), xy(13, 2)) })

	car := t.put(box(3, 0.4, 1), xy(-20, 1))
	for _, corner := range []geom3.Vec{xyz(-1, -0.6, -0.7), xyz(1, -0.6, -0.7), xyz(-1.2, -0.6, 0.7), xyz(1.2, -0.6, 0.7)} {
		hub := car.Position().Add(corner)
		wheel := t.add(ball(0.4), phys3.BodyDef{Position: hub}, phys3.ShapeDef{Filter: phys3.Filter{Group: -1}})
		t.wheel(car, wheel, hub, phys3.JointDef{Spring: phys3.Spring{Hertz: 4, Damping: 0.7}, Motor: phys3.Motor{Speed: -10, MaxForce: 5}})
	}
}

// strains has islands that take finer tiers, up to the world's limit, and one that is jammed and falls back.
func (t *tour) strains() {
	t.floor()
	t.add(cube(0.5), phys3.BodyDef{Position: xy(0, 0.25), Mass: 1}, phys3.ShapeDef{})
	heavy := t.add(cube(0.6), phys3.BodyDef{Position: xyz(0.03, 1, 0.02), Mass: 10000}, phys3.ShapeDef{})
	t.after(45, heavy.Remove) // the crate then comes down through the tiers

	// The three moments of inertia differ, so it has a gyroscopic torque.
	tumbler := t.add(box(1, 0.3, 0.6), phys3.BodyDef{Position: xy(5, 4), AngularVelocity: about(40, 25, 60)}, phys3.ShapeDef{})
	t.swivel(t.Ground(), tumbler, xyz(5.1, 4.05, 0.05), phys3.JointDef{})

	// Two rods of 1 m are asked to span 3 m, once their load has taken them to a finer tier.
	torn := t.add(cube(0.3), phys3.BodyDef{Position: xy(11.5, 4), Mass: 1}, phys3.ShapeDef{})
	load := t.add(cube(0.5), phys3.BodyDef{Position: xy(11.5, 3), Mass: 100}, phys3.ShapeDef{})
	t.AddDistance(torn, load, torn.Position(), load.Position(), phys3.JointDef{})
	for _, x := range []float64{10, 13} {
		rod := t.AddDistance(t.Ground(), torn, xy(x, 4.5), torn.Position(), phys3.JointDef{})
		t.after(20, func() { rod.SetLength(1) })
	}
}
