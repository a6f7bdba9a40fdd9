//carom:derive

// Package joint holds a world's joints, and describes each to the solver as Jacobian rows.
package joint

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/island"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/work"
)

// A Host is what joints need of the world around them.
type Host interface {
	// Wake wakes a body, with its island.
	Wake(body int32)
	// Refilter follows a change in which bodies this one collides with.
	Refilter(body int32)
}

// Deps are the parts of the engine that a Set works with.
type Deps struct {
	Store   *store.Store
	Solver  *solver.Solver
	Islands *island.Set
	Events  *event.Lists
	Host    Host
}

// A Set holds joints by index. The solver has each under the same one.
type Set struct {
	deps Deps            `save:"scratch"`
	loop work.Loop[*Set] `save:"scratch"`

	All    []Joint
	Mounts []Mount     // by joint; apart from it, as a step reads little else
	Slots  slot.Table  `save:"rebuilt"`
	Of     chain.Lists `save:"rebuilt"` // by body; an item is an end: a joint's index, doubled, plus its side
	Added  uint64      `save:"rebuilt"` // ever

	followed []int32 `save:"rebuilt"` // the gears, pulleys and joints with a ratchet, in rising order
	extras   []extra `save:"rebuilt"`

	// What the stages of one step hand to each other.
	limbs     []int32             `save:"scratch"` // the awake bodies that have joints
	blocks    []solver.JointBlock `save:"scratch"`
	restless  work.Results[int32] `save:"scratch"` // joints that keep their bodies awake
	Search    Search              `save:"scratch"`
	anchorage anchorage           `save:"scratch"`
}

// A Joint is a constraint between two bodies.
type Joint struct {
	Def           Def     `save:"rebuilt"`
	Type          Type    `save:"rebuilt"`
	Engaged       bool    `save:"rebuilt"` // both bodies are in play, and one is dynamic
	HoldsRotation bool    `save:"rebuilt"` // a target joint's target is a pose
	extra         int32   `save:"rebuilt"` // its place in the set's, plus one
	Length        float64 `save:"rebuilt"` // m, of a distance joint or a pulley
	Pawl          float64 `save:"rebuilt"` // m or rad: the tooth that a ratchet rests on
	Transmission  `save:"rebuilt"`

	Generations [2]uint32 `save:"rebuilt"` // of its bodies
	Serial      uint64    `save:"rebuilt"` // rises with each joint added to the world
	born        int       // the number of steps taken when it was added
}

// A Mount is where a joint is on its bodies.
type Mount struct {
	Bodies  [2]int32      `save:"rebuilt"`
	Frames  [2]geom3.Pose `save:"rebuilt"` // in each body's own
	Steered float64       `save:"rebuilt"` // rad, on its way to the def's Steering
	active  bool          // it steers, has a running motor or holds a pose: see placeActive
}

// Init connects an empty set to the rest of its world.
func (js *Set) Init(deps Deps, pool *work.Pool) {
	js.deps, js.loop = deps, work.Loop[*Set]{Pool: pool, Target: js}
}

// Other returns the body at the far side of one end of a joint.
func (js *Set) Other(end int32) int32 { return js.Mounts[end/2].Bodies[1-end%2] }

// BodyHandle returns the handle of the body on one side of a joint. Both may have been removed.
func (js *Set) BodyHandle(i int32, side int) slot.Handle {
	return slot.Handle{Index: js.Mounts[i].Bodies[side], Generation: js.All[i].Generations[side]}
}

// Each calls do for each of a body's joints, which may remove that one.
func (js *Set) Each(body int32, do func(js *Set, joint int32)) {
	for end := range js.Of.All(body) {
		do(js, end/2)
	}
}

