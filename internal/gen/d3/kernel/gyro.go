//carom:derive

package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

// A Gyro is a limb whose moments of inertia differ. Its gyroscopic torque acts in each substep, so that joints can answer it.
type Gyro struct {
	Row              lane.Index
	Inertia, Inverse Inertia // as the step began, in units of the middle moment
	Scale            Float   // the inverse of that moment
	Turn             Rot     // since then
	Turning          Angular // the spin with which it last moved
	Before           Angular // its spin before this substep
	Last             Angular // what the torque added in the substep before
}

// noteTurn follows strideLimbs.
func noteTurn(g *Gyro, velocities lane.Table[Velocity], strides lane.Table[Stride]) {
	g.Turning, g.Turn = velocities.Gather(g.Row).Angular, strides.Gather(g.Row).Turn
}

// turnInertia follows noteTurn in the finer tiers, where a body may turn far in a step.
func turnInertia(g *Gyro, outsets lane.Table[Outset]) {
	outset := outsets.Gather(g.Row)
	outset.Mass.Angular = g.Turn.turnsInertia(g.Inverse, g.Scale)
	outsets.Scatter(g.Row, outset)
}

// weighContacts follows turnInertia.
func weighContacts(c *Contact, p *Prepared, outsets lane.Table[Outset]) {
	p.MassA, p.MassB = outsets.Gather(c.A).Mass, outsets.Gather(c.B).Mass
	prepareMasses(c, p)
}

// weighJoints follows turnInertia.
func weighJoints(j *Joint, l *Linkage, outsets lane.Table[Outset]) {
	l.MassA.Angular, l.MassB.Angular = outsets.Gather(j.A).Mass.Angular, outsets.Gather(j.B).Mass.Angular
}

// noteSpin comes before accelerate.
func noteSpin(g *Gyro, velocities lane.Table[Velocity]) { g.Before = velocities.Gather(g.Row).Angular }

// precess follows the warm start, which may have repeated what the torque added last time. It takes an implicit midpoint
// step of Euler's equations, in which the torque does no work.
func precess(g *Gyro, velocities lane.Table[Velocity], s Substep) {
	const iterations = 5
	v, turn := velocities.Gather(g.Row), g.Turn
	v.Angular = v.Angular.sub(g.Last.scale(s.Repeats))
	// The torque acts between two moves, so it is taken at the mean of their spins.
	last := g.Before.add(g.Turning.sub(g.Before).scale(flag(isSet(s.Elapsed))))
	mean := turn.inverse().turns(last.add(v.Angular.sub(g.Before).scale(half))) // in the axes in which the inertia is given
	seconds := s.Duration.Min(half.Div(length(mean)))                           // past half a radian the iteration would not converge
	gain := noAngular
	for range iterations {
		middle := mean.add(gain.scale(half))
		gain = g.Inverse.apply(skew(g.Inertia.apply(middle), middle)).scale(seconds)
	}
	g.Last = turn.turns(gain)
	v.Angular = v.Angular.add(g.Last)
	velocities.Scatter(g.Row, v)
}
