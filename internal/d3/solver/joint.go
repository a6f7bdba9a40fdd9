//carom:derive

package solver

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

// Rows is a set of the ways in which one frame can move against another.
type Rows uint8

// The rows. A joint slides along its frame's y axis; in three dimensions it twists about x.
const (
	Slide   Rows = 1 << SlideRow
	Twist   Rows = 1 << TwistRow
	Linear       = Twist - 1
	Angular Rows = 1<<RowCount - 1 - Linear
)

// The numbers of the rows: first the linear ones, then the angular.
const (
	SlideRow = 1
	TwistRow = len(axesLanes{}.Linear)
	RowCount = len(heldLanes{}.Locks)
)

// A Setting makes a kind of joint from rows. What has no bound is infinite.
type Setting struct {
	Locked Rows
	Slides bool // the linear axes turn with A
	Spans  bool // the slide row runs from anchor to anchor
	Winds  bool // the twist counts whole turns

	// Without General, only the slide and the twist have drives, the swings share the twist's spring and friction, and
	// the cone is round. Such joints have quicker kernels.
	General bool
	// Joined says that the linear springs of a General joint share one bound, and so do the angular. Those then draw B's frame the
	// shortest way to Target in A's.
	Joined bool
	Target geom3.Rot

	LockSpring          Spring          // of the locked rows, which without it are firm
	MaxForce, MaxTorque float64         // of the locked rows
	Drives              [RowCount]Drive // a locked slide row is held at its Rest
	Cone, ConeZ         float64         // rad: the half angles about y and z

	BreakForce, BreakTorque float64
}

// Pivot returns the axis of the one swing that is not locked, 1 for y or 2 for z. It is zero unless there is just one.
func (locked Rows) Pivot() int {
	return [...]int{0, 2, 1, 0}[locked>>(TwistRow+1)]
}

// A Drive is the spring, motor and limits of a row that is not locked.
type Drive struct {
	Spring          Spring
	Rates           Rates // in place of Spring
	Rest            float64
	SpringForce     float64 // the most that the spring gives
	Speed, MaxForce float64
	Min, Max        float64
}

// Holds reports whether the drive has a motor or a limit.
func (d *Drive) Holds() bool { return d.MaxForce > 0 || !math.IsInf(d.Min, 0) || !math.IsInf(d.Max, 0) }

// A Spring of zero hertz is none.
type Spring struct{ Hertz, Damping float64 }

// Rates give a spring in N/m and N·s/m, or in N·m for a radian.
type Rates struct{ Stiffness, Viscosity float64 }

// given reports whether any lane has rates. It compares bits, which is quicker.
func (r *ratesLanes) given() bool {
	columns := columnsOf(r)
	return columns[0] != column{} || columns[1] != column{}
}

func (s *springLanes) set(l uint, to Spring) {
	s.Frequency[l], s.Damping[l] = float32(2*math.Pi*to.Hertz), float32(to.Damping)
}

func (d *driveLanes) set(l uint, to *Drive) {
	d.Spring.set(l, to.Spring)
	d.Rates.Stiffness[l], d.Rates.Viscosity[l], d.SpringForce[l] = float32(to.Rates.Stiffness), float32(to.Rates.Viscosity), bound(to.SpringForce)
	d.Rest[l], d.Speed[l], d.MaxForce[l] = float32(to.Rest), float32(to.Speed), bound(to.MaxForce)
	d.Min[l], d.Max[l] = -bound(-to.Min), bound(to.Max)
}

func (s *Setting) family() family {
	switch twist := &s.Drives[TwistRow]; {
	case s.General:
		return generalFamily
	case s.Locked == Linear && !s.Slides && s.LockSpring.Hertz == 0 && twist.Spring.Hertz == 0 && twist.Rates == Rates{} &&
		!twist.Holds() && math.IsInf(s.Cone, 0):
		return pinFamily
	}
	return namedFamily
}

