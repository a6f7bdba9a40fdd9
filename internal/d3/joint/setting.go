//carom:derive

package joint

import (
	"math"

	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
)

// targetSpring is the spring of a target joint that is given none.
var targetSpring = Spring{Hertz: 5, Damping: 1}

// Setting describes a joint as rows.
func (js *Set) Setting(i int32, s *solver.Setting) {
	j := &js.All[i]
	d, kind, endless := &j.Def, &Kinds[j.Type], math.Inf(1)
	*s = solver.Setting{}
	s.Locked, s.Slides, s.Spans, s.Winds = kind.Locked, kind.Slides, j.Type == Distance, j.winds()
	s.MaxForce, s.MaxTorque, s.BreakForce, s.BreakTorque = endless, endless, d.BreakForce.Or(endless), d.BreakTorque.Or(endless)
	s.Cone, s.ConeZ = endless, endless
	if d.Cone.Set || d.ConeZ.Set {
		s.Cone = d.Cone.Or(math.Pi)
		s.ConeZ = d.ConeZ.Or(s.Cone)
	}
	for row := range s.Drives {
		s.Drives[row].Min, s.Drives[row].Max = -endless, endless
	}
	slide, twist := &s.Drives[solver.SlideRow], &s.Drives[solver.TwistRow]
	d.drive(kind, solver.Slide, slide)
	d.drive(kind, solver.Twist, twist)
	switch j.Type {
	case Hinge:
		j.catch(twist)
	case Slider:
		j.catch(slide)
	case Distance:
		slide.Rest = j.Length
		if !d.Spring.pulls() && d.Motor.MaxForce == 0 && !d.Min.Set && !d.Max.Set {
			s.Locked = solver.Slide
		}
	case Weld:
		s.Slides = d.Spring.pulls() // so that its stiffness turns with it
		// Only a general joint's swing rows are the gradients of their angles. A spring along others would make energy.
		s.General = d.Spring.pulls() && space.Dimensions == 3
		d.soften(s, d.Spring)
	case Target:
		if j.HoldsRotation {
			s.Locked = AllRows
		}
		spring := d.Spring
		if !spring.pulls() {
			spring.Hertz, spring.Damping = targetSpring.Hertz, targetSpring.Damping
		}
		d.soften(s, spring)
	case Ball:
		js.swivel(i, s)
	case General:
		js.extraOf(i).describe(s)
	}
	// The rim of a narrow ellipse runs nearly along it, and would let a swing slip out at the tips.
	for n, half := range [...]float64{s.Cone, s.ConeZ} {
		if row := solver.TwistRow + 1 + n; s.Cone != s.ConeZ && row < len(s.Drives) {
			drive := &s.Drives[row]
			drive.Min, drive.Max = fmath.Min(fmath.Max(drive.Min, -half), drive.Max), fmath.Max(fmath.Min(drive.Max, half), drive.Min)
		}
	}
}

// drive sets those of the settings that act on a row.
func (d *Def) drive(kind *Kind, row solver.Rows, to *solver.Drive) {
	if kind.Limits == row {
		to.Min, to.Max = d.Min.Or(to.Min), d.Max.Or(to.Max)
	}
	if kind.Motor == row {
		to.Speed, to.MaxForce = d.Motor.Speed, d.Motor.MaxForce
	}
	if kind.Spring == row {
		d.Spring.drive(to)
	}
}

func (s *Spring) pulls() bool { return s.Hertz > 0 || s.HasRates() }

func (s *Spring) drive(to *solver.Drive) {
	to.Spring, to.Rest = solver.Spring{Hertz: s.Hertz, Damping: s.Damping}, s.Rest
	to.Rates, to.SpringForce = solver.Rates{Stiffness: s.Stiffness, Viscosity: s.Viscosity}, s.MaxForce.Or(math.Inf(1))
}

// soften makes the locked rows of a weld or a target give. In N/m they are free rows with springs.
func (d *Def) soften(s *solver.Setting, spring Spring) {
	if !spring.pulls() {
		return
	}
	most := spring.MaxForce.Or(math.Inf(1))
	force, torque := fmath.Min(d.MaxForce.Or(most), most), fmath.Min(d.MaxTorque.Or(most), most)
	if !spring.HasRates() {
		s.LockSpring, s.MaxForce, s.MaxTorque = solver.Spring{Hertz: spring.Hertz, Damping: spring.Damping}, force, torque
		return
	}
	for row := range s.Drives {
		if drive := &s.Drives[row]; s.Locked&(1<<row) != 0 {
			spring.drive(drive)
			drive.SpringForce = force
			if row >= solver.TwistRow {
				drive.SpringForce = torque
			}
		}
	}
	s.Locked, s.Slides, s.General, s.Joined = 0, true, true, true
}

// swivel makes a ball joint a general one, if it has more than a round cone and a spring in hertz towards its first pose.
func (js *Set) swivel(i int32, s *solver.Setting) {
	d := &js.All[i].Def
	target, aimed := js.TargetRotation(i)
	if !aimed && !d.Spring.HasRates() && !d.Spring.MaxForce.Set && s.Cone == s.ConeZ {
		return
	}
	if frames := &js.Mounts[i].Frames; aimed {
		s.Target = frames[0].Rotation.Inverse().Mul(target).Mul(frames[1].Rotation)
	}
	s.General, s.Joined, s.Target = true, true, space.Twisted(s.Target, d.Spring.Rest).Normalized()
	for row := solver.TwistRow + 1; row < solver.RowCount; row++ {
		d.Spring.drive(&s.Drives[row])
		s.Drives[row].MaxForce = d.Motor.MaxForce
	}
}
