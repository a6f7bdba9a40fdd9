//carom:derive

// Package sim is the engine behind a world. It connects the packages that own the data, takes them through a step,
// and makes the changes that concern several of them. Its arguments are valid: the public packages check them.
package sim

import (
	"time"

	"github.com/carom-physics/carom/internal/d3/blast"
	"github.com/carom-physics/carom/internal/d3/ccd"
	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/contact"
	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/d3/vehicle"
	"github.com/carom-physics/carom/internal/d3/water"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/island"
	"github.com/carom-physics/carom/internal/layout"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/work"
)

// A Sim is all the state of one world. It must not be moved once Init has been called.
type Sim struct {
	store.Store
	Contacts   contact.Set
	Joints     joint.Set
	Characters character.Set
	Vehicles   vehicle.Set
	Fields     field.Set
	Water      water.Set
	Particles  particle.Set
	Blasts     blast.Set
	Events     event.Lists
	Solver     *solver.Solver `save:"owned"`
	Pass       ccd.Pass       `save:"scratch"`

	islands  island.Set
	rests    []rest  // by body; empty in a world without sleep
	pushed   []int32 // bodies whose motion was set since the last step
	arrivals []int32 // shapes placed since the last step, on bodies that are not awake

	Watch   Stopwatch       `save:"scratch"`
	loop    work.Loop[*Sim] `save:"scratch"`
	scratch scratch         `save:"scratch"`
	trimmer layout.Trimmer  `save:"scratch"`
}

// Init makes a zero Sim a world that holds only its ground.
func (s *Sim) Init(settings store.Settings, kernels simd.Set, workers int) {
	pool, st := work.NewPool(workers), &s.Store
	s.Settings, s.Solver, s.loop = settings, solver.New(kernels, pool), work.Loop[*Sim]{Pool: pool, Target: s}
	s.Contacts.Init(contact.Deps{Store: st, Solver: s.Solver, Islands: &s.islands, Events: &s.Events, Host: s}, pool)
	s.Joints.Init(joint.Deps{Store: st, Solver: s.Solver, Islands: &s.islands, Events: &s.Events, Host: s}, pool)
	s.Pass.Init(ccd.Deps{Store: st, Solver: s.Solver, Contacts: &s.Contacts, Joints: &s.Joints}, pool)
	s.Characters.Init(st, s)
	s.Water.Init(water.Deps{Store: st, Fields: &s.Fields, Host: s}, pool)
	s.Vehicles.Init(vehicle.Deps{Store: st, Solver: s.Solver, Islands: &s.islands, Host: s}, pool)
	s.Particles.Init(particle.Deps{Store: st, Fields: &s.Fields, Water: &s.Water, Kernels: kernels}, pool)
	s.Blasts.Init(blast.Deps{Store: st, Particles: &s.Particles, Kernels: kernels, Host: s}, pool)
	s.Watch.origin = time.Now()
	s.AddBody(&store.BodyDef{Type: store.Static, GravityScale: 1})
}

// KeptApart reports whether a joint, an ignored pair or a character keeps two shapes from colliding. Many workers may call it at once.
func (s *Sim) KeptApart(a, b *store.Shape) bool {
	return s.Joined(a, b) || len(s.Characters.All) > 0 && (s.passes(a, b) || s.passes(b, a))
}

// Refilter follows a change in what KeptApart says of a body's shapes.
func (s *Sim) Refilter(body int32) {
	s.RenewPairs(body)
	s.Contacts.EndKeptApart(body)
}

// IsLinked reports whether a dynamic body is jointed to another.
func (s *Sim) IsLinked(body int32) bool { return s.Joints.Slots.Len() > 0 && s.Joints.IsLinked(body) }

// Constrained reports whether a body has any contact, joint or wheel, or bears a wheel.
func (s *Sim) Constrained(body int32) bool {
	return s.Joints.Of.Len(body) > 0 || s.Contacts.Holds(body) || s.Vehicles.ActOn(body)
}

// Collides reports whether two shapes stop each other.
func (s *Sim) Collides(a, b int32) bool {
	_, _, collides := s.Contacts.SolidPair(a, b)
	return collides
}

// Hash returns a hash of the world's state, to the last bit.
func (s *Sim) Hash() uint64 {
	var h digest.Hash
	s.Store.Hash(&h)
	for i := range s.BodySlots.All {
		var seconds float64
		if !s.NoSleep {
			seconds = s.rests[i].seconds
		}
		h.Floats(seconds)
	}
	s.Contacts.Hash(&h)
	s.Joints.Hash(&h)
	s.Characters.Hash(&h)
	s.Vehicles.Hash(&h)
	s.Fields.Hash(&h)
	s.Water.Hash(&h)
	s.Particles.Hash(&h)
	s.Blasts.Hash(&h)
	return h.Sum()
}
