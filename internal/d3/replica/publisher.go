//carom:derive

// Package replica keeps other worlds in line with one, over a link that loses, delays and repeats packets: see docs/multiplayer.md.
//
// A Publisher looks at its world once a step, and notes what has changed. A Subscription sends each change again and again,
// until a packet that held it has been acknowledged. A Replica applies packets, but never an older after a newer.
package replica

import (
	"math"
	"slices"
	"sync"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/snapshot"
	"github.com/carom-physics/carom/internal/layout"
	"github.com/carom-physics/carom/internal/packet"
	"github.com/carom-physics/carom/internal/slot"
)

// Pieces go without the names of their fields, so both ends must be of one release.
var (
	bodyLayout    = sync.OnceValue(layout.NewPlan[snapshot.BodyPiece])
	jointLayout   = sync.OnceValue(layout.NewPlan[snapshot.JointPiece])
	fieldLayout   = sync.OnceValue(layout.NewPlan[snapshot.FieldPiece])
	systemLayout  = sync.OnceValue(layout.NewPlan[snapshot.SystemDef])
	emitterLayout = sync.OnceValue(layout.NewPlan[snapshot.EmitterPiece])
)

// A Publisher finds what changes in a world. It compares, and so needs no word from whatever makes the change.
type Publisher struct {
	World    *sim.Sim
	Known    *snapshot.Library
	Exact    bool
	MaxBytes int

	looks  uint64      // so far. A change is dated by the look that found it
	head   packet.Head // as of the last
	joined uint64

	// These are by slot. A look stands for a piece, and is quick to compare.
	seen     [packet.Classes][]seen
	bodies   []seenBody
	joints   []jointLook
	fields   []fieldLook
	systems  []particle.SystemDef
	emitters []emitterLook

	look   bodyLook
	motion motion
	words  []int64
}

// A seen is a thing of any class as it was last seen.
type seen struct {
	id             uint64 // zero for a slot that is not in use
	defined, moved uint64 // the looks that last found its piece and its motion changed
	words          []int64
}

// A jointLook leaves out what follows from the motion of the joint's bodies.
type jointLook struct {
	def           joint.Def
	transmission  joint.Transmission
	frames        [2]geom3.Pose
	length, pawl  float64
	axes          joint.Axes
	target        geom3.Rot
	holdsRotation bool
}

type fieldLook struct {
	def    field.Def
	region field.Region
}

type emitterLook struct {
	def    particle.EmitterDef
	system int32
}

func slotsOf(w *sim.Sim, class packet.Class) *slot.Table {
	return [...]*slot.Table{&w.BodySlots, &w.Joints.Slots, &w.Fields.Slots, &w.Particles.SystemSlots, &w.Particles.EmitterSlots}[class]
}

// Look notes what has changed since the last look.
func (p *Publisher) Look() {
	w := p.World
	p.looks, p.head = p.looks+1, packet.Head{Step: w.Steps, WaveTime: w.Water.Time}
	for class := range packet.Classes {
		slots := slotsOf(w, class)
		for i := range p.seen[class] {
			if s := &p.seen[class][i]; s.id != 0 && !slots.Holds(slot.FromID(s.id)) {
				*s = seen{}
				if class == packet.Body {
					p.bodies[i] = seenBody{}
				}
			}
		}
		for i := range slots.All {
			p.seen[class] = slot.Grow(p.seen[class], i)
			if s := &p.seen[class][i]; s.id == 0 {
				s.id, s.defined = slots.Handle(i).ID(), p.looks
			}
			p.lookAt(class, i)
		}
	}
}

func (p *Publisher) lookAt(class packet.Class, i int32) {
	w, s := p.World, &p.seen[class][i]
	var changed bool
	switch class {
	case packet.Body:
		changed = p.lookAtBody(s, i)
	case packet.Joint:
		changed = replace(&p.joints, i, jointLookOf(&w.Joints, i))
	case packet.Field:
		f := &w.Fields.All[i]
		changed = replace(&p.fields, i, fieldLook{f.Def, f.Formula.Region})
		p.noteMotion(s, []int64{int64(math.Float64bits(f.Cycles))})
	case packet.System:
		changed = replace(&p.systems, i, w.Particles.Systems[i].Def)
	default:
		look := emitterLook{w.Particles.Emitters[i].Def, w.Particles.Emitters[i].System}
		look.def.Burst = 0
		changed = replace(&p.emitters, i, look)
	}
	if changed {
		s.defined = p.looks
	}
}

// replace gives a slot a look, and reports whether it had another.
func replace[T comparable](looks *[]T, i int32, look T) (changed bool) {
	*looks = slot.Grow(*looks, i)
	changed, (*looks)[i] = (*looks)[i] != look, look
	return changed
}

func (p *Publisher) noteMotion(s *seen, words []int64) {
	if !slices.Equal(words, s.words) {
		s.words, s.moved = append(s.words[:0], words...), p.looks
	}
}

func jointLookOf(js *joint.Set, i int32) jointLook {
	j := &js.All[i]
	look := jointLook{def: j.Def, transmission: j.Transmission, frames: js.Mounts[i].Frames, length: j.Length, pawl: j.Pawl, holdsRotation: j.HoldsRotation}
	look.target, _ = js.TargetRotation(i)
	if j.Type == joint.General {
		look.axes = *js.Axes(i)
	}
	return look
}

// piece returns that of a thing, for a replica that has it as of some look, or zero for one that has none.
// The thing may have changed since the last look, so it gets another.
func (p *Publisher) piece(class packet.Class, i int32, since uint64) []byte {
	p.looks++
	p.lookAt(class, i)
	switch w := p.World; class {
	case packet.Body:
		return p.bodyPiece(i, since)
	case packet.Joint:
		return jointLayout().Append(nil, snapshot.CutJoint(w, i))
	case packet.Field:
		return fieldLayout().Append(nil, snapshot.CutField(w, i, p.Known))
	case packet.System:
		return systemLayout().Append(nil, snapshot.CutSystem(w, i))
	default:
		return emitterLayout().Append(nil, snapshot.CutEmitter(w, i))
	}
}
