//carom:derive

package solver

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/direct"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
)

// A Transmission is the row of a gear or a pulley, over up to four bodies. Its joint has a lane without rows, which gives
// it a tier and takes its load and its error. Lanes hold two bodies, so these are solved one by one.
type Transmission struct {
	Joint  int32
	Legs   [2]direct.Leg // their bodies are places in Bodies
	Bodies [4]Member
	Count  int
	Value  float64 // m or rad as the step begins: zero in mesh, and positive while a rope is slack

	Tolerance float64 // m or rad of sag that are an error of 1
	PushSpeed float64 // m/s or rad/s at which slack is taken in
}

// A Member is one of the bodies of a transmission.
type Member struct {
	Row   int32
	Pose  geom3.Pose // of its centre of mass, as the step begins
	Moves bool       // the transmission may change its velocity
}

// isRope reports whether it only pulls.
func (t *Transmission) isRope() bool { return t.Legs[0].Along == direct.Spanning }

// A runningTransmission is one of the running tier.
type runningTransmission struct {
	Transmission
	legs                [2]direct.Jacobian
	lengths             float64     // m: the sum of the legs' values
	responses, previous [4]Velocity // of each member to a unit impulse, now and before the last move
	mass                float64
	slack               float64 // the part of Value that its load does not account for
	impulse             float64 // of one substep
	moved, carried      float64 // the impulse with which the bodies last moved, and what the row kept of it afterwards
	load                Velocity
}

// ClearTransmissions is due before the first AddTransmission of a step.
func (s *Solver) ClearTransmissions() { s.joints.transmissions = s.joints.transmissions[:0] }

// AddTransmission enters the row of a joint for this step.
func (s *Solver) AddTransmission(t *Transmission) {
	s.joints.transmissions = append(s.joints.transmissions, *t)
	for _, m := range t.Bodies[:t.Count] {
		s.joints.makeRows(m.Row)
	}
}

// aimTransmission makes the row follow its bodies' travel.
func (s *Solver) aimTransmission(t *runningTransmission) {
	var poses [len(t.Bodies)]geom3.Pose
	var pushes [len(t.Bodies)]Velocity
	for n, m := range t.Bodies[:t.Count] {
		poses[n] = m.Pose
		if m.Row != 0 {
			poses[n] = geom3.Pose{Position: m.Pose.Position.Add(s.joints.strides[m.Row].Shift.unpack()), Rotation: s.turnOf(m.Row).Mul(m.Pose.Rotation)}
		}
	}
	t.lengths = 0
	for n := range t.Legs {
		leg, value := t.Legs[n].Jacobian(poses[t.Legs[n].A], poses[t.Legs[n].B])
		t.legs[n], t.lengths = leg, t.lengths+value
		pushes[leg.A], pushes[leg.B] = pushes[leg.A].addScaled(Velocity{leg.Linear, leg.TurnA}, -1), pushes[leg.B].addScaled(Velocity{leg.Linear, leg.TurnB}, 1)
	}
	inverse := 0.0
	t.previous = t.responses
	for n, push := range pushes[:t.Count] {
		if t.Bodies[n].Moves {
			inverseMass, inverseInertia := s.InverseMass(t.Bodies[n].Row)
			t.responses[n] = Velocity{push.Linear.Mul(inverseMass), inverseInertia.Apply(push.Angular)}
			inverse += float64(t.responses[n].Linear.Dot(push.Linear)) + float64(space.Dot(t.responses[n].Angular, push.Angular))
		}
	}
	t.mass = 0
	if mass := 1 / inverse; mass < math.MaxFloat32 {
		t.mass = mass
	}
}

func (v Velocity) addScaled(o Velocity, by float64) Velocity {
	return Velocity{v.Linear.AddScaled(o.Linear, by), space.Add(v.Angular, space.Scale(o.Angular, by))}
}

func (s *Solver) speedOf(t *runningTransmission, leg int) float64 {
	j := &t.legs[leg]
	a, spinA := s.Velocity(t.Bodies[j.A].Row)
	b, spinB := s.Velocity(t.Bodies[j.B].Row)
	return b.Sub(a).Dot(j.Linear) + space.Dot(spinB, j.TurnB) - space.Dot(spinA, j.TurnA)
}

// transmit gives the members an impulse, along the row as it is now or as it was.
func (s *Solver) transmit(t *runningTransmission, responses *[4]Velocity, impulse float64) {
	for n := range t.Count {
		if m := &t.Bodies[n]; m.Moves {
			s.AddVelocity(m.Row, Velocity{responses[n].Linear.Scale(impulse), space.Scale(responses[n].Angular, impulse)})
		}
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
		s.aimTransmission(&t)
		t.previous = t.responses
		if !t.isRope() || t.Value < 0 {
			t.slack = math.Copysign(fmath.Max(math.Abs(t.Value)-s.sagOf(&t), 0), t.Value)
		}
		j.running = append(j.running, t)
	}
}

// warmTransmissions applies the impulses of the last substep.
func (s *Solver) warmTransmissions() {
	for i := range s.joints.running {
		t := &s.joints.running[i]
		s.transmit(t, &t.responses, t.impulse)
	}
}

// solveTransmissions is a pass before the move, which pushes out error, or one after it.
func (s *Solver) solveTransmissions(pushes bool) {
	soft, h := s.substep.Lock.Softness, float64(s.substep.Duration)
	for i := range s.joints.running {
		t := &s.joints.running[i]
		if pushes && s.tier == 0 && t.responses != t.previous { // the warm start has repeated an impulse along the old row
			s.transmit(t, &t.previous, -t.moved)
			s.transmit(t, &t.responses, t.carried)
		}
		impulse := t.impulse - float64(t.mass*(s.speedOf(t, 0)+s.speedOf(t, 1)))
		switch {
		case t.isRope() && t.Value-t.slack > 0:
			impulse -= t.mass * (t.Value - t.slack) / h
		case pushes:
			t.slack -= math.Copysign(float64(fmath.Min(math.Abs(t.slack)*float64(s.substep.Lock.Recovery), t.PushSpeed)*h), t.slack)
			impulse = float64(impulse*(1-float64(soft.ImpulseScale))) - float64(t.mass*(t.Value-t.slack)*float64(soft.BiasRate))
		}
		if t.isRope() {
			impulse = fmath.Max(impulse, 0)
		}
		s.transmit(t, &t.responses, impulse-t.impulse)
		t.impulse = impulse
		if !pushes {
			force, torque := t.legs[1].Load()
			t.load = t.load.addScaled(Velocity{force, torque}, impulse)
		}
	}
}

// moveTransmissions follows the move.
func (s *Solver) moveTransmissions() {
	h := float64(s.substep.Duration)
	for i := range s.joints.running {
		t := &s.joints.running[i]
		for n := range t.Legs {
			if t.Legs[n].Along == direct.Twisting {
				t.Value += float64(s.speedOf(t, n) * h)
			}
		}
		before, ways := t.lengths, [...]geom3.Vec{t.legs[0].Linear, t.legs[1].Linear}
		s.aimTransmission(t)
		t.Value += t.lengths - before
		t.moved = t.impulse
		// A load that has passed its fixed point is pulled the other way. To take the old impulse back would now double it.
		if ways[0].Dot(t.legs[0].Linear) < 0 || ways[1].Dot(t.legs[1].Linear) < 0 {
			t.impulse = 0
		}
		t.carried = t.impulse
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