// Add joins two different bodies at frames that are given in the world, and returns the joint's index.
func (js *Set) Add(t Type, bodies [2]int32, frames [2]geom3.Pose, def *Def) int32 {
	st, i := js.deps.Store, js.Slots.Add()
	js.Added++
	js.All, js.Mounts = slot.Grow(js.All, i), slot.Grow(js.Mounts, i)
	js.All[i] = Joint{Type: t, Def: *def, Length: frames[0].Position.Dist(frames[1].Position), Serial: js.Added, born: st.Steps}
	js.Mounts[i] = Mount{Bodies: bodies}
	js.deps.Solver.AddJoint(i)
	for side, body := range bodies {
		js.All[i].Generations[side] = st.BodySlots.Generation(body)
		js.Of.Append(body, 2*i+int32(side))
	}
	if t == General {
		js.needExtra(i)
	}
	js.mount(i, frames)
	js.dropPawl(i)
	js.followed = slot.Include(js.followed, i, t.Transmits() || def.Ratchet != 0)
	js.Tune(i)
	if js.All[i].stopsCollision() {
		js.refilter(i)
	}
	js.Engage(i)
	return i
}

// RemoveAll takes away every joint of a body.
func (js *Set) RemoveAll(body int32) {
	for js.Of.Len(body) > 0 {
		js.Remove(js.Of.First(body) / 2)
	}
}

// Remove takes a joint away, with its gears, and wakes its bodies.
func (js *Set) Remove(i int32) {
	js.followed = slot.Include(js.followed, i, false)
	js.eachGear(i, (*Set).Remove)
	js.Disengage(i)
	js.deps.Solver.RemoveJoint(i)
	js.dropExtra(i)
	for side, body := range js.Mounts[i].Bodies {
		js.Of.Remove(body, 2*i+int32(side))
		if js.Of.Len(body) == 0 {
			b := &js.deps.Store.Bodies[body]
			b.ArmSquared, b.Inertia = 0, b.Inertia.Guided(false)
		}
	}
	if js.All[i].stopsCollision() {
		js.refilter(i)
	}
	js.deps.Store.Release(&js.Slots, i, js.All[i].born)
}

// DynamicBody returns a body of a joint that is dynamic, if either is.
func (js *Set) DynamicBody(i int32) int32 {
	bodies := js.Mounts[i].Bodies
	if js.deps.Store.IsDynamic(bodies[1]) {
		return bodies[1]
	}
	return bodies[0]
}

// IsLimb reports whether a body is dynamic and has joints.
func (js *Set) IsLimb(body int32) bool { return js.Of.Len(body) > 0 && js.deps.Store.IsDynamic(body) }

// IsDriven reports whether a motor on a body that cannot give way could bring this one up to speed within a step.
func (js *Set) IsDriven(body int32) bool {
	st := js.deps.Store
	b := &st.Bodies[body]
	strong := func(row int, m Motor) bool {
		inertia := b.Mass
		if row >= solver.TwistRow {
			inertia *= b.Reach * b.Reach // at most
		}
		return m.MaxForce*st.DT > inertia*math.Abs(m.Speed)
	}
	for end := range js.Of.All(body) {
		if js.runs(end/2, strong) && !st.IsDynamic(js.Other(end)) {
			return true
		}
	}
	return false
}

// IsLinked reports whether a dynamic body is jointed to another.
func (js *Set) IsLinked(body int32) bool {
	if !js.deps.Store.IsDynamic(body) {
		return false
	}
	for end := js.Of.First(body); end != chain.End; end = js.Of.Next(end) {
		if js.deps.Store.IsDynamic(js.Other(end)) {
			return true
		}
	}
	return false
}

// Hash adds every joint to a hash.
func (js *Set) Hash(h *digest.Hash) {
	for i := range js.Slots.All {
		j, m := &js.All[i], &js.Mounts[i]
		h.Word(js.Slots.Handle(i).ID())
		h.Word(j.Def.Tag)
		h.Ints(int32(j.Type), m.Bodies[0], m.Bodies[1])
		h.Flags(j.Def.Collide)
		h.Floats(j.Def.Steering, m.Steered, j.Def.Ratchet, j.Pawl)
		if j.Type.Transmits() {
			h.Floats(j.Length)
			j.hash(h)
		}
		space.HashPose(h, m.Frames[0])
		space.HashPose(h, m.Frames[1])
		js.deps.Solver.HashJoint(h, i)
	}
}
