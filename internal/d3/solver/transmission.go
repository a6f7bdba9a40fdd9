//carom:derive

package solver

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
)

// A Transmission is one Jacobian row with unequal sides, over up to four bodies: that of a gear or a pulley. Its joint has a
// lane without rows, which gives it a tier and takes its load and its error. Lanes hold two bodies, so these are solved one by one.
type Transmission struct {
	Joint int32
	Terms [4]Term
	Count int
	Value float64  // m or rad as the step begins: zero in mesh, and positive while a rope is slack
	Rope  bool     // it only pulls. Its terms are the ends, of which the second is on B
	OnB   Velocity // the force and torque on B, at its anchor, for a unit of load

	Tolerance float64 // m or rad of sag that are an error of 1
	PushSpeed float64 // m/s or rad/s at which slack is taken in
}

// A Term is one body's part in a transmission.
type Term struct {
	Row            int32
	Jacobian       Velocity
	InverseMass    geom3.Vec // zero, like the next, unless it Moves
	InverseInertia space.Matrix
	Moves          bool

	// Of a rope's end, whose Jacobian follows it through the step.
	Arm, Span geom3.Vec // from the centre of mass to the anchor, and from there to the pulley
	Share     float64
}

// A runningTransmission is one of the running tier.
type runningTransmission struct {
	Transmission
	mass    float64
	slack   float64 // the part of Value that its load does not account for
	impulse float64 // of one substep
	load    Velocity
	owed    [2]Velocity // to the ends of a rope: see turnWarmStart
}

// ClearTransmissions is due before the first AddTransmission of a step.
func (s *Solver) ClearTransmissions() { s.joints.transmissions = s.joints.transmissions[:0] }

// AddTransmission enters the row of a joint for this step.
func (s *Solver) AddTransmission(t *Transmission) {
	s.joints.transmissions = append(s.joints.transmissions, *t)
}

func (t *Term) response() Velocity {
	return Velocity{t.Jacobian.Linear.Mul(t.InverseMass), t.InverseInertia.Apply(t.Jacobian.Angular)}
}

func (t *runningTransmission) weigh() {
	inverse := 0.0
	for i := range t.Count {
		term := &t.Terms[i]
		response := term.response()
		inverse += float64(response.Linear.Dot(term.Jacobian.Linear)) + float64(space.Dot(response.Angular, term.Jacobian.Angular))
	}
	t.mass = 0
	if mass := 1 / inverse; mass < math.MaxFloat32 {
		t.mass = mass
	}
}

func (s *Solver) speedOf(t *runningTransmission) (speed float64) {
	for i := range t.Count {
		term := &t.Terms[i]
		linear, angular := s.Velocity(term.Row)
		speed += float64(linear.Dot(term.Jacobian.Linear)) + float64(space.Dot(angular, term.Jacobian.Angular))
	}
	return speed
}

func (s *Solver) transmit(t *runningTransmission, impulse float64) {
	for i := range t.Count {
		s.addVelocity(&t.Terms[i], t.Terms[i].response(), impulse)
	}
}

func (s *Solver) addVelocity(to *Term, change Velocity, times float64) {
	if to.Moves {
		v := &s.velocities[to.Row]
		linear, angular := s.Velocity(to.Row)
		v.Linear, v.Angular = packVec(linear.AddScaled(change.Linear, times)), packAngular(space.Add(angular, space.Scale(change.Angular, times)))
	}
}

// sagOf returns how far a transmission's spring gives under its impulse.
func (s *Solver) sagOf(t *runningTransmission) float64 {
	if t.mass == 0 {
		return 0
	}
	soft := s.substep.Lock.Softness
	return math.Abs(t.impulse) * float64(soft.ImpulseScale) / (t.mass * float64(soft.BiasRate))
}

// beginTransmissions picks those of the running tier.
func (s *Solver) beginTransmissions() {
	j := &s.joints
	j.running = j.running[:0]
	for i := range j.transmissions {
		e := &j.entries[j.transmissions[i].Joint]
		if e.group == parked || int(e.group)/jointGroupsPerTier != s.tier {
			continue
		}
		t := runningTransmission{Transmission: j.transmissions[i], impulse: float64(float64(e.tension) * float64(s.substep.Duration))}
		t.weigh()
		if !t.Rope || t.Value < 0 {
			t.slack = math.Copysign(fmath.Max(math.Abs(t.Value)-s.sagOf(&t), 0), t.Value)
		}
		j.running = append(j.running, t)
	}
}

// warmTransmissions applies the impulses of the last substep.
func (s *Solver) warmTransmissions() {
	for i := range s.joints.running {
		s.transmit(&s.joints.running[i], s.joints.running[i].impulse)
	}
}

// solveTransmissions is a pass before the move, which pushes out error, or one after it.
func (s *Solver) solveTransmissions(pushes bool) {
	soft, h := s.substep.Lock.Softness, float64(s.substep.Duration)
	for i := range s.joints.running {
		t := &s.joints.running[i]
		if t.Rope && pushes && s.tier == 0 {
			s.turnWarmStart(t)
		}
		impulse := t.impulse - float64(t.mass*s.speedOf(t))
		switch {
		case t.Rope && t.Value-t.slack > 0:
			impulse -= t.mass * (t.Value - t.slack) / h
		case pushes:
			t.slack -= math.Copysign(float64(fmath.Min(math.Abs(t.slack)*float64(s.substep.Lock.Recovery), t.PushSpeed)*h), t.slack)
			impulse = float64(impulse*(1-float64(soft.ImpulseScale))) - float64(t.mass*(t.Value-t.slack)*float64(soft.BiasRate))
		}
		if t.Rope {
			impulse = fmath.Max(impulse, 0)
		}
		s.transmit(t, impulse-t.impulse)
		t.impulse = impulse
		if !pushes {
			t.load = Velocity{t.load.Linear.AddScaled(t.OnB.Linear, impulse), space.Add(t.load.Angular, space.Scale(t.OnB.Angular, impulse))}
		}
	}
}

// moveTransmissions follows the move.
func (s *Solver) moveTransmissions() {
	h := float64(s.substep.Duration)
	for i := range s.joints.running {
		if t := &s.joints.running[i]; t.Rope {
			s.moveRope(t, h)
		} else {
			t.Value += float64(s.speedOf(t) * h)
		}
	}
}

// closeTransmissions follows closeJoints, and gives each one's lane its load and its error.
func (s *Solver) closeTransmissions() {
	rate := float64(s.substep.StepRate)
	for i := range s.joints.running {
		t := &s.joints.running[i]
		tension, sag := float64(t.impulse*float64(s.substep.Rate)), s.sagOf(t)
		force, torque := t.load.Linear.Scale(rate), space.Scale(t.load.Angular, rate)
		s.joints.entries[t.Joint].tension = float32(tension)
		s.SetJointLoad(t.Joint, force, torque)

		batch, l := s.joints.lane(t.Joint)
		linkage, _ := s.joints.linkage(t.Joint)
		share := sag / t.Tolerance
		linkage.Strain.Error[l] = max(linkage.Strain.Error[l], bound(share*share))
		linkage.Strain.Energy[l] = bound(math.Abs(tension) * sag / 2)
		linkage.Broken[l] = flag(force.Len() > float64(batch.Setting.BreakForce[l]) || space.Len(torque) > float64(batch.Setting.BreakTorque[l]))
	}
}
