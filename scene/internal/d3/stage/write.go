//carom:derive

package stage

import (
	"fmt"
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/emit"
)

// A writer turns a stage's world into the keys of a scene file.
type writer struct {
	*Stage
	names map[handle]string
}

// Write returns the keys that describe the world as it is now. A stage may have no more than its World.
func (s *Stage) Write() emit.Object {
	w := writer{s, map[handle]string{}}
	w.nameParts()

	var o object
	def := s.World.Def()
	o.SetIf(def.Gravity != geom3.Vec{Y: -standardGravity}, "gravity", writeVec(def.Gravity))
	o.Number("substeps", float64(def.Substeps))
	o.Number("substepLimit", float64(def.SubstepLimit))
	o.Off("sleep", def.NoSleep)
	o.optional("minImpactSpeed", def.MinImpactSpeed)

	var bodies, characters []emit.Value
	for b := range s.World.Bodies() {
		if c, is := b.Character(); is {
			characters = append(characters, w.character(c))
		} else if b != s.World.Ground() || w.names[b] != "" || hasShapes(b) {
			bodies = append(bodies, w.body(b))
		}
	}
	o.Lines("bodies", bodies)
	o.Lines("characters", characters)
	o.Lines("joints", writeAll(w.gearsLast, w.joint))
	o.Lines("ignorePairs", writeAll(w.ignoredPairs, w.ignoredPair))
	o.Lines("fields", writeAll(s.World.Fields(), w.field))
	o.Lines("particles", writeAll(s.World.ParticleSystems(), w.system))
	o.Lines("actions", w.actions())
	return o.Object
}

func writeAll[T any](all func(func(T) bool), write func(T) emit.Value) (values []emit.Value) {
	for item := range all {
		values = append(values, write(item))
	}
	return values
}

// nameParts takes the plan's names, and makes one up for each other body or joint that something must name.
func (w writer) nameParts() {
	var taken map[string]*entry
	if w.plan != nil {
		taken = w.plan.names
	}
	for name, entry := range taken {
		w.names[entry.part.handle(w.Stage)] = name
	}
	counts := map[string]int{}
	name := func(kind string, h handle) {
		for w.names[h] == "" {
			counts[kind]++
			if made := fmt.Sprint(kind, counts[kind]); taken[made] == nil {
				w.names[h] = made
			}
		}
	}
	for j := range w.World.Joints() {
		a, b := j.Bodies()
		if a != w.World.Ground() {
			name("body", a)
		}
		name("body", b)
		if j.Type() == phys3.GearJoint {
			first, second := j.Geared()
			name("joint", first)
			name("joint", second)
		}
	}
	for pair := range w.ignoredPairs {
		name("body", pair[0])
		name("body", pair[1])
	}
	for system := range w.World.ParticleSystems() {
		for e := range system.Emitters() {
			if carrier := e.Def().Body; carrier.Valid() {
				name("body", carrier)
			}
		}
	}
}

func hasShapes(b phys3.Body) bool {
	for range b.Shapes() {
		return true
	}
	return false
}

// actions returns those still to come, counted from now, but for any that names what is gone.
func (w writer) actions() (values []emit.Value) {
	if w.plan == nil {
		return nil
	}
	done := w.World.Stats().Steps
	gone := func(p part) bool { return !p.handle(w.Stage).Valid() }
	for _, a := range w.plan.actions {
		if a.step >= done && !slices.ContainsFunc(a.needs, gone) {
			values = append(values, append(emit.Object{{Key: "step", Value: emit.Int(a.step - done)}}, a.keys...).Value())
		}
	}
	return values
}

// An object adds the engine's values, and leaves out their zeros.
type object struct{ emit.Object }

func (w writer) named(h handle) (o object) {
	o.Text("name", w.names[h])
	return o
}

func (o *object) vec(key string, v geom3.Vec) { o.SetIf(v != geom3.Vec{}, key, writeVec(v)) }

func (o *object) angular(key string, a geom3.Angular) {
	var none geom3.Angular
	o.SetIf(a != none, key, writeAngular(a))
}

func (o *object) pose(position geom3.Vec, rotation geom3.Rot) {
	o.vec("position", position)
	o.SetIf(rotation != geom3.Rot{}, "rotation", writeRot(rotation))
}

func (o *object) optional(key string, x phys3.Optional) {
	o.SetIf(x != phys3.Optional{}, key, emit.Number(x.Or(math.NaN())))
}

func (o *object) filter(f phys3.Filter) {
	o.layers("layers", f.Layers)
	o.layers("ignores", f.Ignores)
	o.SetIf(f.Group != 0, "group", emit.Int(int(f.Group)))
}

func (o *object) layers(key string, layers phys3.Layers) {
	var numbers []int
	for n := 0; layers>>n != 0; n++ {
		if layers&phys3.Layer(n) != 0 {
			numbers = append(numbers, n)
		}
	}
	o.SetIf(layers != 0, key, emit.Each(numbers, emit.Int))
}
