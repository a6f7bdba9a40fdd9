//carom:derive

package replica

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/snapshot"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/d3/vehicle"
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

// A told is the last motion that came for a body. If that rests, no other need come, and so it is applied with every packet.
type told struct {
	body          slot.Handle
	words         []int64
	due           bool
	rests, asleep bool
	left          geom3.Pose // where applying it left the body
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
	// Joints come once their bodies are in place, and sleep once joints have woken them.
	err = cmp.Or(r.each(r.putBody), r.correctAll(), r.each(r.putJoint))
	r.lull()
	if err != nil {
		return true, err
	}
	r.Step, r.World.Water.Time = p.Step, p.WaveTime
	r.applied.Add(p.Number)
	return true, nil
}

// each goes on after an error, so that one bad item holds up no others. It returns the first.
func (r *Replica) each(put func(*packet.Item) error) (first error) {
	for n := range r.packet.Items {
		item := &r.packet.Items[n]
		if err := put(item); err != nil && first == nil {
			first = fmt.Errorf("item %d: %w", item.ID, err)
		}
	}
	return first
}

var errGround = errors.New("the ground cannot be removed")

func (r *Replica) putBody(item *packet.Item) error {
	w := r.World
	i, exists := r.Bodies.Index(item.ID)
	switch {
	case item.Kind == packet.BodyGone && exists && i == store.Ground:
		return errGround
	case item.Kind == packet.BodyGone && exists:
		r.Removed = append(r.Removed, w.BodySlots.Handle(i))
		w.RemoveBody(i)
	case item.Kind == packet.JointGone:
		if joint, exists := r.Joints.Index(item.ID); exists {
			w.Joints.Remove(joint)
		}
	case item.Kind <= packet.Body:
		return r.tell(item)
	}
	return nil
}

// tell notes the motion of a body, and puts its piece if that came too.
func (r *Replica) tell(item *packet.Item) error {
	m := r.read(item.Words)
	if err := m.validate(); err != nil {
		return err
	}
	born, w := false, r.World
	if item.Kind == packet.Body {
		var piece snapshot.BodyPiece
		if err := bodyLayout().Read(item.Piece, &piece); err != nil {
			return err
		}
		i, existed := r.Bodies.Index(item.ID)
		old := w.BodySlots.Handle(i)
		if err := r.PutBody(item.ID, &piece, m.pose, m.asleep); err != nil {
			return err
		}
		born = !existed || !w.BodySlots.Holds(old)
		if born && existed {
			r.Removed = append(r.Removed, old)
		}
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

func (r *Replica) read(words []int64) *motion {
	r.motion = motion{wheels: r.motion.wheels[:0]}
	r.motion.code(&coder{words: words, reading: true})
	return &r.motion
}

func (r *Replica) putJoint(item *packet.Item) error {
	if item.Kind != packet.Joint {
		return nil
	}
	var piece snapshot.JointPiece
	if err := jointLayout().Read(item.Piece, &piece); err != nil {
		return err
	}
	return r.PutJoint(item.ID, &piece)
}

func (r *Replica) correctAll() (first error) {
	w := r.World
	for i := range int32(len(r.told)) {
		t := &r.told[i]
		if !w.BodySlots.Holds(t.body) {
			continue
		}
		if b := &w.Bodies[i]; t.due || t.rests && (b.Awake() || b.Pose != t.left) {
			first = cmp.Or(first, r.correct(i, t))
			t.due, t.left = false, b.Pose
		}
	}
	return first
}

var errMotion = errors.New("a motion does not fit its body")

// correct gives a body the motion that it was told, unless it has that already within the rounding.
func (r *Replica) correct(i int32, t *told) error {
	w, m := r.World, r.read(t.words)
	b, c, v := &w.Bodies[i], w.Characters.Of(i), w.Vehicles.Of(i)
	if m.walks != (c != nil) || b.Type == store.Static && !m.rests() || !r.fitsVehicle(m, v) {
		t.rests = false
		return errMotion
	}
	m.eachTouch(func(touch *character.Touch) {
		if shape, exists := r.Shapes.Index(touch.Shape.ID()); exists {
			touch.Shape = w.ShapeSlots.Handle(shape)
		} else {
			*touch = character.Touch{}
		}
	})
	if !m.asleep && b.Asleep() {
		w.Wake(i)
	}
	if r.agrees(i, m) {
		return nil
	}
	r.Corrected = append(r.Corrected, t.body)
	if m.pose != b.Pose {
		w.Correct(i, m.pose)
	}
	if c != nil {
		r.correctCharacter(c, m)
	}
	if v != nil {
		v.Controls, v.State = m.controls, m.drive
		for n := range v.Wheels {
			to, from := &v.Wheels[n], &m.wheels[n]
			to.Compression, to.Steering, to.Angle, to.Rim = from.Compression, from.Steering, from.Angle, from.Rim
		}
	}
	if b.Awake() || !b.InPlay {
		b.Steered, b.Velocity, b.Spin = false, b.Locks.Linear(m.velocity), b.Locks.Angular(m.spin)
	}
	return nil
}

func (r *Replica) fitsVehicle(m *motion, v *vehicle.Vehicle) bool {
	if v == nil {
		return len(m.wheels) == 0
	}
	told := vehicle.Vehicle{Def: v.Def, State: m.drive, Wheels: m.wheels}
	return len(m.wheels) == len(v.Wheels) && told.Validate() == nil && r.Rules.Controls(&m.controls, v.Def) == nil
}

// agrees reports whether a body is within a step of its grid of a motion. If that is exact, it must have the same bits.
func (r *Replica) agrees(i int32, m *motion) bool {
	r.own.take(r.World, i, m.grid)
	r.own.asleep = m.asleep
	c := coder{words: r.words[:0], compares: true}
	m.code(&c)
	told := len(c.words)
	r.own.code(&c)
	r.words = c.words
	return slices.EqualFunc(c.words[:told], c.words[told:], func(a, b int64) bool { return a == b || !m.grid.exact && a-b <= 1 && b-a <= 1 })
}

func (r *Replica) correctCharacter(c *character.Character, m *motion) {
	w, state := r.World, &m.character
	if state.Ground.Made() {
		state.Support = w.Shapes[state.Ground.Shape.Index].BodyHandle()
	}
	if !m.proxy {
		w.Dismiss(c.Body)
		c.State = *state
		return
	}
	if !c.Proxy {
		w.SetMotion(c.Body, geom3.Vec{}, space.Still()) // or it would not be adopted
	}
	w.SetCharacterState(c, state)
}

// lull puts to sleep the islands whose bodies were all told to.
func (r *Replica) lull() {
	w := r.World
	meant := func(i int32) bool {
		return int(i) < len(r.told) && r.told[i].asleep && w.BodySlots.Holds(r.told[i].body)
	}
	for i := range int32(len(r.told)) {
		if meant(i) {
			w.Lull(i, meant)
		}
	}
}
