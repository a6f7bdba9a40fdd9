//carom:derive

package contact

import (
	"github.com/carom-physics/carom/internal/cache"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
)

// pairGrain is the number of pairs that a worker takes at a time: a few microseconds of work.
const pairGrain = 128

// A Pair is two shapes whose boxes overlap, and which are not in contact. At least one is awake.
// Shape B is on a dynamic body, and is the smaller if both are; or else one is a sensor. If A is a level, see level.go.
type Pair struct {
	A, B           int32
	boundA, boundB int32 // the motion bounds that stand for them: see boundOf
	gap            gapBound
	cache          collide.Cache
	margin         float32 // m of gap below which it is updated again; with a level, of drift above which
	watched        bool    // it may well collide in this step, and if so in the impact pass
	sensor, level  bool
	mutual         bool // both bodies are dynamic
}

func (cs *Set) newPair(a, b int32) Pair {
	var p Pair
	cs.setPair(&p, a, b)
	return p
}

func (cs *Set) setPair(p *Pair, a, b int32) {
	bodyA := cs.st.Shapes[a].Body
	p.A, p.B, p.boundA, p.boundB = a, b, cs.boundOf(a), cs.boundOf(b)
	p.gap, p.level, p.mutual = unknown, cs.st.Shapes[a].Form.IsLevel(), cs.st.IsDynamic(bodyA)
}

// boundOf returns the motion bound that stands for a shape in a pair: its body, or the complement of its own index
// if it is a part. Pairs are found afresh when a body wakes or falls asleep, so all that keep still can share the ground's.
func (cs *Set) boundOf(shape int32) int32 {
	s := &cs.st.Shapes[shape]
	switch b := &cs.st.Bodies[s.Body]; {
	case !b.Awake():
		return store.Ground
	case b.Compound && !s.Form.IsPlane():
		return ^shape
	}
	return s.Body
}

func (cs *Set) bounds(p *Pair) (a, b *store.MotionBound) {
	return cs.bound(p.boundA), cs.bound(p.boundB)
}

func (cs *Set) bound(i int32) *store.MotionBound {
	if i < 0 {
		return &cs.st.Parts[^i].MotionBound
	}
	return &cs.st.Bounds[i]
}

func (cs *Set) addPair(p *Pair) {
	cs.pairs = append(cs.pairs, *p)
	cs.countNeighbours(p, 1)
}

func (cs *Set) countNeighbours(p *Pair, change int32) {
	if p.mutual {
		cs.neighbours[p.A] += change
		cs.neighbours[p.B] += change
	}
}

// FindPairs adds the pairs whose boxes have come to overlap. A scan of the pairs must follow: Update or Watch.
func (cs *Set) FindPairs() {
	s := &cs.scratch
	s.fresh = s.search.NewPairs(&cs.st.Broad, cs.loop.Pool)
	s.found.Reset(len(s.fresh), pairGrain)
	cs.loop.For(len(s.fresh), pairGrain, (*Set).pairRange)
	s.fresh, s.oldPairs = nil, len(cs.pairs)
	for p := range s.found.All() {
		if p.sensor {
			cs.beginSensing(p.A, p.B)
		} else {
			cs.addPair(p)
		}
	}
}

func (cs *Set) pairRange(from, to int) {
	for fresh := cs.scratch.fresh[from:to]; len(fresh) > 0; {
		var shapes shapeBatch
		batch := cache.Take(&fresh)
		for _, both := range batch {
			shapes.add(both.Shapes())
		}
		cs.prefetch(&shapes)
		for _, both := range batch {
			if p, ok := cs.pairOf(both.Shapes()); ok && (p.level || p.sensor || cs.between(p.A, p.B) == None) {
				cs.scratch.found.Add(from, p)
			}
		}
	}
}

// pairOf makes a pair of two shapes, if they concern each other.
func (cs *Set) pairOf(a, b int32) (Pair, bool) {
	shapeA, shapeB := &cs.st.Shapes[a], &cs.st.Shapes[b]
	if shapeA.Def.Sensor || shapeB.Def.Sensor {
		return Pair{A: a, B: b, sensor: true}, (notices(shapeA, shapeB) || notices(shapeB, shapeA)) && !cs.st.Ignored.Has(shapeA.Body, shapeB.Body)
	}
	a, b, ok := cs.SolidPair(a, b)
	if !ok {
		return Pair{}, false
	}
	p := cs.newPair(a, b)
	return p, p.boundA != store.Ground || p.boundB != store.Ground
}

// SolidPair puts two shapes in the order of a pair, and reports whether they collide.
func (cs *Set) SolidPair(a, b int32) (first, second int32, collide bool) {
	shapeA, shapeB := &cs.st.Shapes[a], &cs.st.Shapes[b]
	if shapeA.Body == shapeB.Body || shapeA.Def.Sensor || shapeB.Def.Sensor || !shapeA.Def.Filter.Meets(&shapeB.Def.Filter) {
		return a, b, false
	}
	dynamicA, dynamicB := cs.st.IsDynamic(shapeA.Body), cs.st.IsDynamic(shapeB.Body)
	if !dynamicB || dynamicA && (shapeA.Extent < shapeB.Extent || shapeA.Extent == shapeB.Extent && b < a) {
		a, b = b, a
	}
	return a, b, (dynamicA || dynamicB) && !cs.deps.Host.KeptApart(shapeA, shapeB)
}

// PairSize returns the length that a pair's tolerances follow, in m.
func (cs *Set) PairSize(a, b *store.Shape) float64 {
	if cs.st.IsDynamic(a.Body) {
		return fmath.Min(a.Size, b.Size)
	}
	return b.Size
}
