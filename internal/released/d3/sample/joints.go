//carom:derive

package sample

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// joints has every type and setting, from x = 200.
func (r *Run) joints() part {
	w, x := r.world, 195.0
	ground := w.Ground()
	// next adds a body, and returns it with a point just above it.
	next := func() (phys3.Body, geom3.Vec) {
		x += 5
		return r.solid(cube(0.5), phys3.BodyDef{Position: xy(x, 10), Rotation: turn(0.2)}, phys3.ShapeDef{}), xyz(x+0.1, 10.5, 0.1)
	}
	motor := phys3.Motor{Speed: 0.5, MaxForce: 2}
	spring := phys3.Spring{Hertz: 2, Damping: 0.3, Rest: 0.1}

	b, at := next()
	removed := w.AddWeld(ground, b, at, phys3.JointDef{})
	hinge(w, ground, b, at, phys3.JointDef{
		Limits: phys3.Between(-0.5, 0.75), Motor: motor, Spring: spring,
		BreakForce: phys3.Some(1e7), BreakTorque: phys3.Some(2e7), Collide: true, Tag: 50,
	})
	for _, speed := range []float64{7, -9} { // these wind by whole turns, each way
		b, _ = next()
		hinge(w, ground, b, b.Position(), phys3.JointDef{Motor: phys3.Motor{Speed: speed, MaxForce: 100}})
	}

	b, at = next()
	w.AddSlider(ground, b, at, xyz(1, 1, 0.5), phys3.JointDef{Limits: phys3.Limits{Min: phys3.Some(-1)}, Motor: motor, Spring: spring})
	b, at = next()
	rod := w.AddDistance(ground, b, at.Add(xy(1, 2)), at, phys3.JointDef{})
	rod.SetLength(2)
	b, at = next()
	w.AddDistance(b, ground, at, at.Add(xy(0, 2)), phys3.JointDef{Limits: phys3.Between(0, 3), Motor: motor, Spring: phys3.Spring{Hertz: 1}})

	b, at = next()
	weld := w.AddWeld(ground, b, at, phys3.JointDef{Spring: phys3.Spring{Hertz: 4, Damping: 0.7}})
	weld.SetFrames(geom3.Pose{Position: at, Rotation: turn(0.3)}, geom3.Pose{Position: b.Position(), Rotation: turn(0.1)})
	tyre, _ := next()
	driven := wheel(w, ground, tyre, phys3.JointDef{Limits: phys3.Between(-0.3, 0.2), Motor: phys3.Motor{Speed: 6, MaxForce: 50}, Spring: spring})

	b, at = next()
	w.AddTarget(b, at, phys3.JointDef{MaxForce: phys3.Some(300)}).SetTarget(at.Add(xy(1, 1)))
	held, grip := next()
	hand := w.AddTarget(held, grip, phys3.JointDef{Spring: phys3.Spring{Hertz: 3, Damping: 0.9}, MaxTorque: phys3.Some(40)})
	ownJoints(w, next)
	return func(left int) {
		switch left {
		case 20:
			removed.Remove()
		case 10:
			w.AddDistance(tyre, held, tyre.Position(), held.Position(), phys3.JointDef{Limits: phys3.Between(0, 99)}) // the newest, in an old slot
		case 3:
			steer(driven, 0.9) // too late for the wheel to get there
			hand.SetTargetPose(geom3.Pose{Position: grip.Add(xy(0, 1)), Rotation: turn(1.2)})
		}
	}
}
