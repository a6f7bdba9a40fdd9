//carom:derive

package solver

import (
	"sync/atomic"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Patch is a fresh manifold, with what the solver needs to know about its pair.
type Patch struct {
	collide.Manifold
	FromA, FromB   geom3.Vec // from each centre of mass to the manifold's origin
	Conveyor       geom3.Vec // m/s of b's surface against a's
	Keel           geom3.Vec // in the plane: the friction that it has more along this direction. See AllowKeels
	Friction       float64
	Rolling        float64 // m: resisting torque over normal force
	MinInverseMass float64 // 1/kg: the least response at which a point bears a load
	Slop           float64 // m
	Reach          float64 // m, from the middle of the smaller shape to its farthest point
	Spare          float64 // m of relative travel for which the manifold holds
	Restitution    float64 // of an impact in this step
	Weight         float64 // of its error
	Early          bool    // the points are those of a later time, at which they touch
	KeelOfB        bool    // the keel turns with b, and not with a
	Veer           float64 // the share of a's spin that the normal turns with
}

// Write gives a contact a new manifold, and hands its impulses on to the new points. It returns a bit
// for each point that bore no load in the last step. Different contacts may be written at once.
func (s *Solver) Write(id int32, p *Patch) (unloaded uint) {
	e := &s.entries[id]
	c, l := s.groups[e.group].at(e.lane)
	if c.Anchor.Frame.Normal.at(l).Dot(p.Normal) < tuning.SameContactCosine {
		e.count = 0
	}
	if e.count == 0 {
		clearLane(&c.Tangent, l)
	}
	impulses := e.inherit(c, l, p)

	anchor, gap := p.anchor()
	if p.Early {
		gap = 0
	}
	frame := c.Anchor.Frame.turnTo(l, p.Normal, e.count > 0)
	if p.Restitution > 0 {
		atomic.StoreUint32(&s.bouncy, 1)
	}
	if p.Gap > -p.Slop*(tuning.LenientPerSize/tuning.SlopPerSize) {
		c.Yields[l] = 0
	}
	c.Weight[l] = float32(p.Weight)
	c.Anchor.ArmA.set(l, p.FromA.Add(anchor))
	c.Anchor.ArmB.set(l, p.FromB.Add(anchor).AddScaled(p.Normal, gap))
	for i := range c.Points {
		point := &c.Points[i]
		point.Impulse[l] = impulses[i]
		if i >= p.Count {
			point.Lever.setTilt(l, &frame, geom3.Vec{})
			point.Gap[l] = tuning.NoGap
			continue
		}
		point.Lever.setTilt(l, &frame, p.Points[i].OnA.Sub(anchor))
		point.Gap[l], e.features[i] = float32(p.Points[i].Gap), p.Points[i].ID
		if impulses[i] == 0 {
			unloaded |= 1 << i
		}
	}
	e.count = uint8(p.Count)

	s.keels.write(id, &frame, p)
	c.Conveyor.setSlide(l, &frame, p.Conveyor)
	c.Friction[l], c.Rolling[l], c.MinInverseMass[l] = float32(p.Friction), float32(p.Rolling), float32(p.MinInverseMass)
	c.Slop[l], c.Reach[l], c.Spare[l] = float32(p.Slop), float32(p.Reach), float32(p.Spare)
	c.Veers[l], c.Restitution[l] = float32(p.Veer), float32(p.Restitution)
	c.Drift.Slip.set(l, geom3.Vec{})
	c.Drift.TurnA.set(l, space.Still())
	c.Drift.TurnB.set(l, space.Still())
	return unloaded
}

// inherit returns the new points' impulses. The load of points that are gone is shared among new ones that touch.
func (e *entry) inherit(c *contactLanes, l uint, p *Patch) (impulses [collide.MaxPoints]float32) {
	var orphaned float32
	matched := 0
	for old := range e.count {
		impulse := c.Points[old].Impulse[l]
		for i := range p.Count {
			if p.Points[i].ID == e.features[old] && matched&(1<<i) == 0 {
				impulses[i], impulse = impulse, 0
				matched |= 1 << i
				break
			}
		}
		orphaned += impulse
	}
	if orphaned == 0 {
		return impulses
	}
	var heirs [collide.MaxPoints]int
	count := 0
	for i := range p.Count {
		if matched&(1<<i) == 0 && p.Points[i].Gap < p.Slop {
			heirs[count] = i
			count++
		}
	}
	for _, i := range heirs[:count] {
		impulses[i] = orphaned / float32(count)
	}
	return impulses
}

// anchor returns where friction acts, on a, and the gap there: the mean of the points, favouring those that touch.
// The weights are flat near the deepest point, or the slightest tilt would move the anchor and set a spinning slab wobbling.
func (p *Patch) anchor() (at geom3.Vec, gap float64) {
	if p.Count == 1 {
		return p.Points[0].OnA, p.Points[0].Gap
	}
	var total float64
	for i := range p.Count {
		point := &p.Points[i]
		lift := (point.Gap - p.Gap) / p.Slop
		weight := 1 / (1 + float64(tuning.AnchorFalloff*lift*lift))
		at, gap, total = at.AddScaled(point.OnA, weight), gap+float64(point.Gap*weight), total+weight
	}
	return at.Scale(1 / total), gap / total
}
