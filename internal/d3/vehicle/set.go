//carom:derive

package vehicle

import (
	"slices"

	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/island"
	"github.com/carom-physics/carom/internal/work"
)

// A Host is the world round the vehicles.
type Host interface {
	Wake(body int32)
	// KeptApart is called from many workers at once.
	KeptApart(a, b *store.Shape) bool
	// InRunningTier reports whether the solver's tier above 0 holds a body.
	InRunningTier(body int32) bool
}

// Deps are what a Set works with.
type Deps struct {
	Store   *store.Store
	Solver  *solver.Solver
	Islands *island.Set
	Host    Host
}

// A Set holds a world's vehicles.
type Set struct {
	All   []Vehicle `save:"rebuilt"` // in the order of their bodies
	links []link    `save:"rebuilt"` // in the order of their grounds

	deps    Deps            `save:"scratch"`
	loop    work.Loop[*Set] `save:"scratch"`
	scratch scratch         `save:"scratch"`
}

// Init readies a zero Set.
func (vs *Set) Init(deps Deps, pool *work.Pool) {
	vs.deps, vs.loop = deps, work.Loop[*Set]{Pool: pool, Target: vs}
	deps.Solver.Controller = vs
}

func (vs *Set) search(body int32) (at int, found bool) {
	for end := len(vs.All); at < end; {
		if middle := (at + end) / 2; vs.All[middle].Body < body {
			at = middle + 1
		} else {
			end = middle
		}
	}
	return at, at < len(vs.All) && vs.All[at].Body == body
}

// Of returns the vehicle whose chassis is a body, or nil.
func (vs *Set) Of(body int32) *Vehicle {
	if at, found := vs.search(body); found {
		return &vs.All[at]
	}
	return nil
}

// Add gives wheels to a body that has none. They start out rolling at its speed.
func (vs *Set) Add(body int32, def *Def) {
	v := Vehicle{Def: def, Body: body, Wheels: make([]Wheel, len(def.Wheels)), State: State{Revs: idleRevs}}
	v.tune(weightOf(vs.deps.Store, body))
	v.rollFrom(0, &vs.deps.Store.Bodies[body])
	at, _ := vs.search(body)
	vs.All = slices.Insert(vs.All, at, v)
}

// rollFrom sets the wheels from one on rolling at the speed of their chassis.
func (v *Vehicle) rollFrom(first int, chassis *store.Body) {
	speed := v.Speed(chassis)
	for i := first; i < len(v.Wheels); i++ {
		v.Wheels[i] = Wheel{Rim: speed, Speed: Planar{Along: speed}}
	}
}

// Load gives a world without vehicles those of a snapshot, in the order of their bodies.
func (vs *Set) Load(all []Vehicle) {
	st := vs.deps.Store
	vs.All = all
	for i := range all {
		v := &all[i]
		v.tune(weightOf(st, v.Body))
		for k := range v.Wheels {
			if g := &v.Wheels[k].Ground; g.Found() {
				check.Require(st.ShapeSlots.Holds(g.Shape) && st.Shapes[g.Shape.Index].InPlay && st.Bodies[v.Body].InPlay && st.IsDynamic(v.Body),
					"Vehicles: a wheel cannot be on its ground")
			}
		}
	}
	vs.relink()
	for _, l := range vs.links {
		if st.IsDynamic(l.ground) && st.Bodies[l.ground].Awake() != st.Bodies[l.chassis].Awake() {
			vs.deps.Host.Wake(l.ground)
			vs.deps.Host.Wake(l.chassis)
		}
		if st.IsDynamic(l.ground) {
			vs.deps.Islands.Join(l.ground, l.chassis)
		}
	}
}

// Audit panics unless each vehicle is in the island of its dynamic ground.
func (vs *Set) Audit() {
	for _, l := range vs.links {
		check.Require(!vs.deps.Store.IsDynamic(l.ground) || vs.deps.Islands.Together(l.ground, l.chassis), "a wheel joins two islands")
	}
}

// SetDef changes all the settings of a vehicle. The wheels that it keeps go on as they were.
func (vs *Set) SetDef(v *Vehicle, def *Def) {
	vs.deps.Host.Wake(v.Body)
	if len(def.Wheels) < len(v.Wheels) {
		vs.Lift(v.Body)
	}
	kept := min(len(v.Wheels), len(def.Wheels))
	v.Def, v.Wheels = def, slices.Grow(v.Wheels[:kept], len(def.Wheels)-kept)[:len(def.Wheels)]
	v.Gear, v.Controls.Gear = min(v.Gear, def.Gears()), min(v.Controls.Gear, def.Gears())
	v.tune(weightOf(vs.deps.Store, v.Body))
	v.rollFrom(kept, &vs.deps.Store.Bodies[v.Body])
}

// SetControls wakes a vehicle if they are new.
func (vs *Set) SetControls(v *Vehicle, controls Controls) {
	if controls != v.Controls {
		v.Controls = controls
		vs.deps.Host.Wake(v.Body)
	}
}

// Remove takes the wheels off a body, if it has any.
func (vs *Set) Remove(body int32) {
	if at, found := vs.search(body); found {
		vs.Lift(body)
		vs.All = slices.Delete(vs.All, at, at+1)
	}
}

// Hash adds every vehicle to a hash.
func (vs *Set) Hash(h *digest.Hash) {
	for i := range vs.All {
		vs.All[i].hash(h)
	}
}
