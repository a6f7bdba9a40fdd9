//carom:derive

package phys3

import (
	"cmp"
	"errors"
	"iter"
	"time"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/broad"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/island"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
	"github.com/carom-physics/carom/internal/work"
)

// MaxSubsteps is the most substeps that a world may take.
const MaxSubsteps = 256

const (
	defaultSubsteps       = 4
	defaultMinImpactSpeed = 0.1 // m/s
)

// A WorldDef describes a world. The zero value is a world without gravity.
type WorldDef struct {
	// Gravity is in m/s², and may point anywhere.
	Gravity geom3.Vec
	// Substeps is the number of solver rounds in a step; zero means 4. More make tall stacks stiffer.
	Substeps int
	// NoSleep keeps every dynamic body awake.
	NoSleep bool
	// MinImpactSpeed is the approach speed, in m/s, below which [World.Impacts] leaves a blow out. Unset, it is 0.1.
	MinImpactSpeed Optional
	// Workers is the most goroutines that a step uses, the caller included; zero means 1.
	// It never changes a result.
	Workers int
}

// Validate returns an error that names a field which [NewWorld] would refuse.
func (d WorldDef) Validate() error {
	return cmp.Or(
		checkVec("Gravity", d.Gravity, tuning.MaxSpeed),
		checkRange("Substeps", float64(d.Substeps), 0, MaxSubsteps),
		checkRange("MinImpactSpeed", d.MinImpactSpeed.value, 0, tuning.MaxSpeed),
		checkRange("Workers", float64(d.Workers), 0, unlimited),
	)
}

// A World holds bodies and moves them through time. Make one with [NewWorld]. It needs no closing.
//
// Methods that only read, queries among them, may run from many goroutines at once.
// Step, and anything that changes the world, must run alone.
type World struct {
	def      WorldDef
	steps    int
	dt       float64 // s, of the running or last step
	sleepers int     // dynamic bodies asleep

	bodies    []body
	bodySlots slot.Table
	rests     []rest   // by body
	tracks    []track  // by body
	courses   []course // by body
	awake     []int32  // the bodies that a step moves
	shuffled  int      // bodies that have entered or left awake since it was in order
	islands   island.Set

	shapes     []shape
	shapeSlots slot.Table
	shapesOf   chain.Lists // by body
	shapeCount uint64      // ever added
	sensors    int         // sensor shapes in play
	defs       recentDefs

	pairs        []pair
	neighbours   []int32 // by shape: its pairs between dynamic bodies
	contacts     []contact
	contactSlots slot.Table
	contactsOf   chain.Lists // by shape; an item is a contact's index, doubled, plus its side
	sensed       []int32     // the contacts that have a sensor

	stirred  []int32 // bodies whose velocity was set since the last step
	arrivals []int32 // shapes placed since the last step, on bodies that are not awake

	joints  joints
	ambient ambient

	broad       broad.Phase
	solver      *solver.Solver
	refinements [tuning.MaxHalvings]*solver.Refinement // made when first needed
	loop        work.Loop[*World]
	scratch     scratch
	pass        pass
	watch       stopwatch
	events      events
}

// NewWorld returns a world that holds only its [World.Ground]. It panics if def is invalid.
func NewWorld(def WorldDef) *World { return newWorld(def, simd.Best()) }

func newWorld(def WorldDef, kernels simd.Set) *World {
	must("NewWorld", def.Validate())
	if def.Substeps == 0 {
		def.Substeps = defaultSubsteps
	}
	pool := work.NewPool(def.Workers)
	w := &World{def: def, solver: solver.New(kernels, pool)}
	w.loop = work.Loop[*World]{Pool: pool, Target: w}
	w.watch.origin = time.Now()
	w.AddBody(BodyDef{Type: Static})
	return w
}

// Kernels names the vector instructions that worlds use on this machine: "avx512", "avx2", "neon"
// or "go". All give the same results.
func Kernels() string { return simd.Best().String() }

// Def returns the world's present settings.
func (w *World) Def() WorldDef { return w.def }

// Gravity returns the acceleration of gravity, in m/s².
func (w *World) Gravity() geom3.Vec { return w.def.Gravity }

// SetGravity changes gravity, and wakes the bodies that feel it.
func (w *World) SetGravity(gravity geom3.Vec) {
	must("SetGravity", checkVec("gravity", gravity, tuning.MaxSpeed))
	if gravity == w.def.Gravity {
		return
	}
	w.def.Gravity = gravity
	for i := range w.bodies {
		if b := &w.bodies[i]; b.kind == Dynamic && b.gravityScale != 0 {
			w.wake(int32(i))
		}
	}
}

// ground is the index of the Ground. The solver's row 0 stands for every static body.
const ground = 0

var errGround = errors.New("the ground stays static, and stays in the world")

// Ground returns a static body that every world has, for shapes that need no body of their own.
func (w *World) Ground() Body { return w.bodyHandle(ground) }

// Bodies visits every body, the Ground first. The loop may add and remove bodies.
func (w *World) Bodies() iter.Seq[Body] {
	return func(yield func(Body) bool) {
		for i := range int32(len(w.bodies)) {
			if w.bodySlots.Used(i) && !yield(w.bodyHandle(i)) {
				return
			}
		}
	}
}

// Body returns the body with this ID, if it is still in the world.
func (w *World) Body(id BodyID) (Body, bool) {
	if b := (Body{w, handleOf(uint64(id))}); b.Valid() {
		return b, true
	}
	return Body{}, false
}

// Shape returns the shape with this ID, if it is still in the world.
func (w *World) Shape(id ShapeID) (Shape, bool) {
	if s := (Shape{w, handleOf(uint64(id))}); s.Valid() {
		return s, true
	}
	return Shape{}, false
}
