//carom:derive

package tour

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// robots drops bodies on arms of general joints, soft welds and shoulders, whose settings keep changing.
func (t *tour) robots() {
	t.floor()
	servo := phys3.Spring{Stiffness: 200, Viscosity: 10, MaxForce: phys3.Some(30)}
	modes := []phys3.AxisDef{
		{}, {}, {Free: true, Limits: phys3.Between(-0.1, 0.2)}, {Free: true, Spring: servo},
		{Free: true, Motor: phys3.Motor{Speed: 0.3, MaxForce: 20}, Spring: phys3.Spring{Hertz: 2, Damping: 0.5}},
	}
	anyAxes := func() (axes phys3.Axes) {
		for n := range axes {
			axes[n] = modes[t.random.Int32N(int32(len(modes)))]
		}
		return axes
	}
	for n := range 4 {
		at := nth(n, xy(-6, 2), xy(3, 0))
		link := func(x float64) phys3.Body { return t.put(box(0.5, 0.2, 0.2), at.Add(xy(x+0.3, 0))) }
		upper, lower, hand := link(0), link(0.6), link(1.2)
		general := t.AddGeneral(t.Ground(), upper, geom3.Pose{Position: at, Rotation: geom3.Turn(t.spin(2))}, anyAxes(), phys3.JointDef{})
		shoulder := t.shoulder(upper, lower, at.Add(xy(0.6, 0)), servo)
		t.AddWeld(lower, hand, at.Add(xy(1.2, 0)), phys3.JointDef{Spring: servo})
		t.every(15, func() {
			t.Note("axes", general.AxisPosition(phys3.AboutZ), general.AxisSpeed(phys3.AboutZ), general.AxisPosition(phys3.AlongX))
			general.SetAxes(anyAxes())
			shoulder.SetTargetRotation(geom3.Turn(t.spin(1)))
		})
	}
	for _, b := range t.scatter(12, xy(0, 4)) {
		b.SetVelocity(t.vec(5).Add(xy(0, -20)))
	}
}
