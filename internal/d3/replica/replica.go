//carom:derive

package replica

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/snapshot"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/layout"
	"github.com/carom-physics/carom/internal/packet"
	"github.com/carom-physics/carom/internal/slot"
)

// A Replica applies the packets of a subscription to its world.
type Replica struct {
	snapshot.Target
	// Step is that of the last packet, and the lists say what that did to the bodies.
	Step                     int
	Born, Removed, Corrected []slot.Handle

	Session packet.Session
	applied packet.Window
	told    []told // by body

	packet      packet.Packet
	motion, own motion
	words       []int64
}

// AppendAck appends an acknowledgement of the packets so far.
func (r *Replica) AppendAck(to []byte) []byte { return r.Session.AppendAck(to, r.applied) }

// Apply applies a packet, and reports false for one that is no later than the last. One that is damaged changes nothing.
// One that a publisher could not have made may be applied in part.
func (r *Replica) Apply(data []byte) (fresh bool, err error) {
	r.Born, r.Removed, r.Corrected = r.Born[:0], r.Removed[:0], r.Corrected[:0]
	p := &r.packet
	if err := r.Session.Read(data, p); err != nil || p.Number <= r.applied.Latest {
		return false, err
	}
	if err := check.Range("the time of the waves", p.WaveTime, 0, store.Farthest); err != nil {
		return false, err
	}
	// Joints come once their bodies are in place, and sleep once joints and fields have woken them.
	err = cmp.Or(r.each(r.remove), r.each(r.putBody), r.correctAll(), r.each(r.putOther))
	r.lull()
	if err != nil {
		return true, err
	}
	r.Step, r.World.Water.Time = p.Step, p.WaveTime
	r.applied.Add(p.Number)
	return true, nil
}

// each goes on after an error, so that one bad item holds up no others. It returns the first.
func (r *Replica) each(do func(*packet.Item) error) (first error) {
	for n := range r.packet.Items {
		item := &r.packet.Items[n]
		if err := do(item); err != nil && first == nil {
			first = fmt.Errorf("item %d: %w", item.ID, err)
		}
	}
	return first
}

var errGround = errors.New("the ground cannot be removed")

func (r *Replica) remove(item *packet.Item) error {
	if item.Kind != packet.Gone {
		return nil
	}
	w := r.World
	i, exists := [...]*slot.Translation{&r.Bodies, &r.Joints, &r.Fields, &r.Systems, &r.Emitters}[item.Class].Index(item.ID)
	if !exists {
		return nil
	}
	switch item.Class {
	case packet.Body:
		if i == store.Ground {
			return errGround
		}
		r.Removed = append(r.Removed, w.BodySlots.Handle(i))
		w.RemoveBody(i)
	case packet.Joint:
		w.Joints.Remove(i)
	case packet.Field:
		w.WakeInField(i)
		w.Fields.Slots.Free(i)
	case packet.System:
		w.Particles.RemoveSystem(i)
	default:
		w.Particles.EmitterSlots.Free(i)
	}
	return nil
}

// putBody notes the motion of a body, and puts its piece if that came too.
func (r *Replica) putBody(item *packet.Item) error {
	if item.Class != packet.Body || item.Kind == packet.Gone {
		return nil
	}
	w, m := r.World, r.read(item.Words)
	if err := m.validate(); err != nil {
		return err
	}
	was, existed := r.Bodies.Index(item.ID)
	old := w.BodySlots.Handle(was)
	err := put(item, bodyLayout(), func(id uint64, piece *snapshot.BodyPiece) error { return r.PutBody(id, piece, m.pose, m.asleep) })
	if err != nil {
		return err
	}
	born := !existed || !w.BodySlots.Holds(old)
	if born && existed {
		r.Removed = append(r.Removed, old)
	}
	i, exists := r.Bodies.Index(item.ID)
	if !exists {
		return nil // the game has removed it
	}
	r.told = slot.Grow(r.told, i)
	t := &r.told[i]
	*t = told{body: w.BodySlots.Handle(i), words: append(t.words[:0], item.Words...), due: true, rests: m.rests(), asleep: m.asleep}
	if born {
		r.Born = append(r.Born, t.body)
	}
	return nil
}

// putOther is for all but bodies.
func (r *Replica) putOther(item *packet.Item) error {
	if item.Kind == packet.Gone {
		return nil
	}
	switch item.Class {
	case packet.Joint:
		return put(item, jointLayout(), r.PutJoint)
	case packet.Field:
		return cmp.Or(put(item, fieldLayout(), r.PutField), r.setCycles(item))
	case packet.System:
		return put(item, systemLayout(), r.PutSystem)
	case packet.Emitter:
		return put(item, emitterLayout(), r.PutEmitter)
	default:
		return nil
	}
}

// put reads the piece of an item, if it has one, and hands it on.
func put[T any](item *packet.Item, plan *layout.Plan[T], into func(id uint64, piece *T) error) error {
	if item.Kind != packet.Piece {
		return nil
	}
	var piece T
	if err := plan.Read(item.Piece, &piece); err != nil {
		return err
	}
	return into(item.ID, &piece)
}

// setCycles applies the motion of a field, which is how far its turbulence has got.
func (r *Replica) setCycles(item *packet.Item) error {
	c := coder{words: item.Words, reading: true}
	cycles := math.Float64frombits(uint64(c.word(0)))
	err := check.Range("Cycles", cycles, 0, check.Unlimited)
	if i, exists := r.Fields.Index(item.ID); exists && err == nil {
		source := &r.World.Fields.All[i]
		source.Cycles = cycles
		source.SetDef(&source.Def)
	}
	return err
}
