//carom:derive

package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Drive is the spring, motor and limits of a free row.
type Drive struct {
	Spring          Spring
	Rates           Rates // in place of Spring
	Rest            Float
	SpringForce     Float // the most that the spring gives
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

// Rates give a spring in N/m and N·s/m, or in N·m for a radian.
type Rates struct{ Stiffness, Viscosity Float }

func (r Rates) given() lane.Mask { return isSet(r.Stiffness.Add(r.Viscosity)) }

// over is Spring.over for a row of some mass. It also returns the square of the frequency, in rad a substep.
// The mass only decides how implicit the step is: a steady load stretches the spring by Hooke's law.
func (r Rates) over(s Substep, mass Float, otherwise Softness) (Softness, Float) {
	response := invert(mass).Mul(s.Duration)
	wanted := r.Stiffness.Mul(s.Duration).Mul(response).Min(lane.Const(tuning.SpringTurnRange * tuning.SpringTurnRange))
	// One pass a substep follows no stiffer spring, so the island asks for a finer tier.
	square := wanted.Min(lane.Const(tuning.JointTurn * tuning.JointTurn))
	scale := one.Div(one.Add(r.Viscosity.Mul(response)).Add(square.Mul(square.Min(one))))
	return Softness{r.given().Select(square.Mul(scale).Mul(s.Rate), otherwise.BiasRate), r.given().Select(scale, otherwise.ImpulseScale)}, wanted
}

// tuneSprings follows startJoints, and finds the softness of the springs that have Rates. It changes no other.
func tuneSprings(j *Joint, l *Linkage, s Substep) {
	slide, twist, m := &j.Setting.Slide, &j.Setting.Twist, &j.SpringMass
	m.Slide, m.Twist = slide.Rates.given().Select(l.RowMass[slideRow], m.Slide), twist.Rates.given().Select(l.RowMass[twistRow], m.Twist)
	turning := l.Twist
	var ofSlide, ofTwist Float
	l.Slide, ofSlide = slide.Rates.over(s, m.Slide, l.Slide)
	l.Twist, ofTwist = twist.Rates.over(s, m.Twist, turning)
	l.RatesTurn = l.tuneSwing(twist.Rates, turning, s).Max(ofSlide).Max(ofTwist)
}

// drive solves a row's spring, motor and limits in turn.
func (p *pass) drive(row int, d *Drive, spring Softness, springMass, slack Float, e *Effort) {
	springMass = springMass.Min(p.RowMass[row].Mul(lane.Const(tuning.SpringMassRange)))
	if p.pushes {
		pull := spring.soften(e.Spring.Sub(p.RowMass[row].Mul(p.speeds[row])), springMass, p.Values[row].Sub(d.Rest))
		p.replace(row, &e.Spring, clamp(pull, d.SpringForce.Mul(p.Duration)))
	}
	p.motor(row, d.Speed, d.MaxForce, &e.Motor)

	speed, mass := p.speeds[row], p.RowMass[row]
	if p.pushes {
		speed = speed.Add(p.Curve[row])
	}
	stop := e.Limit.Sub(mass.Mul(speed))
	lower, upper := p.limit(stop, mass, p.Values[row].Sub(d.Min), slack), p.limit(stop.Neg(), mass, d.Max.Sub(p.Values[row]), slack)
	p.replace(row, &e.Limit, lower.Sub(upper))
}

// motor solves a row's motor.
func (p *pass) motor(row int, speed, maxForce Float, held *Float) {
	p.replace(row, held, clamp(held.Sub(p.RowMass[row].Mul(p.speeds[row].Sub(speed))), maxForce.Mul(p.Duration)))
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
