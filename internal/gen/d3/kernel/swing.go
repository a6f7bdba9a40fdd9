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

func (e SwingEffort) addTo(rows *Rows, values Rows) {
	sum := e.Spring.add(e.Motor).sub(outwards(values).scale(e.Cone))
	rows[swingU], rows[swingV] = rows[swingU].Add(sum.U), rows[swingV].Add(sum.V)
}

// outwards returns the mix of the swing rows that widens the swing.
func outwards(values Rows) Flat {
	swing := Flat{values[swingU], values[swingV]}
	return swing.scale(invert(swing.length()))
}

// swing gives the swing rows the twist's spring and friction, and keeps them within the cone.
func (p *pass) swing() {
	e, friction := &p.Held.Swing, p.Setting.Twist.MaxForce
	p.urge(swingU, p.Linkage.Twist, zero, zero, friction, &e.Spring.U, &e.Motor.U)
	p.urge(swingV, p.Linkage.Twist, zero, zero, friction, &e.Spring.V, &e.Motor.V)

	out, c := outwards(p.Values), &p.Coupling
	response := FlatMatrix{*c.at(swingU, swingU), *c.at(swingU, swingV), *c.at(swingV, swingV)}
	mass := invert(response.apply(out).dot(out)).Mul(flag(isSet(p.RowMass[swingU].Add(p.RowMass[swingV]))))
	stop := e.Cone.Add(mass.Mul(out.dot(Flat{p.speeds[swingU], p.speeds[swingV]})))
	impulse := p.limit(stop, mass, p.Setting.Cone.Sub(Flat{p.Values[swingU], p.Values[swingV]}.length()))
	change := out.scale(e.Cone.Sub(impulse))
	p.add(swingU, change.U)
	p.add(swingV, change.V)
	e.Cone = impulse
}
