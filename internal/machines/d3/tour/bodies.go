//carom:derive

package tour

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// heap pours every kind of body into a trough, and meddles with them.
func (t *tour) heap() {
	t.fix(geom3.Plane{Normal: xy(1, 3)}, phys3.ShapeDef{Conveyor: xy(1, 0)})
	t.fix(geom3.Plane{Normal: xy(-1, 3)}, phys3.ShapeDef{Friction: phys3.Some(0.1)})
	t.fix(box(3, 0.2, 3), phys3.ShapeDef{Position: xy(-3, 2), OneWay: xy(0, 1)})
	zone := t.fix(box(8, 2, 4), phys3.ShapeDef{Position: xy(0, 2), Sensor: true, SeesSensors: true})
	t.every(10, func() { noteAll(t, "visitors", zone.Visitors()) })
	t.add(box(3, 0.3, 2), phys3.BodyDef{Type: phys3.Kinematic, Position: xy(1, 1), AngularVelocity: about(0, 0.3, 2)}, phys3.ShapeDef{})
	bodies := t.scatter(80, xy(0, 2.5))
	for _, b := range bodies[:10] {
		b.AddShape(ball(0.3), phys3.ShapeDef{Position: xy(0.4, 0.1), Density: phys3.Some(5), Sensor: t.within(1) > 0.5})
	}
	t.add(cube(1), phys3.BodyDef{Position: xy(6, 4), Locks: phys3.LockX, LinearDamping: 0.5, AngularDamping: 1}, phys3.ShapeDef{})
	t.add(cube(1), phys3.BodyDef{Position: xy(-7, 4), FixedRotation: true, GravityScale: phys3.Some(2)}, phys3.ShapeDef{})

	changes := []func(b phys3.Body){
		func(b phys3.Body) { b.ApplyImpulseAt(t.vec(2), b.Position().Add(t.vec(0.3))) },
		func(b phys3.Body) { b.ApplyForceAt(t.vec(50), b.Position().Add(t.vec(0.3))) },
		func(b phys3.Body) { b.ApplyAngularImpulse(t.spin(1)) },
		func(b phys3.Body) { b.SetPosition(t.vec(2).Add(xy(0, 3))) },
		func(b phys3.Body) { b.SetEnabled(!b.Enabled()) },
		func(b phys3.Body) {
			b.SetType(phys3.Kinematic)
			b.MoveTo(geom3.Pose{Position: t.vec(2), Rotation: geom3.Turn(t.spin(2))}, 1)
		},
		phys3.Body.Remove,
	}
	t.every(2, func() {
		if b := bodies[t.random.Int32N(int32(len(bodies)))]; b.Valid() {
			changes[t.random.Int32N(int32(len(changes)))](b)
		}
	})
	t.ask(xy(0, 2), 3)
}

// stacks rest, sleep and wake: large and tiny, and on a slab with more contacts than the solver has colours.
func (t *tour) stacks() {
	t.floor()
	for row := range 8 {
		for n := range 8 - row {
			t.put(cube(1), nth(n, nth(row, xy(-12, 0.5), xy(0.5, 1)), xy(1, 0)))
		}
	}
	for n := range 4 {
		t.put(cube(0.01), nth(n, xy(0, 0.005), xy(0.0005, 0.01)))
	}
	t.put(box(36, 1, 2), xy(22, 0.5))
	for n := range 28 {
		t.put(cube(1), nth(n, xy(5, 1.5), xy(1.2, 0)))
	}
	t.after(60, func() { t.shoot(xy(-20, 3), xy(-9, 2)) })
	t.after(75, func() { t.SetGravity(xy(3, -gravity)) })
}

// impacts has bullets, bounces and fast spins in a closed room.
func (t *tour) impacts() {
	for _, inward := range []geom3.Vec{xy(0, 1), xy(0, -1), xy(1, 0), xy(-1, 0)} {
		t.fix(geom3.Plane{Normal: inward}, phys3.ShapeDef{Position: xy(0, 6).AddScaled(inward, -6)})
	}
	for n := range 5 {
		t.add(ball(0.25), phys3.BodyDef{Position: nth(n, xy(0, 0.25), xy(0.5, 0))}, phys3.ShapeDef{Restitution: 1})
	}
	t.add(ball(0.25), phys3.BodyDef{Position: xy(-2, 0.25), Velocity: xy(8, 0)}, phys3.ShapeDef{Restitution: 1})
	t.add(box(2, 0.1, 0.3), phys3.BodyDef{Position: xy(-3, 2), AngularVelocity: about(3, 20, 60)}, phys3.ShapeDef{Restitution: 0.5})
	for _, b := range t.scatter(10, xy(0, 8)) {
		b.SetVelocity(t.vec(40))
	}
	t.every(15, func() { t.shoot(xy(-5, 10), t.vec(1)) })
}

// extremes reaches for where processors part ways: denormals, overflow, and numbers beyond any integer.
func (t *tour) extremes() {
	t.fix(box(20, 1, 20), phys3.ShapeDef{Position: xy(1e7, -0.5)})
	t.scatter(10, xy(1e7, 1))
	t.ask(xy(1e7, 0), 4)
	for i, level := range everyLevel(t) {
		t.fix(level, phys3.ShapeDef{Position: nth(i, xy(0, -3), xy(0, -6))})
	}
	dust := t.AddParticleSystem(phys3.ParticleSystemDef{Collide: true, Drag: 50})
	t.AddField(phys3.FieldDef{Type: phys3.TurbulenceField, Strength: 1, Size: 1e-3, Frequency: 1e3})
	for _, size := range []float64{1e-310, 1e-42, 1e-20, 3e9, 2e11} {
		speed := min(size, 5e8)
		t.add(ball(0.5), phys3.BodyDef{Position: t.vec(3), Velocity: t.vec(speed), AngularVelocity: t.spin(speed)}, phys3.ShapeDef{})
		t.put(cube(1), t.vec(size).Add(xy(0, 9)))
		dust.Add(phys3.Particle{Position: t.vec(size)}, phys3.Particle{Velocity: t.vec(speed)})
		t.ask(xy(0, -3), size)
	}
	doomed := t.put(cube(1), xy(40, 0))
	t.after(20, func() { doomed.ApplyForce(xy(1e308, 1e308)) })
}
