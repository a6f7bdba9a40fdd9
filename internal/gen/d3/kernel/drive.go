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

// A drivenRow is a row that may be free, with all that its drive has.
type drivenRow struct {
	*Drive
	row        int
	held       *Effort
	softness   *Softness
	springMass *Float
	slack      *Float // of its limits
}

// drives lists the rows that have one.
func (k link) drives() (all []drivenRow) {
	if k.general == nil {
		return []drivenRow{
			{&k.Setting.Slide, slideRow, &k.Held.Slide, &k.Slide, &k.SpringMass.Slide, &k.LimitSlack.Slide},
			{&k.Setting.Twist, twistRow, &k.Held.Twist, &k.Twist, &k.SpringMass.Twist, &k.LimitSlack.Twist},
		}
	}
	for i := range rowCount {
		all = append(all, drivenRow{&k.general.Drives[i], i, &k.general.Held[i], &k.step.Springs[i], &k.general.SpringMass[i], &k.step.LimitSlack[i]})
	}
	return all
}

// past returns how far the row is beyond its limits. It is negative between them.
func (a drivenRow) past(values Rows) Float {
	return a.Min.Sub(values[a.row]).Max(values[a.row].Sub(a.Max))
}

// tuneSprings follows startJoints, and finds the softness of the springs that have Rates. It changes no other.
func tuneSprings(j *Joint, l *Linkage, s Substep) { named(j, l).tune(s) }

func (k link) tune(s Substep) {
	for _, a := range k.drives() {
		var square Float
		*a.springMass = a.Rates.given().Select(k.massOfSpring(a.row), *a.springMass)
		*a.softness, square = a.Rates.over(s, *a.springMass, *a.softness)
		k.RatesTurn = k.RatesTurn.Max(square)
	}
}

// drive solves a row's spring, motor and limits in turn.
func (p *pass) drive(a drivenRow) {
	if p.pushes {
		p.replace(a.row, &a.held.Spring, clamp(p.pull(a, p.Values[a.row].Sub(a.Rest)), a.SpringForce.Mul(p.Duration)))
	}
	p.motor(a.row, a.Speed, a.MaxForce, &a.held.Motor)
	p.stop(a)
}

// pull returns the impulse that a row's spring would give if it had no bound.
func (p *pass) pull(a drivenRow, stretch Float) Float {
	mass := p.massOfSpring(a.row)
	stop := a.held.Spring.Sub(mass.Mul(p.alongSpring(a.row, func(row int) Float { return p.speeds[row] })))
	return a.softness.soften(stop, a.springMass.Min(mass.Mul(lane.Const(tuning.SpringMassRange))), stretch)
}

// stop solves a row's limits.
func (p *pass) stop(a drivenRow) {
	speed, mass, value := p.speeds[a.row], p.RowMass[a.row], p.Values[a.row]
	if p.pushes {
		speed = speed.Add(p.Curve[a.row])
	}
	stop := a.held.Limit.Sub(mass.Mul(speed))
	lower, upper := p.limit(stop, mass, value.Sub(a.Min), *a.slack), p.limit(stop.Neg(), mass, a.Max.Sub(value), *a.slack)
	p.replace(a.row, &a.held.Limit, lower.Sub(upper))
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
