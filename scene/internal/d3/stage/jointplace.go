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
	frames string // the key of its frames
}

func readPlacement(o *doc.Object, place func(*placement) joiner) joiner {
	key, local := "frames", insteadOf(o, "frames", "localFrames").Given()
	if local {
		key = "localFrames"
	}
	list, join := o.Get(key), place(&placement{o, key})
	if !list.Given() {
		return join
	}
	var frames [2]geom3.Pose
	if list.Len() != len(frames) {
		list.Want("a list of 2 frames")
	}
	for i, item := range list.Items() {
		frames[i] = readFrame(item.Object())
	}
	return func(w *phys3.World, a, b phys3.Body, def phys3.JointDef) phys3.Joint {
		added, onA, onB := join(w, a, b, def), frames[0], frames[1]
		if local {
			added.SetLocalFrames(onA, onB)
			onA, onB = added.Frames()
		} else {
			added.SetFrames(onA, onB)
		}
		if added.Type() == phys3.DistanceJoint {
			added.SetLength(min(onA.Position.Dist(onB.Position), maxLength))
		} else if added.Type() == phys3.PulleyJoint {
			added.SetLength(min(ropeInUse(added), maxLength))
		}
		return added
	}
}

func readFrame(o *doc.Object) geom3.Pose {
	frame := geom3.Pose{Position: readPoint(o.Get("position")), Rotation: readRot(o.Get("rotation"))}
	along := readAxis(insteadOf(o, "rotation", "along"), geom3.Vec{})
	if rotation, given := readAbout(o, along); given {
		frame.Rotation = rotation
	} else if along != (geom3.Vec{}) {
		frame.Rotation = phys3.FrameAlong(frame.Position, along).Rotation
	}
	o.End()
	return frame
}

// need is Need for a key that frames take the place of.
func (o *placement) need(key string) doc.Value {
	if o.Get(o.frames).Given() {
		return insteadOf(o.Object, o.frames, key)
	}
	return o.Need(key)
}

func (o *placement) anchor(key string) geom3.Vec { return readPoint(o.need(key)) }

func (o *placement) axis(key string, fallback geom3.Vec) geom3.Vec {
	return readAxis(insteadOf(o.Object, o.frames, key), fallback)
}

// readAxis reads a direction, and returns fallback if none is given.
func readAxis(v doc.Value, fallback geom3.Vec) geom3.Vec {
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
