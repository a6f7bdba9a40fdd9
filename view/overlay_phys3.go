//carom:derive

package view

import (
	"cmp"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view/internal/wire"
)

// pen3D draws the lines of one page's frame.
type pen3D struct {
	lines *wire.Buffer
	// mark is the length of a normal or the like, in m: a small share of the page's view.
	mark float64
}

func (p pen3D) line(from, to geom3.Vec, ink ink) {
	if len(*p.lines) < maxLineBytes {
		p.lines.Line(pack3D(from), pack3D(to), ink.width, ink.color)
	}
}

func (p pen3D) dot(at geom3.Vec, ink ink) { p.line(at, at, ink) }

func (s *subject3D) appendLines(lines *wire.Buffer, to *page, alpha float64) {
	pen := pen3D{lines, to.camera.Reach * markShare}
	if to.overlays&wire.Joints != 0 {
		for joint := range s.world.Joints() {
			pen.joint(joint, alpha)
		}
	}
	if to.overlays&wire.Fields != 0 {
		for field := range s.world.Fields() {
			if def := field.Def(); !def.Disabled {
				pen.field(def)
			}
		}
	}
	if to.overlays&wire.Islands != 0 {
		pen.islands(s.world)
	}
	if to.overlays&(wire.Contacts|wire.Normals|wire.Bounds|wire.Velocities) == 0 {
		return
	}
	for body := range s.world.Bodies() {
		if body.Enabled() {
			pen.body(body, to.overlays)
		}
	}
}

func (p pen3D) joint(joint phys3.Joint, alpha float64) {
	a, b := joint.Bodies()
	if !a.Enabled() || !b.Enabled() {
		return
	}
	frameA, frameB := joint.Frames()
	from := a.InterpolatedPose(alpha).Apply(a.Pose().Unapply(frameA.Position))
	to := b.InterpolatedPose(alpha).Apply(b.Pose().Unapply(frameB.Position))
	switch {
	case joint.Type() == phys3.PulleyJoint:
		overA, overB := joint.Over()
		p.line(from, overA, jointInk)
		p.line(overA, overB, jointInk)
		p.line(overB, to, jointInk)
	case joint.Type() == phys3.GearJoint: // lines between the axles would hide a machine
	case joint.Type() == phys3.TargetJoint:
		p.line(from, to, targetInk)
	case joint.Type() == phys3.DistanceJoint && joint.Def().Spring.Hertz+joint.Def().Spring.Stiffness > 0:
		p.spring(from, to)
	case joint.Type() == phys3.DistanceJoint:
		p.line(from, to, jointInk)
	default:
		p.line(from, to, jointInk)
		p.arm(a, from, alpha)
		p.arm(b, to, alpha)
	}
	p.dot(from, anchorInk)
	p.dot(to, anchorInk)
}

// arm joins an anchor to the body that it is fixed on, which may be far from it.
func (p pen3D) arm(body phys3.Body, anchor geom3.Vec, alpha float64) {
	if body.Type() != phys3.Static {
		p.line(anchor, body.InterpolatedPose(alpha).Apply(body.LocalCenterOfMass()), armInk)
	}
}

func (p pen3D) spring(from, to geom3.Vec) {
	const bends = 14
	span := to.Sub(from)
	side := cmp.Or(geom3.Vec{X: -span.Y, Y: span.X}.Unit(), geom3.Vec{Y: 1}).Scale(0.4 * p.mark)
	at := from
	for i := range bends {
		next := from.Lerp(to, 0.1+0.8*(float64(i)+0.5)/bends).Add(side)
		p.line(at, next, jointInk)
		at, side = next, side.Neg()
	}
	p.line(at, to, jointInk)
}

func (p pen3D) body(body phys3.Body, overlays wire.Overlays) {
	if vehicle, ok := body.Vehicle(); ok {
		p.wheels(vehicle, overlays)
	}
	if overlays&wire.Bounds != 0 {
		for shape := range body.Shapes() {
			p.bounds(shape.Bounds(), boundsInk)
		}
	}
	if overlays&wire.Velocities != 0 && body.Velocity() != (geom3.Vec{}) {
		tip := body.CenterOfMass().AddScaled(body.Velocity(), velocitySeconds)
		p.line(body.CenterOfMass(), tip, velocityInk)
		p.dot(tip, tipInk)
	}
	if overlays&(wire.Contacts|wire.Normals) == 0 || !drawsContacts3D(body) {
		return
	}
	for contact := range body.Contacts() {
		if other := contact.Other.Body(); !drawsContacts3D(other) || other.ID() < body.ID() { // or else the other body draws it
			p.contact(contact.Point, contact.Normal, overlays, contactInk)
		}
	}
	if c, ok := body.Character(); ok {
		if crush, crushed := c.Crushed(); crushed {
			p.contact(crush.Point, crush.Normal, overlays, crushInk)
		}
	}
}

// drawsContacts3D reports whether contacts push a body. Each contact has at least one such body.
func drawsContacts3D(body phys3.Body) bool {
	_, character := body.Character()
	return character || body.Type() == phys3.Dynamic
}

func (p pen3D) contact(point, normal geom3.Vec, overlays wire.Overlays, dot ink) {
	if overlays&wire.Normals != 0 {
		p.line(point, point.AddScaled(normal, p.mark), normalInk)
	}
	if overlays&wire.Contacts != 0 {
		p.dot(point, dot)
	}
}

func (p pen3D) bounds(b geom3.Bounds, ink ink) {
	if b.Size().IsFinite() {
		boxEdges3D(b, func(from, to geom3.Vec) { p.line(from, to, ink) })
	}
}
