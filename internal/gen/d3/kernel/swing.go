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

// A rim is the edge of a joint's cone, as seen from its swing.
type rim struct {
	out  Flat  // the mix of the swing rows that leads straight out
	past Float // rad by which the swing is outside; negative inside
}

func (k link) rim() rim {
	if k.general != nil {
		return k.ellipse()
	}
	swing := Flat{k.Values[swingU], k.Values[swingV]}
	return rim{swing.scale(invert(swing.length())), swing.length().Sub(k.Setting.Cone)}
}

// addSwing adds the SwingEffort to the impulses on the rows. A general joint has only that of the cone.
func (k link) addSwing(rows *Rows) {
	if k.general == nil {
		sum := k.Held.Swing.Spring.add(k.Held.Swing.Motor)
		rows[swingU], rows[swingV] = rows[swingU].Add(sum.U), rows[swingV].Add(sum.V)
	}
	k.addCone(rows)
}

func (k link) addCone(rows *Rows) {
	held := k.rim().out.scale(k.Held.Swing.Cone)
	rows[swingU], rows[swingV] = rows[swingU].Sub(held.U), rows[swingV].Sub(held.V)
}

// swing gives the swing rows of a named joint the twist's spring and friction, and keeps them within the cone.
func (p *pass) swing() {
	e, friction := &p.Held.Swing, p.Setting.Twist.MaxForce
	pull := func(row int, held *Float) {
		p.replace(row, held, p.Twist.soften(held.Sub(p.RowMass[row].Mul(p.speeds[row])), p.RowMass[row], p.Values[row]))
	}
	if p.pushes {
		pull(swingU, &e.Spring.U)
		pull(swingV, &e.Spring.V)
	}
	p.motor(swingU, zero, friction, &e.Motor.U)
	p.motor(swingV, zero, friction, &e.Motor.V)
	p.keepInCone()
}

func (p *pass) keepInCone() {
	held, edge := &p.Held.Swing.Cone, p.rim()
	mass := invert(p.coneResponse()).Mul(flag(isSet(p.RowMass[swingU].Add(p.RowMass[swingV]))))
	stop := held.Add(mass.Mul(edge.out.dot(Flat{p.speeds[swingU], p.speeds[swingV]})))
	impulse := p.limit(stop, mass, edge.past.Neg(), p.LimitSlack.Cone)
	change := edge.out.scale(held.Sub(impulse))
	p.add(swingU, change.U)
	p.add(swingV, change.V)
	*held = impulse
}

// coneResponse returns how fast a unit impulse widens the swing.
func (k link) coneResponse() Float {
	out, c := k.rim().out, &k.Coupling
	return FlatMatrix{*c.at(swingU, swingU), *c.at(swingU, swingV), *c.at(swingV, swingV)}.apply(out).dot(out)
}

// pastCone returns how far the swing is outside the cone, or zero.
func (k link) pastCone() Float { return k.rim().past.Max(zero) }

// coneSlack returns how far the swing is outside the cone, less the cone's sag.
func (k link) coneSlack(s Substep) Float {
	return k.rim().past.Sub(s.Lock.sag(k.Held.Swing.Cone.Mul(k.coneResponse()))).Max(zero)
}
