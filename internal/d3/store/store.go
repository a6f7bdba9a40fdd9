//carom:derive

// Package store holds a world's bodies and shapes, with their masses and their boxes in the broad phase.
// It knows nothing of contacts or joints.
package store

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/broad"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/optional"
	"github.com/carom-physics/carom/internal/slot"
)

const (
	// Ground is the index of the static body that every world has. Row 0 of the solver stands for every static body.
	Ground = 0
	// MaxBodies keeps the offset of a solver row within 32 bits.
	MaxBodies = 1 << 25
	// BodyGrain is the number of bodies that a worker takes at a time: a few microseconds of work.
	BodyGrain = 128
)

// Settings are those of a whole world.
type Settings struct {
	Gravity        geom3.Vec
	Substeps       int
	SubstepLimit   int
	NoSleep        bool
	MinImpactSpeed optional.Float
}

// Reports reports whether an impact at this speed, in m/s, is worth an event.
func (s *Settings) Reports(speed float64) bool {
	const defaultMinImpactSpeed = 0.1
	return speed > 0 && speed >= s.MinImpactSpeed.Or(defaultMinImpactSpeed)
}

// A Store holds bodies and shapes by index. Its zero value is empty, and its first body is the Ground.
type Store struct {
	Settings `save:"rebuilt"`
	Steps    int     `save:"rebuilt"` // begun so far
	DT       float64 // s, of the running or last step

	Bodies    []Body
	BodySlots slot.Table    `save:"rebuilt"`
	Bounds    []MotionBound // by body
	Motions   []StepMotion  // by body
	Awake     []int32       // the bodies that a step moves
	Sleepers  int           // dynamic bodies asleep
	shuffled  int           // bodies that have entered or left Awake since it was in order

	Shapes        []Shape
	Parts         []PartBound // by shape, up to the last of a compound that has been awake
	ShapeSlots    slot.Table  `save:"rebuilt"`
	ShapesOf      chain.Lists `save:"rebuilt"` // by body
	ShapesAdded   uint64      `save:"rebuilt"` // ever
	shapesStepped uint64      // of those, before the last step
	Sensors       int         `save:"rebuilt"` // sensor shapes in play
	NearlyElastic bool        // a pair may have had a restitution from tuning.ElasticRestitution to just under 1
	Directed      bool        // a shape or a material has had a friction axis
	defs          recentDefs  `save:"scratch"`

	Ignored BodyPairs  `save:"rebuilt"` // those that never meet
	Pierced ShapePairs `save:"rebuilt"` // one gave way to the other, and they have not yet parted

	Broad broad.Phase
}

// BeginStep starts the count of a step of dt seconds.
func (st *Store) BeginStep(dt float64) {
	st.Steps++
	st.DT, st.shapesStepped = dt, st.ShapesAdded
	st.sortAwake()
	st.BodySlots.Age()
	st.ShapeSlots.Age()
}

// Release frees a slot that was taken after so many steps. If it has been through a step, events may name it until the next is over.
func (st *Store) Release(slots *slot.Table, i int32, born int) { slots.Release(i, born != st.Steps) }

// Row returns the solver row that stands for a body.
func (st *Store) Row(i int32) int32 {
	if st.Bodies[i].Type == Static {
		return Ground
	}
	return i
}

// IsDynamic reports whether a body is dynamic.
func (st *Store) IsDynamic(i int32) bool { return st.Bodies[i].Type == Dynamic }

// BodyOf returns the body of a shape.
func (st *Store) BodyOf(shape int32) *Body { return &st.Bodies[st.Shapes[shape].Body] }

// Hash adds the settings, bodies and shapes to a hash.
func (st *Store) Hash(h *digest.Hash) {
	h.Word(uint64(st.Steps))
	h.Ints(int32(st.Substeps), int32(st.SubstepLimit))
	h.Flags(st.NoSleep)
	space.HashVec(h, st.Gravity)
	st.Ignored.hash(h)
	for _, pair := range st.Pierced {
		h.Ints(pair[0], pair[1])
	}
	for i := range st.BodySlots.All {
		h.Word(st.BodySlots.Handle(i).ID())
		st.Bodies[i].hash(h)
	}
	for i := range st.ShapeSlots.All {
		h.Word(st.ShapeSlots.Handle(i).ID())
		st.Shapes[i].hash(h)
	}
}
