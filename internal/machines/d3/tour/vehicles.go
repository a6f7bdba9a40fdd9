//carom:derive

package tour

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// vehicles drives cars, tanks and motorcycles at random over every kind of level, a loose plank and a moving platform.
// A toy, whose wheels stick out, runs between a wall and a crate.
func (t *tour) vehicles() {
	t.floor()
	for n, level := range everyLevel(t) {
		t.fix(level, phys3.ShapeDef{Position: centered(level, nth(n, xy(0, 0.5), xy(14, 0)))})
	}
	t.add(box(8, 0.1, 4), phys3.BodyDef{Position: xy(-14, 0.05), Mass: 20}, phys3.ShapeDef{})
	t.add(box(8, 0.2, 8), phys3.BodyDef{Type: phys3.Kinematic, Position: xy(-28, 0.5), AngularVelocity: about(0, 0.5, 0.05)}, phys3.ShapeDef{Conveyor: xy(1, 0)})
	for n := range 6 {
		def, sides := phys3.VehicleDef{Tracks: n == 2, Topples: n == 3, NoAntiLock: n == 3, NoTractionControl: n == 3}, []float64{-0.5, 0.5}
		if n == 5 {
			sides = []float64{0}
		}
		def.Gearbox.Manual = n == 4
		for _, z := range sides {
			def.Wheels = append(def.Wheels, phys3.WheelDef{Position: xyz(0.8, -0.25, z), Solid: n%2 == 0}, phys3.WheelDef{Position: xyz(-0.8, -0.25, z)})
		}
		body := phys3.BodyDef{Position: nth(n, xy(-28, 2.5), xy(14, 0)), Rotation: geom3.Turn(t.spin(0.2)), Velocity: xy(t.within(3), -4), Mass: 300}
		v := t.AddVehicle(t.add(box(2, 0.3, 0.8), body, phys3.ShapeDef{}), def)
		t.every(12, func() {
			t.Note("vehicles", v.Speed(), v.RPM(), v.Gear())
			for _, wheel := range v.Wheels() {
				t.Note("wheels", wheel)
			}
			v.SetControls(phys3.Controls{Throttle: t.within(1), Handbrake: max(t.within(1)-0.5, 0), Steering: t.within(1), Gear: 1})
		})
	}
	t.fix(box(0.1, 0.2, 0.3), phys3.ShapeDef{Position: xy(-40.2, 0.1)})
	t.add(box(0.05, 0.05, 0.3), phys3.BodyDef{Position: xy(-39.85, 0.025), Mass: 0.1}, phys3.ShapeDef{})
	var toy phys3.VehicleDef
	for _, z := range []float64{-0.04, 0.04} {
		toy.Wheels = append(toy.Wheels, phys3.WheelDef{Position: xyz(0.05, -0.01, z)}, phys3.WheelDef{Position: xyz(-0.05, -0.01, z)})
	}
	v := t.AddVehicle(t.add(box(0.06, 0.01, 0.04), phys3.BodyDef{Position: xy(-40, 0.025), Velocity: xy(1, 0), Mass: 0.1}, phys3.ShapeDef{}), toy)
	t.every(20, func() { v.SetControls(phys3.Controls{Throttle: t.within(1)}) })
}
