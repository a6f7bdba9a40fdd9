//carom:derive

package sample

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// geometries has every kind, from x = 0.
func (r *Run) geometries() part {
	convex := append(ownConvexes(), geom3.Box{Size: xyz(0.5, 0.6, 0.7)}, geom3.Capsule{Radius: 0.2, Length: 0.6})
	compound := r.world.AddBody(phys3.BodyDef{Position: xy(0, 60), AngularVelocity: spin(0.5), GravityScale: phys3.Some(0)})
	for i, g := range convex {
		compound.AddShape(g, phys3.ShapeDef{Position: xy(float64(i), 0), Rotation: turn(0.3 * float64(i))})
	}
	r.solid(convex[0], phys3.BodyDef{Position: xy(0, 1)}, phys3.ShapeDef{}) // shares its geometry

	grid := must(geom3.NewGrid(xyz(1, 0.5, 2), []geom3.Cell{{X: -1}, {}, {X: 1}, {X: -40, Y: 300}}))
	level := r.world.AddBody(phys3.BodyDef{Type: phys3.Static, Position: xy(10, 2)})
	edited := level.AddShape(grid, phys3.ShapeDef{})
	level.AddShape(grid, phys3.ShapeDef{Position: xy(0, 5)})
	for i, g := range ownLevels() {
		level.AddShape(g, phys3.ShapeDef{Position: xy(5+5*float64(i), 0)})
	}
	r.solid(ball(0.3), phys3.BodyDef{Position: xyz(10.5, 3, 1)}, phys3.ShapeDef{})
	r.solid(ball(0.3), phys3.BodyDef{Position: xy(15, 3)}, phys3.ShapeDef{})
	return func(left int) {
		if left == 0 {
			edited.SetCell(geom3.Cell{X: -1}, false)
			edited.SetCell(geom3.Cell{X: 3, Y: -1}, true)
		}
	}
}

// settings has every field of the defs of bodies and shapes, and sleepers, from x = 50.
func (r *Run) settings() part {
	w := r.world
	b := w.AddBody(phys3.BodyDef{
		Position: xyz(50, 40, 1), Rotation: turn(0.4), Velocity: xyz(0.1, 0.2, 0.3), AngularVelocity: spin(2), Mass: 5,
		LinearDamping: 0.25, AngularDamping: 0.125, GravityScale: phys3.Some(-0.1), NoSleep: true, Tag: math.MaxUint64,
	})
	first := b.AddShape(ball(0.1), phys3.ShapeDef{})
	b.AddShape(cube(1), phys3.ShapeDef{
		Position: xyz(0.1, 0.2, 0.3), Rotation: turn(-2.9), Density: phys3.Some(3), Friction: phys3.Some(0.7), Restitution: 0.4,
		RollingResistance: 0.05, Conveyor: xyz(1, 0, 2), OneWay: xyz(0, 2, 1), Tag: 1<<63 + 1,
		Filter: phys3.Filter{Layers: phys3.Layer(1) | phys3.Layer(63), Ignores: phys3.Layer(2), Group: -3},
	})
	b.AddShape(ball(0.5), phys3.ShapeDef{Density: phys3.Some(0), Friction: phys3.Some(0), Filter: phys3.Filter{Group: 4}})
	b.AddShape(ball(0.6), phys3.ShapeDef{Disabled: true})

	for i, lock := range everyLock {
		w.AddBody(phys3.BodyDef{Position: xy(55+float64(i), 50), Locks: lock})
	}
	w.AddBody(phys3.BodyDef{Position: xy(54, 50), FixedRotation: true, Mass: 2})
	r.solid(cube(1), phys3.BodyDef{Position: xy(65, 9), Velocity: xy(1, 0), Disabled: true}, phys3.ShapeDef{})
	r.solid(cube(1), phys3.BodyDef{Position: xy(68, 9), Asleep: true, Tag: probe}, phys3.ShapeDef{})
	r.solid(cube(1), phys3.BodyDef{Type: phys3.Kinematic, Position: xy(71, 9), Velocity: xy(0, 1), AngularVelocity: spin(1)}, phys3.ShapeDef{})

	// A stack that falls asleep as one, with a joint in it.
	lower := r.solid(cube(1), phys3.BodyDef{Position: xy(75, 0.5)}, phys3.ShapeDef{})
	upper := r.solid(cube(1), phys3.BodyDef{Position: xy(75, 1.5)}, phys3.ShapeDef{})
	w.AddDistance(lower, upper, xy(75, 0.5), xy(75, 1.5), phys3.JointDef{Limits: phys3.Limits{Max: phys3.Some(2)}, Collide: true})
	return func(left int) {
		switch left {
		case 12:
			first.Remove()
		case 10:
			b.AddShape(ball(0.2), phys3.ShapeDef{}) // the newest, in an old slot
		}
	}
}

// events has touches and visits that go on, and others whose end is pending, from x = 100. It leaves free slots too.
func (r *Run) events() part {
	w := r.world
	w.Ground().AddShape(geom3.Box{Size: xyz(12, 2, 2)}, phys3.ShapeDef{Position: xy(104, 1), Sensor: true, Tag: 20})
	var visitors [5]phys3.Body
	for i := range visitors {
		tag := uint64(21 + 2*i)
		def := phys3.BodyDef{Position: xy(100+2*float64(i), 0.5), NoSleep: i > 0, Tag: tag}
		visitors[i] = r.solid(ball(0.5), def, phys3.ShapeDef{Tag: tag + 1})
	}
	w.AddDistance(w.Ground(), visitors[2], xy(104, 3), xy(104, 0.5), phys3.JointDef{Limits: phys3.Between(0, 9), Collide: true, Tag: 40})
	for _, x := range []float64{115, 115.5} { // each is in the other
		r.solid(ball(0.5), phys3.BodyDef{Type: phys3.Kinematic, Position: xy(x, 5)}, phys3.ShapeDef{Sensor: true, SeesSensors: true})
	}
	var spare phys3.Body
	return func(left int) {
		switch left {
		case 9, 7, 5:
			spare = r.solid(ball(0.1), phys3.BodyDef{Position: xy(120, 9)}, phys3.ShapeDef{})
		case 8, 6, 4:
			spare.Remove()
		case 0:
			visitors[2].Remove()
			visitors[3].SetEnabled(false)
			for shape := range visitors[4].Shapes() {
				shape.Remove()
			}
			r.solid(ball(0.5), phys3.BodyDef{Position: xy(109.5, 0.5)}, phys3.ShapeDef{}) // has yet to meet anything
		}
	}
}

// probes has a MoveTo under way and pending forces, from x = 150.
func (r *Run) probes() part {
	lift := r.solid(cube(1), phys3.BodyDef{Type: phys3.Kinematic, Position: xy(150, 20), Tag: probe}, phys3.ShapeDef{})
	pushed := r.solid(ball(1), phys3.BodyDef{Position: xy(160, 20), Mass: 2, GravityScale: phys3.Some(0), Tag: probe}, phys3.ShapeDef{})
	return func(left int) {
		switch left {
		case 30:
			lift.MoveTo(geom3.Pose{Position: xyz(152, 23, 1), Rotation: turn(1)}, 1)
		case 0:
			pushed.ApplyForce(xyz(60, 120, -30))
			pushed.ApplyTorque(spin(24))
		}
	}
}
