//carom:derive

// Package water floats bodies and particles in the shapes that are volumes of water.
//
// Before the solver runs, each awake body is cut by the water's faces. What is wet gives buoyancy by its volume and
// drag by its faces. Where those are too stiff for the step, the body also gets added mass: see implicit.go.
// A fast body is gauged at several places along its way: see plunge.go.
package water

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/work"
)

// grain is the number of bodies that a worker takes at a time: a few microseconds of work.
const grain = 32

// A Host is what water needs of the world around it.
type Host interface {
	// Wake wakes a body with its island, and starts its sleep window afresh. Many workers may call it for bodies that are awake.
	Wake(body int32)
	// Constrained reports whether a body has any contact or joint. Many workers may call it at once.
	Constrained(body int32) bool
	// Load returns the sum of the forces of a body's contacts and joints in the last step, in N. Many workers may call it at once.
	Load(body int32) float64
	// Collides reports whether two shapes stop each other.
	Collides(a, b int32) bool
}

// Deps are the parts of the engine that a Set works with.
type Deps struct {
	Store  *store.Store
	Fields *field.Set
	Host   Host
}

// A Set holds a world's water, and knows what is in it.
type Set struct {
	deps Deps            `save:"scratch"`
	loop work.Loop[*Set] `save:"scratch"`
	step stepState       `save:"scratch"`

	pools []pool  `save:"rebuilt"` // in the order of their shapes' indices
	swell float64 `save:"rebuilt"` // m: no wave of theirs has risen higher

	covers  []cover `save:"rebuilt"` // by shape
	covered []bool  `save:"rebuilt"` // by body: its shapes' covers are up to date

	Time     float64       `save:"rebuilt"` // s for which the world has had water: the clock of its waves
	In       []slot.Handle `save:"rebuilt"` // by body: the shape of the water that it is in, or zero
	Splashes event.Log[Splash]
}

// stepState is what the workers of a step share.
type stepState struct {
	first   int      // the place in Store.Awake of the running loop's first body
	travel  float64  // m: no pool moves farther in the step
	effects []effect // by place in Store.Awake
	gauges  []gauge  // by range of the loop
	crossed work.Results[Splash]
	near    []int32

	fast    work.Results[int32] // bodies
	plunges []plunge
}

// Init connects an empty set to the rest of its world.
func (ws *Set) Init(deps Deps, workers *work.Pool) {
	ws.deps, ws.loop = deps, work.Loop[*Set]{Pool: workers, Target: ws}
}

// Active reports whether there is any water, or was in the last step.
func (ws *Set) Active() bool { return len(ws.pools)+len(ws.In) > 0 }

// place returns where the pool of a shape is or would be in the list.
func (ws *Set) place(shape int32) (at int, found bool) {
	for end := len(ws.pools); at < end; {
		if middle := (at + end) / 2; ws.pools[middle].shape < shape {
			at = middle + 1
		} else {
			end = middle
		}
	}
	return at, at < len(ws.pools) && ws.pools[at].shape == shape
}

// Enter follows a shape's being put in play or in a new place. If it is water, it wakes what it reaches.
func (ws *Set) Enter(shape int32) {
	st := ws.deps.Store
	if st.Shapes[shape].Def.Water == nil {
		return
	}
	at, _ := ws.place(shape)
	ws.pools = slices.Insert(ws.pools, at, pool{shape: shape})
	p := &ws.pools[at]
	p.measure(st)
	ws.swell = max(ws.swell, p.swell)
	ws.wakeReached(p, 0)
}

// Leave undoes Enter.
func (ws *Set) Leave(shape int32) {
	if at, found := ws.place(shape); found {
		ws.wakeListed(shape)
		ws.wakeReached(&ws.pools[at], 0)
		ws.pools = slices.Delete(ws.pools, at, at+1)
	}
}

// Remeasure follows a change of gravity, which says where the surface is and how fast waves run.
func (ws *Set) Remeasure() {
	for i := range ws.pools {
		ws.pools[i].measure(ws.deps.Store)
	}
}

// BeginStep wakes what moving water reaches.
func (ws *Set) BeginStep(dt float64) {
	st := ws.deps.Store
	ws.step.travel = 0
	for i := range ws.pools {
		p := &ws.pools[i]
		if b := st.BodyOf(p.shape); b.Awake() && !b.Still() {
			st.Measure(st.Shapes[p.shape].Body)
			travel := float64((b.Velocity.Len() + float64(space.Len(b.Spin)*b.Reach)) * dt)
			ws.step.travel = max(ws.step.travel, travel)
			ws.wakeReached(p, travel)
		}
	}
}

// Follow takes the water to the end of the step, once the bodies are there.
func (ws *Set) Follow() {
	st := ws.deps.Store
	ws.endPlunges()
	if len(ws.pools) == 0 {
		ws.In = ws.In[:0] // all that was in any has been woken, and has left
		return
	}
	ws.Time += st.DT
	for i := range ws.pools {
		if p := &ws.pools[i]; st.BodyOf(p.shape).MovedIn == st.Steps {
			p.measure(st)
		}
	}
}

// fewPools are quicker to try one by one than to search for. The result is the same.
const fewPools = 8

// near returns the places of the pools that may reach a ball, first those that win where they overlap. It reuses buffer.
func (ws *Set) near(center geom3.Vec, radius float64, buffer []int32) []int32 {
	found := buffer[:0]
	if len(ws.pools) <= fewPools {
		for i := range ws.pools {
			if ws.pools[i].reaches(center, radius) {
				found = append(found, int32(i))
			}
		}
	} else {
		shapes := ws.deps.Store.Broad.Within(geom3.Bounds{Min: center, Max: center}.Grow(radius+ws.swell), buffer)
		found = shapes[:0]
		for _, shape := range shapes {
			if at, isPool := ws.place(shape); isPool && ws.pools[at].reaches(center, radius) {
				found = append(found, int32(at))
			}
		}
	}
	if len(found) > 1 {
		slices.SortFunc(found, ws.precedence)
	}
	return found
}

// precedence puts the denser water first, as it sinks through the other, and then the smaller, such as a current in a sea.
func (ws *Set) precedence(i, k int32) int {
	a, b := &ws.pools[i], &ws.pools[k]
	return cmp.Or(cmp.Compare(b.density, a.density), cmp.Compare(a.extent, b.extent), cmp.Compare(i, k))
}

// gravityAt returns the acceleration that water feels at a point. Where the world has no gravity, the fields that
// act on all things alike stand in for it, so that a planet can have a sea.
func (ws *Set) gravityAt(point geom3.Vec) geom3.Vec {
	if gravity := ws.deps.Store.Gravity; gravity != (geom3.Vec{}) {
		return gravity
	}
	return ws.deps.Fields.GravityAt(point)
}

// Hash adds the clock and what is wet to a hash. The water itself is in its shapes' defs.
func (ws *Set) Hash(h *digest.Hash) {
	if ws.Time != 0 {
		h.Floats(ws.Time)
	}
	for body, water := range ws.In {
		if water != (slot.Handle{}) {
			h.Ints(int32(body), water.Index)
		}
	}
}
