//carom:derive

package view

import (
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view/internal/wire"
)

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
	step  int // the world's, when the body was last steadied
	// made are the latest joints, which a rollback may bring back, and the bodies that they held. A rollback
	// also gives their IDs to other joints, so a handle alone proves nothing.
	made []hold3D
}

type hold3D struct {
	joint phys3.Joint
	body  phys3.Body
}

func (h hold3D) exists() bool {
	if !h.joint.Valid() || h.joint.Type() != phys3.TargetJoint {
		return false
	}
	_, body := h.joint.Bodies()
	return body == h.body
}

// Grab3D lets the user drag dynamic bodies, on a soft spring. Call it in each frame. It adds a joint to the world
// while a body is dragged, so leave it out where the world must stay in step with a copy. A click changes nothing.
func (v *Viewer) Grab3D(w *phys3.World) {
	g := &v.grab3D
	held, ray := v.grip(w)
	if g.world != w {
		*g = grab3D{}
	}
	if g.prune(held) || g.take(w, held) {
		g.joint.SetTarget(unpack3D(ray.From).Lerp(unpack3D(ray.To), held.depth))
		_, body := g.joint.Bodies()
		if step := w.Stats().Steps; step != g.step && body.Type() == phys3.Dynamic {
			g.step = step
			body.SetAngularVelocity(steadied3D(body.AngularVelocity()))
		}
	}
}

// prune removes every joint that the viewer made but that of a grip, and reports whether the grip has one.
func (g *grab3D) prune(held *grip) (holding bool) {
	for _, hold := range g.made {
		switch {
		case !hold.exists():
		case held != nil && held == g.of && hold.joint == g.joint && uint64(hold.body.ID()) == held.body:
			holding = true
		default:
			hold.joint.Remove()
		}
	}
	return holding
}

// take makes the joint for a grip, and reports whether it could.
func (g *grab3D) take(w *phys3.World, held *grip) bool {
	if held == nil {
		return false
	}
	body, ok := w.Body(phys3.BodyID(held.body))
	if !ok || body.Type() != phys3.Dynamic {
		return false
	}
	strength := body.Mass() * max(gripGravities*w.Gravity().Len(), gripReaches*held.reach)
	g.world, g.of, g.step = w, held, w.Stats().Steps
	g.joint = w.AddTarget(body, body.Pose().Apply(unpack3D(held.anchor)), phys3.JointDef{MaxForce: phys3.Some(strength)})
	g.made = append(g.made[max(len(g.made)-gripsKept+1, 0):], hold3D{g.joint, body})
	return true
}

func (s *subject3D) grip(ray wire.Ray) *grip {
	hit, ok := s.sight(ray)
	if !ok || hit.Shape.Body().Type() != phys3.Dynamic {
		return nil
	}
	body := hit.Shape.Body()
	return &grip{world: s.world, body: uint64(body.ID()), anchor: pack3D(body.Pose().Unapply(hit.Point)), depth: hit.Fraction}
}
