//carom:derive

package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Drive is the spring, motor and limits of a free row.
type Drive struct {
	Spring          Spring
	Rest            Float
	Speed, MaxForce Float
	Min, Max        Float
}

// An Effort is the impulses of a Drive.
type Effort struct{ Spring, Motor, Limit Float }

func (e Effort) sum() Float           { return e.Spring.Add(e.Motor).Add(e.Limit) }
func (e Effort) scale(s Float) Effort { return Effort{e.Spring.Mul(s), e.Motor.Mul(s), e.Limit.Mul(s)} }

// A Spring is given apart from mass. A frequency of zero is none.
type Spring struct {
	Frequency Float // rad/s
	Damping   Float // a ratio
}

// A Softness is a spring over one substep.
type Softness struct {
	BiasRate     Float // 1/s: speed gained over stretch
	ImpulseScale Float // the share of its impulse that it gives up
}

// turn returns the spring's frequency in rad a substep.
func (spring Spring) turn(s Substep) Float { return spring.Frequency.Min(s.Stiffest).Mul(s.Duration) }

// over steps a stiff spring implicitly, to be stable, and a slack one explicitly, to ring on undamped.
func (spring Spring) over(s Substep) Softness {
	turn := spring.turn(s)
	square := turn.Mul(turn)
	scale := one.Div(one.Add(turn.Mul(spring.Damping.Add(spring.Damping))).Add(square.Mul(square.Min(one))))
	return Softness{square.Mul(scale).Mul(s.Rate), scale}
}

// soften returns the impulse of a spring, given the impulse that would stop its row.
func (s Softness) soften(stop, mass, stretch Float) Float {
	return stop.Mul(one.Sub(s.ImpulseScale)).Sub(mass.Mul(stretch.Mul(s.BiasRate)))
}

// drive solves a row's spring, motor and limits in turn.
func (p *pass) drive(row int, d *Drive, spring Softness, springMass, slack Float, e *Effort) {
	springMass = springMass.Min(p.RowMass[row].Mul(lane.Const(tuning.SpringMassRange)))
	p.urge(row, spring, springMass, d.Rest, d.Speed, d.MaxForce, &e.Spring, &e.Motor)

	speed, mass := p.speeds[row], p.RowMass[row]
	if p.pushes {
		speed = speed.Add(p.Curve[row])
	}
	stop := e.Limit.Sub(mass.Mul(speed))
	lower, upper := p.limit(stop, mass, p.Values[row].Sub(d.Min), slack), p.limit(stop.Neg(), mass, d.Max.Sub(p.Values[row]), slack)
	p.replace(row, &e.Limit, lower.Sub(upper))
}

// urge solves a row's spring and motor.
func (p *pass) urge(row int, soft Softness, springMass, rest, speed, maxForce Float, spring, motor *Float) {
	mass := p.RowMass[row]
	if p.pushes {
		p.replace(row, spring, soft.soften(spring.Sub(mass.Mul(p.speeds[row])), springMass, p.Values[row].Sub(rest)))
	}
	p.replace(row, motor, clamp(motor.Sub(mass.Mul(p.speeds[row].Sub(speed))), maxForce.Mul(p.Duration)))
}

// limit returns the impulse that lets a gap close and no more, given the impulse that would stop it.
// An infinite gap may give NaN, which Max drops.
func (p *pass) limit(stop, mass, gap, slack Float) Float {
	impulse := stop.Sub(mass.Mul(gap.Max(zero).Mul(p.Rate)))
	if p.pushes {
		impulse = zero.Less(gap).Select(impulse, p.LockSoftness.soften(stop, mass, gap.Add(slack.Mul(p.slackLeft(p.Recovery, p.LockSoftness)))))
	}
	return impulse.Max(zero)
}

func (p *pass) replace(row int, held *Float, impulse Float) {
	p.add(row, impulse.Sub(*held))
	*held = impulse
}
