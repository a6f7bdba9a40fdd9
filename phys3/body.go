//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/slot"
)

const (
	// maxBodies keeps the offset of a solver row within 32 bits.
	maxBodies = 1 << 25
	notAwake  = -1
)

// A body is the state behind a Body. What its contacts read comes first, and then what each step does.
type body struct {
	pose     geom3.Pose // of its origin
	center   geom3.Vec  // of mass; of a body that is not dynamic, its origin
	velocity geom3.Vec
	spin     geom3.Angular
	pull     geom3.Vec // m/s², from gravity and forces in the running step
	mass     float64

	awakeAt       int32 // its place in World.awake
	conveyors     int32 // contacts whose surfaces move
	character     int32 // its place in World.characters plus one, or zero
	kind          BodyType
	locks         space.Locks // those in force
	inPlay        bool        // not disabled, and not removed
	noSleep       bool
	stirred       bool // it is in World.stirred
	steered       bool // it is on its way to target
	faulty        bool // it left the range of numbers in the running step
	disabled      bool
	fixedRotation bool
	givenLocks    Locks

	force                         geom3.Vec // for the next step
	torque                        geom3.Angular
	gravityScale                  float64
	linearDamping, angularDamping float64
	inverseMass                   float64
	inertia                       space.Inertia
	localCenter                   geom3.Vec

	measures
	room   float64 // m that its points can move while its shapes stay inside their boxes
	leeway float64 // m that they can stray from the way that is expected of them in the running step, likewise

	from    geom3.Pose // its centre and rotation before the step in which it last moved
	movedIn int        // that step

	limb

	givenMass    float64
	distribution space.Distribution // of its shapes, before givenMass scales it
	target       geom3.Pose
	timeLeft     float64 // s until it is there
	born         int     // the number of steps taken when it was added
	tag          uint64
}

func (w *World) newBody() int32 {
	i := w.bodySlots.Add()
	w.bodies, w.rests = slot.Grow(w.bodies, i), slot.Grow(w.rests, i)
	w.bodies[i], w.rests[i] = body{awakeAt: notAwake}, rest{}
	return i
}

func (b *body) awake() bool { return b.awakeAt != notAwake }
func (b *body) still() bool { return b.velocity == geom3.Vec{} && b.spin == space.Still() }

// velocityAt returns the velocity of the point of the body that is now at this place.
func (b *body) velocityAt(point geom3.Vec) geom3.Vec {
	return b.velocity.Add(space.Swing(b.spin, point.Sub(b.center)))
}

// row returns the solver row that stands for a body.
func (w *World) row(i int32) int32 {
	if w.bodies[i].kind == Static {
		return ground
	}
	return i
}

// enterPlay lets a body that is not disabled move and be met.
func (w *World) enterPlay(i int32, asleep bool) {
	b := &w.bodies[i]
	b.inPlay = !b.disabled
	if !b.inPlay {
		return
	}
	w.solver.Clear(w.row(i))
	if b.kind == Dynamic {
		w.islands.Add(i)
		w.sleepers++
		asleep = asleep && !b.noSleep && !w.def.NoSleep
	}
	if !b.still() || b.kind == Dynamic && !asleep {
		w.wake(i)
	}
	for s := range w.shapesOf.All(i) {
		w.showShape(s)
	}
	w.eachJoint(i, (*World).engageJoint)
}

// leavePlay undoes enterPlay.
func (w *World) leavePlay(i int32) {
	b := &w.bodies[i]
	if !b.inPlay {
		return
	}
	w.eachJoint(i, (*World).disengageJoint)
	for s := range w.shapesOf.All(i) {
		w.hideShape(s)
	}
	if b.awake() {
		w.unlist(i)
	}
	if b.kind == Dynamic {
		w.islands.Remove(i)
		w.sleepers--
	}
	b.inPlay, b.force, b.torque = false, geom3.Vec{}, space.Still()
}

// Remove takes the body, its shapes and its joints out of the world, and wakes what they touched.
// It does nothing if the body is already gone.
func (h Body) Remove() {
	if !h.Valid() {
		return
	}
	if h.index == ground {
		must("Remove", errGround)
	}
	w := h.world
	w.leavePlay(h.index)
	w.eachJoint(h.index, (*World).removeJoint)
	w.removeCharacter(h.index)
	for s := range w.shapesOf.All(h.index) {
		w.releaseShape(s)
	}
	w.release(&w.bodySlots, h.index, w.bodies[h.index].born)
}

// release frees a slot. If it has been through a step, events may name it until the next one is over.
func (w *World) release(slots *slot.Table, i int32, born int) {
	if born == w.steps {
		slots.Free(i)
	} else {
		slots.Retire(i)
	}
}

// Type returns what moves the body.
func (h Body) Type() BodyType { return h.get("Type").kind }

// Enabled reports whether the body is in play.
func (h Body) Enabled() bool { return h.get("Enabled").inPlay }
