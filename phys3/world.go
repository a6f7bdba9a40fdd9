//carom:derive

package phys3

import (
	"cmp"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/tuning"
)

// MaxSubsteps is the most substeps that a world may take.
const MaxSubsteps = 256

// MaxSubstepLimit is the highest [WorldDef.SubstepLimit].
const MaxSubstepLimit = 4096

const defaultSubsteps = 4

// A WorldDef describes a world. The zero value is a world without gravity.
type WorldDef struct {
	// Gravity is in m/s², and may point anywhere.
	Gravity geom3.Vec
	// Substeps is the least number of substeps in a step; zero means 4. Bodies that touch or are jointed
	// take more by themselves while they need them, as under a heavy load.
	Substeps int
	// SubstepLimit is the most that they take, up to [MaxSubstepLimit]; zero means 1024. It bounds the cost of a step:
	// for an island with over 512 contacts and joints it falls in proportion.
	SubstepLimit int
	// NoSleep keeps every dynamic body awake.
	NoSleep bool
	// MinImpactSpeed is the approach speed, in m/s, below which [World.Impacts] leaves an impact out. Unset, it is 0.1.
	MinImpactSpeed Optional
	// Workers is the most goroutines that a step uses, the caller included; zero means 1.
	// It never changes a result.
	Workers int
}

// Validate returns an error that names a field which [NewWorld] would refuse.
func (d WorldDef) Validate() error {
	return cmp.Or(
		check.Vec("Gravity", d.Gravity, tuning.MaxSpeed),
		check.Range("Substeps", float64(d.Substeps), 0, MaxSubsteps),
		check.Range("SubstepLimit", float64(d.SubstepLimit), 0, MaxSubstepLimit),
		check.Range("MinImpactSpeed", d.MinImpactSpeed.value, 0, tuning.MaxSpeed),
		check.Range("Workers", float64(d.Workers), 0, check.Unlimited),
	)
}

func (d *WorldDef) inner() store.Settings {
	return store.Settings{Gravity: d.Gravity, Substeps: cmp.Or(d.Substeps, defaultSubsteps), SubstepLimit: d.SubstepLimit, NoSleep: d.NoSleep, MinImpactSpeed: d.MinImpactSpeed.inner()}
}

func worldDefOf(s *store.Settings) WorldDef {
	return WorldDef{Gravity: s.Gravity, Substeps: s.Substeps, SubstepLimit: s.SubstepLimit, NoSleep: s.NoSleep, MinImpactSpeed: optionalOf(s.MinImpactSpeed)}
}

// A World holds bodies and moves them through time. Make one with [NewWorld]. It needs no closing.
//
// Methods that only read, queries among them, may run from many goroutines at once.
// Step, and anything that changes the world, must run alone.
type World struct {
	sim     sim.Sim
	workers int
}

// NewWorld returns a world that holds only its [World.Ground]. It panics if def is invalid.
func NewWorld(def WorldDef) *World { return newWorld(def, simd.Best()) }

func newWorld(def WorldDef, kernels simd.Set) *World {
	must("NewWorld", def.Validate())
	w := &World{workers: def.Workers}
	w.sim.Init(def.inner(), kernels, def.Workers)
	return w
}

// Kernels names the vector instructions that worlds use on this machine: "avx512", "avx2", "neon"
// or "go". All give the same results.
func Kernels() string { return simd.Best().String() }

// Step advances the world by dt seconds. Use the same dt each time, such as 1.0/60, for the steadiest
// results; [Clock] helps with that. A dt of zero does nothing but empty the lists of events.
//
// No code of yours runs during a step. Read what happened afterwards, from [World.Touches],
// [World.Impacts], [World.Visits], [World.Splashes], [World.Moved], [World.FellAsleep], [World.Breaks] and [World.Faults].
func (w *World) Step(dt float64) {
	if dt != 0 {
		must("Step", check.Range("dt", dt, tuning.MinStep, tuning.MaxStep))
	}
	w.sim.Step(dt)
}

// Def returns the world's present settings.
func (w *World) Def() WorldDef {
	def := worldDefOf(&w.sim.Settings)
	def.Workers = w.workers
	return def
}

// SetDef changes every setting of the world at once, between steps. A change of Gravity or NoSleep wakes the bodies
// that it concerns. It panics if def is invalid.
//
//	def := w.Def()
//	def.Substeps = 8
//	w.SetDef(def)
func (w *World) SetDef(def WorldDef) {
	must("SetDef", def.Validate())
	settings := def.inner()
	w.sim.SetSettings(&settings)
	w.sim.SetWorkers(def.Workers)
	w.workers = def.Workers
}

// Gravity returns the acceleration of gravity, in m/s².
func (w *World) Gravity() geom3.Vec { return w.sim.Gravity }

// SetGravity changes gravity, and wakes the bodies that feel it.
func (w *World) SetGravity(gravity geom3.Vec) {
	must("SetGravity", check.Vec("gravity", gravity, tuning.MaxSpeed))
	w.sim.SetGravity(gravity)
}

// Ground returns a static body that every world has, for shapes that need no body of their own.
func (w *World) Ground() Body { return w.body(store.Ground) }

// Hash returns a hash of the world's state, to the last bit: its settings and all that is in it.
// Worlds that were given the same calls have the same hash, whatever the machine, the kernels or the
// number of workers, as long as they run the same release of Carom.
func (w *World) Hash() uint64 { return w.sim.Hash() }
