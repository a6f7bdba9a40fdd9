//carom:derive

package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// A general joint has a drive on every row. What it needs beyond a named one is in batches of its own, so that others
// pay nothing for it. The Slide and Twist of its Setting are empty.

// A General is what is kept of such a joint from step to step, beside its Joint.
type General struct {
	Drives [rowCount]Drive
	// Joined says that the linear springs share one bound, and so do the angular ones. Those then pull about B's axes, the
	// shortest way to the Swivel's Target.
	Joined     Float
	Swivel     Swivel
	Held       [rowCount]Effort
	SpringMass Rows
}

// A GeneralStep is what it needs during one step only, beside its Linkage.
type GeneralStep struct {
	Springs    [rowCount]Softness
	LimitSlack Rows
	Swivel     SwivelStep
}

// startGenerals is startJoints and tuneSprings, and does for the drives what beginJoints does.
func startGenerals(j *Joint, l *Linkage, g *General, step *GeneralStep, velocities lane.Table[Velocity], s Substep) {
	k := link{j, l, g, step}
	step.Swivel.begin(&g.Swivel)
	for _, a := range k.drives() {
		*a.held, *a.softness = a.held.scale(s.Growth), a.Spring.over(s)
		*a.springMass = isSet(*a.springMass).Select(*a.springMass, k.massOfSpring(a.row))
	}
	k.findSlack(s)
	j.weigh(l)
	k.tune(s)
	k.warm(velocities)
}

func aimGenerals(j *Joint, l *Linkage, g *General, step *GeneralStep, strides lane.Table[Stride]) {
	link{j, l, g, step}.follow(strides)
}

func warmGenerals(j *Joint, l *Linkage, g *General, step *GeneralStep, velocities lane.Table[Velocity]) {
	link{j, l, g, step}.warm(velocities)
}

func pushGenerals(j *Joint, l *Linkage, g *General, step *GeneralStep, velocities lane.Table[Velocity], s Substep) {
	link{j, l, g, step}.push(velocities, s)
}

func relaxGenerals(j *Joint, l *Linkage, g *General, step *GeneralStep, velocities lane.Table[Velocity], s Substep) {
	link{j, l, g, step}.relax(velocities, s)
}

func closeGenerals(j *Joint, l *Linkage, g *General, step *GeneralStep, velocities lane.Table[Velocity], s Substep) {
	link{j, l, g, step}.finish(velocities, s)
}

// driveAll solves the springs, the motors and then the limits, which so have the last word.
func (p *pass) driveAll() {
	all := p.drives()
	if p.pushes {
		p.pullAll(all[:linearRows])
		p.pullAll(all[linearRows:])
	}
	for _, a := range all {
		p.motor(a.row, a.Speed, a.MaxForce, &a.held.Motor)
	}
	for _, a := range all {
		p.stop(a)
	}
	p.keepInCone()
}

// pullAll solves the linear springs, or the angular ones.
func (p *pass) pullAll(springs []drivenRow) {
	set := func(a drivenRow, impulse Float) {
		p.spread(a.row, impulse.Sub(a.held.Spring), p.add)
		a.held.Spring = impulse
	}
	wanted := make([]Float, len(springs))
	for n, a := range springs {
		wanted[n] = p.pull(a, p.springStretch(a))
		set(a, clamp(wanted[n], a.SpringForce.Mul(p.Duration)))
	}
	shorten(wanted, springs[0].SpringForce.Mul(p.Duration))
	for n, a := range springs {
		set(a, isSet(p.general.Joined).Select(wanted[n], a.held.Spring))
	}
}

// spread gives out the impulse of a row's spring among the rows that it acts on.
func (k link) spread(row int, impulse Float, give func(row int, part Float)) {
	if k.mix(row) == nil {
		give(row, impulse)
	}
	for i, share := range k.mix(row) {
		give(linearRows+i, impulse.Mul(share))
	}
}

// alongSpring returns the speed, or the like, that a row's spring sees, given that of each row.
func (k link) alongSpring(row int, of func(row int) Float) Float {
	mix := k.mix(row)
	if mix == nil {
		return of(row)
	}
	sum := of(linearRows).Mul(mix[0])
	for i := 1; i < len(mix); i++ {
		sum = sum.Add(of(linearRows + i).Mul(mix[i]))
	}
	return sum
}

// massOfSpring returns the effective mass that a row's spring moves.
func (k link) massOfSpring(row int) Float {
	if k.mix(row) == nil {
		return k.RowMass[row]
	}
	response := k.alongSpring(row, func(i int) Float {
		return k.alongSpring(row, func(n int) Float { return *k.Coupling.at(i, n) })
	})
	least := zero
	for i := linearRows; i < rowCount; i++ {
		least = least.Max(k.Coupling.at(i, i).Mul(lane.Const(tuning.JointPivot)))
	}
	return isSet(k.general.Joined).Select(least.Less(response).Select(invert(response), zero), k.RowMass[row])
}
