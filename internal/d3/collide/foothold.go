package collide

import (
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/level"
)

// A foothold is a point of b that lies over a feature of the ground, or beside it.
type foothold struct {
	onB, normal vec
	gap         float64
	beside      float64 // m by which it misses the feature; zero if it is over it, or will be when it lands
	risk        float64 // m that it could sink in, were only the footholds chosen so far to hold
	part        level.Part
	id          uint32
}

// hold notes a foothold. Until any is chosen, the deepest has the most risk.
func (t *terrain) hold(onB, normal vec, gap, beside float64, part level.Part, id uint32) {
	t.holds = append(t.holds, foothold{})
	c := &t.holds[len(t.holds)-1]
	c.onB, c.normal, c.gap, c.beside, c.part, c.id = onB, normal, gap, beside, part, id
	c.risk = t.margin + t.slop + fmath.Max(-t.sweep.Dot(normal), 0) - gap
}

// riskiest takes the foothold that is needed most, or nil if the rest can do no harm. A fast shape has many,
// and the deepest lie together; this spreads the contacts over all that it may land on.
func (t *terrain) riskiest() (worst *foothold) {
	most := float64(t.slop * favorShare)
	for i := range t.holds {
		if c := &t.holds[i]; c.risk > most {
			worst, most = c, c.risk
		}
	}
	if worst != nil {
		worst.risk = 0
	}
	return worst
}

// shieldBy lowers the risks to how far b can tilt and slide about a foothold that holds it.
func (t *terrain) shieldBy(held *foothold) {
	for i := range t.holds {
		if c := &t.holds[i]; c.risk > 0 {
			c.risk = fmath.Min(c.risk, float64(t.tilt*c.onB.Dist(held.onB))+float64(t.reach*c.normal.Dist(held.normal))+held.gap-c.gap)
		}
	}
}

// stands reports whether a foothold is to be a contact. One that is beside its feature must not hold b off the true
// surface, as the far side of a ridge would. That of a valley is kept, so that b can slide into it.
func (t *terrain) stands(c *foothold) bool {
	if t.pulls(c) {
		return false
	}
	if c.beside == 0 {
		return true
	}
	stands := c.beside <= t.wedge(c.gap)
	for i := range t.holds {
		other := &t.holds[i]
		if offset := other.onB.Sub(c.onB); other.beside == 0 && offset.LenSq() <= 4*t.reach*t.reach {
			if c.gap+offset.Dot(c.normal) < other.gap-float64(t.slop*deeperBy) {
				return false
			}
			stands = true
		}
	}
	return stands
}

// pulls reports whether a foothold is on the wrong side of the ground. The middle of a long plank can be behind the plane of a
// slope that its end is over. The normal then leads out of the plank, whose top is its lowest point that way.
func (t *terrain) pulls(c *foothold) bool {
	return c.onB.Dot(c.normal)+t.b.coreExtent(c.normal.Neg()) > t.b.Thickness()/2 &&
		t.b.heightOf(c.onB.AddScaled(c.normal, t.slop)) > t.b.heightOf(c.onB.AddScaled(c.normal, -t.slop))
}
