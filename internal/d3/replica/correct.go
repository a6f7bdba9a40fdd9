//carom:derive

package replica

import (
	"cmp"
	"errors"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/d3/vehicle"
	"github.com/carom-physics/carom/internal/slot"
)

// A told is the last motion that came for a body. If that rests, no other need come, and so it is applied with every packet.
type told struct {
	body          slot.Handle
	words         []int64
	due           bool
	rests, asleep bool
	left          geom3.Pose // where applying it left the body
}

func (r *Replica) read(words []int64) *motion {
	r.motion = motion{wheels: r.motion.wheels[:0]}
	r.motion.code(&coder{words: words, reading: true})
	return &r.motion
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

// agrees reports whether a body is within one rounding step of a motion. If that is exact, it must have the same bits.
func (r *Replica) agrees(i int32, m *motion) bool {
	r.own.take(r.World, i, m.precision)
	r.own.asleep = m.asleep
	c := coder{words: r.words[:0], compares: true}
	m.code(&c)
	told := len(c.words)
	r.own.code(&c)
	r.words = c.words
	return slices.EqualFunc(c.words[:told], c.words[told:], func(a, b int64) bool { return a == b || !m.precision.exact && a-b <= 1 && b-a <= 1 })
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
