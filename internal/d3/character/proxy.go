//carom:derive

package character

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// In a step, a character's body is its proxy: a dynamic body that cannot turn. It sets out from the character's place with
// the velocity of the last move, and so meets what the next move will meet, by mass and in the solver. Afterwards it is
// put back, and the character keeps only what dynamic bodies and joints did to it: see push.go.

// MakeProxy turns the def of a kinematic body into that of the character's proxy, and keeps the settings that this replaces.
func (c *Character) MakeProxy(def *store.BodyDef) {
	c.Proxy, c.given = true, *def
	c.given.Pose, c.given.Velocity = geom3.Pose{}, geom3.Vec{}
	*def = store.BodyDef{
		Type: store.Dynamic, Pose: def.Pose, Velocity: def.Velocity, Mass: c.mass, FixedRotation: true,
		Asleep: def.Asleep, NoSleep: def.NoSleep, Disabled: def.Disabled, Tag: def.Tag,
	}
}

// AsKinematic undoes what MakeProxy does to a def.
func (c *Character) AsKinematic(proxy store.BodyDef) store.BodyDef {
	def := c.given
	def.Pose, def.Velocity, def.Asleep, def.Disabled, def.Tag = proxy.Pose, proxy.Velocity, proxy.Asleep, proxy.Disabled, proxy.Tag
	return def
}

// ProxyOf returns the character whose proxy a body is, or nil.
func (s *Set) ProxyOf(body int32) *Character {
	if c := s.Of(body); c != nil && c.Proxy {
		return c
	}
	return nil
}

// carried returns the velocity, in m/s, that the character has from its ground, or has kept of it.
func (s *Set) carried(c *Character) geom3.Vec {
	ground := s.shapeOf(&c.Ground)
	switch {
	case ground == nil:
		return c.Drift
	case s.st.IsDynamic(ground.Body):
		return c.Drift.Add(s.conveying(ground, &c.Ground))
	}
	velocity, _ := s.SurfaceVelocity(&c.Ground)
	return velocity
}

// level returns the part of a vector that is across the character. Where up is along no axis, rounding leaves some of an
// upright one, and that would keep it awake.
func (b *build) level(v geom3.Vec) geom3.Vec {
	if level := space.Without(v, b.up); level.LenSq() > v.LenSq()*negligible*negligible {
		return level
	}
	return geom3.Vec{}
}

// alongGround returns a level velocity with the rise that keeps it on the character's ground, if it has any.
func (c *Character) alongGround(level geom3.Vec) geom3.Vec {
	if normal := c.Ground.Normal; c.up != (geom3.Vec{}) && c.walkable(normal) {
		return level.AddScaled(c.up, -level.Dot(normal)/normal.Dot(c.up))
	}
	return level
}

// Publish gives a proxy the character's whole velocity.
func (s *Set) Publish(c *Character) { s.publish(c, c.Stride) }

func (s *Set) publish(c *Character, stride geom3.Vec) {
	if b := &s.st.Bodies[c.Body]; c.Proxy && b.Awake() {
		b.Velocity = space.Capped(s.aheadOfPushers(c, s.carried(c).Add(c.alongGround(c.Knock)).Add(stride)))
	}
}

// Launch readies a character's proxy for a step, and begins its outcome.
func (s *Set) Launch(c *Character, o *Outcome) {
	b := &s.st.Bodies[c.Body]
	c.Follow(b.Pose.Position)
	stands := s.shapeOf(&c.Ground) != nil
	if !c.Moved {
		c.Stride, c.Lag = geom3.Vec{}, geom3.Vec{}
	}
	if !b.Awake() {
		c.Knock = geom3.Vec{}
		if stands {
			c.Drift = geom3.Vec{}
		}
	}
	s.Publish(c)
	*o = Outcome{start: b.Velocity, carried: s.carried(c), flies: !stands && c.Moved && c.up != geom3.Vec{}}
	s.noteTouched(c, o)
	// One that hangs in the air without being moved has no weight, or it would never rest.
	b.Force = geom3.Vec{}
	if stands || o.flies {
		b.Force = c.up.Scale(float64(c.mass * s.st.Gravity.Dot(c.up)))
	}
}

// Grip returns the friction of a character's contact with another shape, whose normal points at the character.
// Its feet hold on to dynamic ground, and to any while it stands still. They then move against it at its Stride.
func (s *Set) Grip(c *Character, other *store.Shape, normal geom3.Vec) (friction float64, grips bool) {
	if !c.isFoot(other, normal) || !s.isBraced(c) {
		return 0, false
	}
	hold := c.braking() / -s.st.Gravity.Dot(c.up)
	return fmath.Min(fmath.Max(hold, c.maxTan+c.maxTan), tuning.MaxFootFriction), true
}

// isFoot reports whether a contact is with the character's ground, and under it.
func (c *Character) isFoot(other *store.Shape, normal geom3.Vec) bool {
	return other.BodyHandle() == c.Support && normal.Dot(c.up) > tuning.FootCosine
}

// isBraced reports whether a character's feet have friction.
func (s *Set) isBraced(c *Character) bool {
	ground := s.shapeOf(&c.Ground)
	return ground != nil && s.st.Gravity.Dot(c.up) < 0 && (c.Stride == geom3.Vec{} || s.st.IsDynamic(ground.Body))
}

// Passes reports whether a character's proxy goes through a shape in this step: a one-way shape that it drops through, or
// a step that it is about to walk up, which it must not kick. Many workers may call it at once.
func (s *Set) Passes(c *Character, other *store.Shape) bool {
	if other.OneWay && c.Dropping > 0 {
		return true
	}
	ground, b := s.shapeOf(&c.Ground), &s.st.Bodies[other.Body]
	if !c.Moved || ground == nil || ground == other || other.Form.IsLevel() || other.Form.IsPlane() || s.rolls(c, other) {
		return false
	}
	for i := range c.Bumps {
		if s.shapeOf(&c.Bumps[i]) == other {
			return false // it could not get up there
		}
	}
	pose := s.st.PoseOf(other)
	top := pose.Apply(other.Form.Support(pose.Rotation.Unapply(c.up))).Sub(c.At).Dot(c.up)
	return top > c.sag() && top <= c.stepHeight+c.slack && b.Velocity.Sub(s.carried(c)).LenSq() < c.Stride.LenSq()
}

// rolls reports whether a shape is dynamic and has a round top. A character kicks such a thing, and steps on it only if that fails.
func (s *Set) rolls(c *Character, shape *store.Shape) bool {
	pose := s.st.PoseOf(shape)
	radius := shape.Form.CurveRadius(&pose, c.up)
	return s.st.IsDynamic(shape.Body) && radius <= shape.Extent && radius > shape.Size/4 // less only rounds its corners
}