// TuneJoint gives a joint its setting. It keeps its impulses, unless other rows are locked now.
// It may park the joint.
func (s *Solver) TuneJoint(id int32, to *Setting) {
	if e := &s.joints.entries[id]; e.family != to.family() {
		s.ParkJoint(id)
		e.family = to.family()
		s.joints.enterGeneral(id)
		s.WeighJoint(id)
		j, l := s.joints.lane(id)
		locks := j.Held.Locks
		clearLane(&j.Held, l)
		j.Held.Locks = locks
	}
	j, l := s.joints.lane(id)
	set := &j.Setting
	for i := range RowCount {
		if locked := flag(to.Locked&(1<<i) != 0); locked != set.Locked[i][l] {
			set.Locked[i][l] = locked
			s.joints.clearHeld(id)
			s.WeighJoint(id)
		}
	}
	set.Slides[l], set.Spans[l], set.Winds[l] = flag(to.Slides), flag(to.Spans), flag(to.Winds)
	set.LockSpring.set(l, to.LockSpring)
	if g := s.joints.general(id); g != nil {
		g.set(l, to)
		clearLane(&set.Slide, l)
		clearLane(&set.Twist, l)
	} else {
		set.Slide.set(l, &to.Drives[SlideRow])
		set.Twist.set(l, &to.Drives[TwistRow])
	}
	set.MaxForce[l], set.MaxTorque[l], set.Cone[l] = bound(to.MaxForce), bound(to.MaxTorque), bound(to.Cone)
	set.BreakForce[l], set.BreakTorque[l] = bound(to.BreakForce), bound(to.BreakTorque)
}

// ForgetJoint drops a joint's impulses, which no longer suit its bodies.
func (s *Solver) ForgetJoint(id int32) {
	j, l := s.joints.lane(id)
	s.joints.clearHeld(id)
	s.joints.entries[id].tension = 0
	j.Force.set(l, geom3.Vec{})
	j.Torque.set(l, space.Still())
}

// WeighJoint has a joint's springs take their stiffness anew, from the masses that its bodies have now.
func (s *Solver) WeighJoint(id int32) {
	j, l := s.joints.lane(id)
	clearLane(&j.SpringMass, l)
	if g := s.joints.general(id); g != nil {
		clearLane(&g.SpringMass, l)
	}
}

// JointLoad returns the mean force and torque that a joint put on B, at its anchor, in the last step that solved it.
func (s *Solver) JointLoad(id int32) (geom3.Vec, geom3.Angular) {
	j, l := s.joints.lane(id)
	return j.Force.at(l), j.Torque.at(l)
}

// SetJointLoad sets what JointLoad returns.
func (s *Solver) SetJointLoad(id int32, force geom3.Vec, torque geom3.Angular) {
	j, l := s.joints.lane(id)
	j.Force.set(l, force)
	j.Torque.set(l, torque)
}

// JointTwist returns a joint's twist as the solver last saw it, whole turns included.
func (s *Solver) JointTwist(id int32) float64 {
	j, l := s.joints.lane(id)
	return float64(j.Angle[l]) + float64(2*math.Pi*float64(j.Turns[l]))
}

// TwistSeen points to the part of JointTwist that is not whole turns. The next step counts those that are nearest to it.
func (s *Solver) TwistSeen(id int32) *float32 {
	j, l := s.joints.lane(id)
	return &j.Angle[l]
}

// JointAtLimit reports whether a limit held a joint against a motor of this speed, in the last step that solved it.
func (s *Solver) JointAtLimit(id int32, row int, speed float64) bool {
	j, l := s.joints.lane(id)
	if g := s.joints.general(id); g != nil {
		return float64(g.Held[row].Limit[l])*speed < 0
	}
	if row == SlideRow {
		return float64(j.Held.Slide.Limit[l])*speed < 0
	}
	return float64(j.Held.Twist.Limit[l])*speed < 0
}
