package kernel

const swingU, swingV = twistRow + 1, twistRow + 2

// A SwingEffort is the impulses on the swing rows of a ball joint.
type SwingEffort struct {
	Spring, Motor Flat
	Cone          Float // inwards
}

func (e SwingEffort) scale(s Float) SwingEffort {
	return SwingEffort{e.Spring.scale(s), e.Motor.scale(s), e.Cone.Mul(s)}
}

// firm returns the impulses that are not meant to give.
func (e SwingEffort) firm() SwingEffort { return SwingEffort{noFlat, noFlat, e.Cone} }

func (e SwingEffort) addTo(rows *Rows, values Rows) {
	sum := e.Spring.add(e.Motor).sub(outwards(values).scale(e.Cone))
	rows[swingU], rows[swingV] = rows[swingU].Add(sum.U), rows[swingV].Add(sum.V)
}

// outwards returns the mix of the swing rows that widens the swing.
func outwards(values Rows) Flat {
	swing := Flat{values[swingU], values[swingV]}
	return swing.scale(invert(swing.length()))
}

// SwingSprings are those of the swing rows during one step.
type SwingSprings struct {
	U, V Softness
	Mass Flat // that each was tuned to; zero if it follows its row's
}

func swingLike(twist Softness) SwingSprings { return SwingSprings{twist, twist, noFlat} }

// tuneSwing gives the swing rows the twist's spring. It returns the square of the higher frequency, as Rates.over does.
func (l *Linkage) tuneSwing(r Rates, otherwise Softness, s Substep) Float {
	var ofU, ofV Float
	l.Swing.U, ofU = r.over(s, l.RowMass[swingU], otherwise)
	l.Swing.V, ofV = r.over(s, l.RowMass[swingV], otherwise)
	l.Swing.Mass = Flat{l.RowMass[swingU], l.RowMass[swingV]}.scale(flag(r.given()))
	return ofU.Max(ofV)
}

// pullSwing solves the springs of both swing rows. They share one bound, so that it is the same in every direction.
func (p *pass) pullSwing() {
	held, springs := &p.Held.Swing.Spring, &p.Linkage.Swing
	pull := func(row int, soft Softness, mass, held, speed Float) Float {
		return soft.soften(held.Sub(p.RowMass[row].Mul(speed)), isSet(mass).Select(mass, p.RowMass[row]), p.Values[row])
	}
	most := p.Setting.Twist.SpringForce.Mul(p.Duration)
	u := pull(swingU, springs.U, springs.Mass.U, held.U, p.speeds[swingU])
	v := pull(swingV, springs.V, springs.Mass.V, held.V, p.speeds[swingV].Add(p.Coupling.at(swingU, swingV).Mul(clamp(u, most).Sub(held.U))))
	both := []Float{u, v}
	shorten(both, most)
	p.replace(swingU, &held.U, both[0])
	p.replace(swingV, &held.V, both[1])
}

// swing gives the swing rows the twist's spring and friction, and keeps them within the cone.
func (p *pass) swing() {
	e, friction := &p.Held.Swing, p.Setting.Twist.MaxForce
	if p.pushes {
		p.pullSwing()
	}
	p.motor(swingU, zero, friction, &e.Motor.U)
	p.motor(swingV, zero, friction, &e.Motor.V)

	out := outwards(p.Values)
	mass := invert(p.coneResponse()).Mul(flag(isSet(p.RowMass[swingU].Add(p.RowMass[swingV]))))
	stop := e.Cone.Add(mass.Mul(out.dot(Flat{p.speeds[swingU], p.speeds[swingV]})))
	impulse := p.limit(stop, mass, p.Setting.Cone.Sub(p.swung()), p.LimitSlack.Cone)
	change := out.scale(e.Cone.Sub(impulse))
	p.add(swingU, change.U)
	p.add(swingV, change.V)
	e.Cone = impulse
}

func (l *Linkage) swung() Float { return Flat{l.Values[swingU], l.Values[swingV]}.length() }

// coneResponse returns how fast a unit impulse widens the swing.
func (l *Linkage) coneResponse() Float {
	out, c := outwards(l.Values), &l.Coupling
	return FlatMatrix{*c.at(swingU, swingU), *c.at(swingU, swingV), *c.at(swingV, swingV)}.apply(out).dot(out)
}

// pastCone returns how far the swing is outside the cone, or zero.
func (l *Linkage) pastCone(j *Joint) Float { return l.swung().Sub(j.Setting.Cone).Max(zero) }

// coneSlack returns how far the swing is outside the cone, less the cone's sag.
func (l *Linkage) coneSlack(j *Joint, s Substep) Float {
	return l.swung().Sub(j.Setting.Cone).Sub(s.Lock.sag(j.Held.Swing.Cone.Mul(l.coneResponse()))).Max(zero)
}
