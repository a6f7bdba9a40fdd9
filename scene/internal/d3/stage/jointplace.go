//carom:derive

package stage

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// A placement reads where a joint is: from its anchors and axes, unless its frames are given instead.
type placement struct {
	*doc.Object
	framed bool
}

func readPlacement(o *doc.Object, place func(*placement) joiner) joiner {
	list := o.Get("frames")
	join := place(&placement{o, list.Given()})
	if !list.Given() {
		return join
	}
	var frames [2]geom3.Pose
	if list.Len() != len(frames) {
		list.Want("a list of 2 frames")
	}
	for i, item := range list.Items() {
		frame := item.Object()
		frames[i] = geom3.Pose{Position: readPoint(frame.Get("position")), Rotation: readRot(frame.Get("rotation"))}
		frame.End()
	}
	return func(w *phys3.World, a, b phys3.Body, def phys3.JointDef) phys3.Joint {
		added := join(w, a, b, def)
		added.SetFrames(frames[0], frames[1])
		if added.Type() == phys3.DistanceJoint {
			added.SetLength(min(frames[0].Position.Dist(frames[1].Position), maxLength))
		}
		return added
	}
}

// need is Need for a key that frames take the place of.
func (o *placement) need(key string) doc.Value {
	if o.framed {
		return insteadOf(o.Object, "frames", key)
	}
	return o.Need(key)
}

func (o *placement) anchor(key string) geom3.Vec { return readPoint(o.need(key)) }

// axis reads a direction, and returns fallback if none is given.
func (o *placement) axis(key string, fallback geom3.Vec) geom3.Vec {
	v := insteadOf(o.Object, "frames", key)
	if !v.Given() {
		return fallback
	}
	axis := readVec(v)
	if axis == (geom3.Vec{}) {
		v.Failf("must not be zero")
	}
	return axis
}

func placeSlider(o *placement) joiner {
	o.need("axis")
	anchor, axis := o.anchor("anchor"), o.axis("axis", geom3.Vec{Y: 1})
	return func(w *phys3.World, a, b phys3.Body, def phys3.JointDef) phys3.Joint {
		return w.AddSlider(a, b, anchor, axis, def)
	}
}

func placeDistance(o *placement) joiner {
	anchorA, anchorB := o.anchor("anchorA"), o.anchor("anchorB")
	return func(w *phys3.World, a, b phys3.Body, def phys3.JointDef) phys3.Joint {
		return w.AddDistance(a, b, anchorA, anchorB, def)
	}
}

func placeWeld(o *placement) joiner {
	anchor := o.anchor("anchor")
	return func(w *phys3.World, a, b phys3.Body, def phys3.JointDef) phys3.Joint {
		return w.AddWeld(a, b, anchor, def)
	}
}

func placeTarget(o *placement) joiner {
	anchor := o.anchor("anchor")
	return func(w *phys3.World, _, b phys3.Body, def phys3.JointDef) phys3.Joint {
		return w.AddTarget(b, anchor, def)
	}
}
