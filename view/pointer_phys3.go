//carom:derive

package view

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view/internal/wire"
)

// Pointer3D is where the mouse or a finger is in a 3D world.
type Pointer3D struct {
	// From and To are the ends of the line of sight through it, for [phys3.World.CastRay]. Point is on that
	// line, as deep as what the camera looks at. In a flat world all three are the same.
	From, To, Point geom3.Vec
	// Primary is the left button or one finger, and Secondary the right button or two fingers.
	Primary, Secondary bool
}

func pointerOn3D(ray wire.Ray, primary, secondary bool) Pointer3D {
	return Pointer3D{unpack3D(ray.From), unpack3D(ray.To), unpack3D(ray.Point), primary, secondary}
}

// Pointer3D returns the pointer and the buttons that are held. They are then the program's, and the camera is
// moved with Shift, the middle button or the keys.
func (v *Viewer) Pointer3D() Pointer3D {
	ray, controls := v.pointer()
	return pointerOn3D(ray, controls.Primary, controls.Secondary)
}

// Click3D returns the next click or tap, if there is one. Clicks are then the program's, and a body is selected
// with the right button or with Shift.
func (v *Viewer) Click3D() (Pointer3D, bool) {
	ray, ok := v.click()
	return pointerOn3D(ray, ok, false), ok
}

// grab3D is the joint by which the user drags a body.
type grab3D struct {
	world *phys3.World
	joint phys3.Joint
	of    *grip
}

// Grab3D lets the user drag dynamic bodies, on a soft spring. Call it in each frame, before the steps. It adds a
// joint to the world while a body is held, so leave it out where the world must stay in step with a copy.
func (v *Viewer) Grab3D(w *phys3.World) {
	g := &v.grab3D
	held, ray := v.grip(w)
	if held != g.of {
		if g.world == w {
			g.joint.Remove()
		}
		*g = grab3D{of: held}
		if held != nil {
			g.take(w)
		}
	}
	if g.joint.Valid() {
		g.joint.SetTarget(unpack3D(ray.From).Lerp(unpack3D(ray.To), held.depth))
		_, body := g.joint.Bodies()
		if body.Type() == phys3.Dynamic {
			body.SetAngularVelocity(steadied3D(body.AngularVelocity()))
		}
	}
}

func (g *grab3D) take(w *phys3.World) {
	body, ok := w.Body(phys3.BodyID(g.of.body))
	if !ok || body.Type() != phys3.Dynamic {
		return
	}
	strength := body.Mass() * max(gripGravities*w.Gravity().Len(), gripReaches*g.of.reach)
	g.world = w
	g.joint = w.AddTarget(body, body.Pose().Apply(unpack3D(g.of.anchor)), phys3.JointDef{MaxForce: phys3.Some(strength)})
}

func (s *subject3D) grip(ray wire.Ray) *grip {
	hit, ok := s.sight(ray)
	if !ok || hit.Shape.Body().Type() != phys3.Dynamic {
		return nil
	}
	body := hit.Shape.Body()
	return &grip{world: s.world, body: uint64(body.ID()), anchor: pack3D(body.Pose().Unapply(hit.Point)), depth: hit.Fraction}
}
