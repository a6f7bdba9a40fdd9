//carom:derive

package impact

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/optional"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Collision is two bodies at their time of impact, touching at one or more points that share a normal. Its impulses
// and relative motions are B's, about B's centre.
type Collision struct {
	A, B        *Sweep    // both advanced to the time of impact
	Normal      geom3.Vec // from A to B
	Conveyor    geom3.Vec // m/s of B's surface against A's
	Keel        geom3.Vec // a direction in the contact plane, whose length is the extra friction along it
	Friction    float64
	Restitution float64
	Kick        float64        // m/s that a bounce adds, unless Restitution is zero
	MaxImpulse  optional.Float // N·s along the normal
	Veers       bool           // the normal turns with A
	Size        float64        // m: the length that tolerances are scaled by

	contact contact
}

// A Result describes a resolved collision.
type Result struct {
	Point   geom3.Vec
	Speed   float64 // m/s of approach
	Impulse float64 // N·s along the normal
	Bounced bool
	GaveWay bool // MaxImpulse did not stop the approach
}

// Reset forgets the points.
func (c *Collision) Reset() { c.contact.count = 0 }

// AddPoint adds a contact point, given from B's centre, and its gap. Points beyond maxPoints are dropped.
func (c *Collision) AddPoint(arm geom3.Vec, gap float64) {
	if k := &c.contact; k.count < maxPoints {
		k.points[k.count].arm, k.points[k.count].gap = arm, gap
		k.count++
	}
}

// Pressing returns the acceleration, in m/s², that presses two bodies together along a normal from a to b.
func Pressing(a, b *Sweep, normal geom3.Vec) float64 {
	return max(max(a.Weight.Dot(normal), a.Drive.Dot(normal))-min(b.Weight.Dot(normal), b.Drive.Dot(normal)), 0)
}

// LeastRebound returns the speed, in m/s, below which a pair rests: a slower rebound would be over within two steps of dt.
func LeastRebound(pressing, size, dt float64) float64 {
	return max(float64(pressing*dt), float64(size*tuning.LeastReboundPerSize))
}

// Resolve applies the impact's impulse and gives both bodies new sweeps, in a step that ends at end.
func (c *Collision) Resolve(end float64) (result Result) {
	k := &c.contact
	k.prepare(c.A, c.B, c.Normal)
	k.friction, k.keel, k.conveyor = c.Friction, c.Keel, k.alongSurface(c.Conveyor)
	before := k.relative(c.A.Velocity, c.B.Velocity)
	for i := range k.points[:k.count] {
		result.Speed = max(result.Speed, -k.points[i].jacobian.dot(before))
	}
	restitution := c.Restitution
	if c.MaxImpulse.Set {
		restitution = c.giveWay(before, &result)
		if result.GaveWay {
			return result
		}
	}
	kick := c.kickAt(result.Speed)
	result.Bounced = float64(restitution*result.Speed)+kick > LeastRebound(Pressing(c.A, c.B, c.Normal), c.Size, end)
	if !result.Bounced && c.A.Acceleration.Dot(c.Normal) > c.B.Acceleration.Dot(c.Normal) {
		// They stay together, so this one impulse also bears the weight of the rest of the step.
		c.A.straighten(end)
		c.B.straighten(end)
		before = k.relative(c.A.Velocity, c.B.Velocity)
	}

	var load load
	k.press(before, &load)
	if result.Bounced {
		k.rebound(before, &load, restitution)
		if kick > 0 {
			k.kick(before, &load, kick)
		}
	}
	if k.work(before, load.impulse()) > 0 && !result.Bounced {
		k.frictionless(before, &load)
	}
	free := c.isFree()
	c.apply(load.impulse(), false)
	if free && !k.penetratesDeeply(c.Size) && (result.Bounced || c.veer() == 0) {
		c.A.Path, c.B.Path = c.A.Velocity, c.B.Velocity
	} else {
		c.steerPaths(&load, result.Bounced, end-c.B.Start)
	}

	result.Point, result.Impulse = c.B.Center.Add(k.centerOfPressure(&load.impulses)), load.normal.Linear.Dot(c.Normal)
	return result
}

// isFree reports whether no contact or joint steers either body, so that their paths are their true velocities.
func (c *Collision) isFree() bool {
	return c.A.IsFree() && c.B.IsFree() && c.contact.articulation == nil
}

// steerPaths changes the path velocities so that the points separate as fast as the true velocities say, or at least
// stop closing. Deep penetration is removed over the time that is left.
func (c *Collision) steerPaths(load *load, bounced bool, left float64) {
	k := &c.contact
	var parting, impulses [maxPoints]float64
	after, lenient, veer := k.relative(c.A.Velocity, c.B.Velocity), float64(c.Size*tuning.LenientPerSize), c.veer()
	for i := range k.count {
		if bounced {
			parting[i] = k.points[i].jacobian.dot(after)
		}
		if veer > 0 && left > 0 {
			// A surface that curves towards B would hit it again at once, so B cuts across the curve in short hops.
			rise := max(-k.points[i].gap, 0)
			hop := math.Sqrt(2 * veer * (rise + float64(c.Size*(tuning.SparePerSlop*tuning.SlopPerSize))))
			parting[i] = max(parting[i], min(hop, float64(float64(veer*left)/2)+rise/left))
		}
		if excess := -k.points[i].gap - lenient; excess > 0 && left > 0 {
			parting[i] = max(parting[i], min(2*excess, lenient)/left)
		}
	}
	withFriction := k.relative(c.A.Path, c.B.Path).add(k.effect(load.tangent))
	c.apply(load.tangent.add(k.separate(withFriction, &parting, &impulses)), true)
}

// apply applies an impulse to the velocities, or to the paths.
func (c *Collision) apply(impulse Motion, paths bool) {
	if k := &c.contact; k.articulation != nil {
		k.articulation.apply(k, impulse, paths)
	} else {
		k.apply(c.A.motion(paths), c.B.motion(paths), impulse)
	}
}

// veer returns the centrifugal and Coriolis acceleration at which a turning A closes on a B that moves straight.
func (c *Collision) veer() float64 {
	if !c.Veers {
		return 0
	}
	spin, moving := c.A.Path.Angular, c.B.Path.Linear.Sub(c.A.Path.Linear)
	moving = moving.AddScaled(c.Normal, -moving.Sub(space.Swing(spin, c.contact.offset)).Dot(c.Normal)) // as it is after the impact
	return max(space.Swing(spin, moving.Scale(2).Sub(space.Swing(spin, c.contact.offset))).Dot(c.Normal), 0)
}

func (k *contact) penetratesDeeply(size float64) bool {
	for i := range k.count {
		if k.points[i].gap < -size*tuning.LenientPerSize {
			return true
		}
	}
	return false
}
