//carom:derive

package impact

// giveWay applies the collision's MaxImpulse if that is too little to stop the approach, and notes so in the result.
// Otherwise it returns the restitution that the rest of that impulse allows.
func (c *Collision) giveWay(before Motion, result *Result) (restitution float64) {
	k, most := &c.contact, c.MaxImpulse.Value
	var stop load
	k.press(before, &stop)
	if k.work(before, stop.impulse()) > 0 {
		k.frictionless(before, &stop)
		k.friction, k.keel = c.Friction, c.Keel
	}
	needed := stop.normal.Linear.Dot(c.Normal)
	if !(needed > most) {
		if needed*(1+c.Restitution) > most {
			return most/needed - 1
		}
		return c.Restitution
	}
	// A share of an impulse that takes energy away takes some too.
	impulse, free := stop.impulse().scale(most/needed), c.isFree()
	c.apply(impulse, false)
	if free {
		c.A.Path, c.B.Path = c.A.Velocity, c.B.Velocity
	} else {
		c.apply(impulse, true)
	}
	result.Point, result.Impulse, result.GaveWay = c.B.Center.Add(k.centerOfPressure(&stop.impulses)), most, true
	return 0
}
