//carom:derive

package character

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// This file deals with touches that last. A proxy sets out afresh in each step, so each would otherwise look like a new collision.

// A shapeSet holds the first few shapes that it is given.
type shapeSet struct {
	shapes [tuning.MaxLeanings]int32
	count  int
}

func (s *shapeSet) add(shape int32)      { s.count += copy(s.shapes[s.count:], []int32{shape}) }
func (s *shapeSet) has(shape int32) bool { return slices.Contains(s.shapes[:s.count], shape) }

// aheadOfPushers returns a velocity, in m/s, with what the character needs besides to stay ahead of the kinematic shapes that push it.
func (s *Set) aheadOfPushers(c *Character, velocity geom3.Vec) geom3.Vec {
	const leastSideways = 0.5 // the squared sine of a push from above, below which the ground bears it
	if s.shapeOf(&c.Crush) != nil {
		return velocity
	}
	s.near = s.host.Touched(c.Body, s.near[:0])
	for _, i := range s.near {
		shape := &s.st.Shapes[i]
		b := &s.st.Bodies[shape.Body]
		if b.Type != store.Kinematic || b.Still() || shape.BodyHandle() == c.Support {
			continue
		}
		m := s.walker(c, 0)
		pose := s.st.PoseOf(shape)
		shape.VisitParts(&pose, m.bounds(c.At).Grow(c.sag()), func(p collide.Part) bool {
			apart := m.distance(&p, c.At)
			way := apart.Normal
			if c.Ground.Made() {
				way = c.level(way)
			}
			closing := b.VelocityAt(p.Pose.Position.Add(apart.OnA)).Sub(velocity).Dot(apart.Normal)
			if closing > 0 && apart.Distance < c.sag() && way.LenSq() > leastSideways && m.holds(shape, pose, &apart) {
				velocity = velocity.AddScaled(way, closing/way.LenSq())
			}
			return true
		})
	}
	return velocity
}

// noteTouched keeps the shapes that a character touches as a step begins.
func (s *Set) noteTouched(c *Character, o *Outcome) {
	s.near = s.host.Touched(c.Body, s.near[:0])
	for _, shape := range s.near {
		o.touched.add(shape)
	}
}

// Rattles notes an impact with a kinematic shape, and reports whether the step has had one already.
// A proxy that is caught between such a shape and a wall bounces from one to the other.
func (o *Outcome) Rattles(shape int32) bool {
	again := o.met.has(shape)
	if !again {
		o.met.add(shape)
	}
	return again
}

// Leaning returns the speed of approach to a shape, in m/s, that comes only of a character's pushing on or holding its ground
// for a step. It is zero unless they already touched, and unlimited if a press goes through it.
func (s *Set) Leaning(c *Character, o *Outcome, shape int32) float64 {
	other, speed := &s.st.Shapes[shape], float64(c.braking()*s.st.DT)
	switch {
	case !o.touched.has(shape):
		return 0
	case s.st.IsDynamic(other.Body):
		return speed
	case s.shapeOf(&c.Crush) == other:
		return store.Farthest
	}
	return speed + c.Stride.Len() // only a move takes that away
}
