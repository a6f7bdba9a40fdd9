//carom:derive

// Package replica keeps the bodies and joints of other worlds in line with those of one, over a link that loses, delays
// and repeats packets: see docs/multiplayer.md.
//
// A Publisher looks at its world once a step, and notes what has changed. A Subscription sends each change again and again,
// until a packet that held it has been acknowledged. A Replica applies packets, but never an older after a newer.
package replica

import (
	"slices"
	"sync"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/snapshot"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/d3/vehicle"
	"github.com/carom-physics/carom/internal/layout"
	"github.com/carom-physics/carom/internal/packet"
	"github.com/carom-physics/carom/internal/slot"
)

// Pieces go without the names of their fields, so both ends must be of one release.
var (
	bodyLayout  = sync.OnceValue(layout.NewPlan[snapshot.BodyPiece])
	jointLayout = sync.OnceValue(layout.NewPlan[snapshot.JointPiece])
)

// A Publisher finds what changes in a world. It compares, and so needs no word from whatever makes the change.
type Publisher struct {
	World    *sim.Sim
	Known    *snapshot.Library
	Exact    bool
	MaxBytes int

	looks  uint64      // so far
	head   packet.Head // as of the last
	joined uint64
	bodies []seenBody  // by slot
	joints []seenJoint // by slot

	look   bodyLook
	motion motion
	words  []int64
}

// A seen is a body or a joint as it was last seen.
type seen struct {
	id             uint64 // zero for a slot that is not in use
	defined, moved uint64 // the looks that last found its piece and its motion changed
	words          []int64
}

type seenBody struct {
	seen
	look  bodyLook
	piece []byte // made when it is first sent
	grid  grid
	pose  geom3.Pose
	inert bool // nothing but its pose can have changed since
}

// A bodyLook stands for a body's piece, and is quick to compare. What it points to never changes.
type bodyLook struct {
	settings
	shapes  []shapeLook
	ignored []slot.Handle
}

type settings struct {
	body      store.BodyDef
	character character.Def
	vehicle   *vehicle.Def
	world     store.Settings // for the ground
}

type shapeLook struct {
	handle slot.Handle
	form   collide.Shape
	def    *store.ShapeDef
	tag    uint64
}

type seenJoint struct {
	seen
	look jointLook
}

// A jointLook is the same for a joint. It leaves out what follows from the motion of its bodies.
type jointLook struct {
	def           joint.Def
	transmission  joint.Transmission
	frames        [2]geom3.Pose
	length, pawl  float64
	axes          joint.Axes
	target        geom3.Rot
	holdsRotation bool
}

// Look notes what has changed since the last look.
func (p *Publisher) Look() {
	w := p.World
	p.looks, p.head = p.looks+1, packet.Head{Step: w.Steps, WaveTime: w.Water.Time}
	p.bodies, p.joints = slot.Grow(p.bodies, int32(len(w.Bodies))-1), slot.Grow(p.joints, int32(len(w.Joints.All))-1)
	for i := range int32(len(p.bodies)) {
		if b := &p.bodies[i]; int(i) < len(w.Bodies) && w.BodySlots.Used(i) {
			p.lookAtBody(b, i)
		} else if b.id != 0 {
			*b = seenBody{}
		}
	}
	for i := range int32(len(p.joints)) {
		if j := &p.joints[i]; int(i) < len(w.Joints.All) && w.Joints.Slots.Used(i) {
			p.lookAtJoint(j, i)
		} else if j.id != 0 {
			*j = seenJoint{}
		}
	}
}

func (p *Publisher) lookAtBody(seen *seenBody, i int32) {
	w, look, id := p.World, &p.look, p.World.BodySlots.Handle(i).ID()
	look.take(w, i)
	if old := &seen.look; id != seen.id || look.settings != old.settings || !slices.Equal(look.shapes, old.shapes) || !slices.Equal(look.ignored, old.ignored) {
		old.settings, old.shapes, old.ignored = look.settings, append(old.shapes[:0], look.shapes...), append(old.ignored[:0], look.ignored...)
		seen.id, seen.defined, seen.piece, seen.inert = id, p.looks, nil, false
		seen.grid = gridOf(&w.Store, i)
		seen.grid.exact = seen.grid.exact || p.Exact
	}
	b := &w.Bodies[i]
	inert := b.InPlay && !b.Awake() && b.Character == 0 && look.vehicle == nil
	if inert && seen.inert && b.Pose == seen.pose {
		return
	}
	seen.pose, seen.inert = b.Pose, inert
	p.motion.take(w, i, seen.grid)
	c := coder{words: p.words[:0]}
	p.motion.code(&c)
	p.words = c.words
	if !slices.Equal(c.words, seen.words) {
		seen.words, seen.moved = append(seen.words[:0], c.words...), p.looks
	}
}

func (l *bodyLook) take(w *sim.Sim, i int32) {
	l.settings, l.shapes, l.ignored = settings{body: snapshot.SettingsOf(w, i)}, l.shapes[:0], l.ignored[:0]
	if c := w.Characters.Of(i); c != nil {
		l.character = c.Def
	}
	if v := w.Vehicles.Of(i); v != nil {
		l.vehicle = v.Def
	}
	if i == store.Ground {
		l.world = w.Settings
	}
	for index := range w.ShapesOf.All(i) {
		s := &w.Shapes[index]
		s.Form.Share() // so that an edit makes a copy, which compares unequal
		l.shapes = append(l.shapes, shapeLook{w.ShapeSlots.Handle(index), s.Form, s.Def, s.Tag})
	}
	for other := range w.Ignored.Partners(i) {
		l.ignored = append(l.ignored, w.BodySlots.Handle(other))
	}
}

func (p *Publisher) lookAtJoint(seen *seenJoint, i int32) {
	js := &p.World.Joints
	j, id := &js.All[i], js.Slots.Handle(i).ID()
	look := jointLook{def: j.Def, transmission: j.Transmission, frames: js.Mounts[i].Frames, length: j.Length, pawl: j.Pawl, holdsRotation: j.HoldsRotation}
	look.target, _ = js.TargetRotation(i)
	if j.Type == joint.General {
		look.axes = *js.Axes(i)
	}
	if id != seen.id || look != seen.look {
		seen.id, seen.defined, seen.look = id, p.looks, look
	}
}

// bodyPiece returns that of a body. It may have changed since the last look, so it gets another.
func (p *Publisher) bodyPiece(i int32) []byte {
	b := &p.bodies[i]
	if b.piece == nil {
		p.looks++
		p.lookAtBody(b, i)
		b.piece = bodyLayout().Append(nil, snapshot.CutBody(p.World, i, p.Known))
	}
	return b.piece
}

// jointPiece is the same for a joint. It is not kept, as it holds the joint's whole turns.
func (p *Publisher) jointPiece(i int32) []byte {
	p.looks++
	p.lookAtJoint(&p.joints[i], i)
	return jointLayout().Append(nil, snapshot.CutJoint(p.World, i))
}
