//carom:derive

package snapshot

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/slot"
)

// A Difference is a place where two worlds differ. The public type documents its fields.
type Difference struct {
	Body  uint64
	Field string
	A, B  string
}

// Diff returns the first difference between two worlds, or nil. It looks at settings, bodies, shapes, the rest of the state,
// and last the solver's impulses.
func Diff(a, b *sim.Sim) *Difference {
	x, y := capture(a, &catalog{merges: true}), capture(b, &catalog{merges: true})
	if d := cmp.Or(differ("Settings", &x.Settings, &y.Settings), differ("Steps", &x.Steps, &y.Steps), diffBodies(x, y), diffShapes(x, y), differ("", x, y)); d != nil {
		return d
	}
	return diffImpulses(a, b)
}

// idAt returns the ID of the thing in a slot, or zero if that is not in use.
func (t *Table[T]) idAt(i int) uint64 {
	if i >= len(t.Items) || t.Slots.Generations[i]&1 == 0 {
		return 0
	}
	return slot.Handle{Index: int32(i), Generation: t.Slots.Generations[i]}.ID()
}

func diffBodies(x, y *State) *Difference {
	for i := range max(len(x.Bodies.Items), len(y.Bodies.Items)) {
		a, b := x.Bodies.idAt(i), y.Bodies.idAt(i)
		if a != b {
			return &Difference{cmp.Or(a, b), "Exists", fmt.Sprint(a != 0), fmt.Sprint(a == 0)}
		}
		if a == 0 {
			continue
		}
		if d := differ("", &x.Bodies.Items[i], &y.Bodies.Items[i]); d != nil {
			d.Body = a
			return d
		}
	}
	return nil
}

func diffShapes(x, y *State) *Difference {
	alike := map[[2]int]bool{}
	for i := range max(len(x.Shapes.Items), len(y.Shapes.Items)) {
		name := fmt.Sprintf("Shapes[%d]", i)
		switch inA, inB := x.Shapes.idAt(i) != 0, y.Shapes.idAt(i) != 0; {
		case inA && !inB:
			return &Difference{x.Shapes.Items[i].Body, name + ".Exists", "true", "false"}
		case inB && !inA:
			return &Difference{y.Shapes.Items[i].Body, name + ".Exists", "false", "true"}
		case !inA:
			continue
		}
		a, b := x.Shapes.Items[i], y.Shapes.Items[i]
		places := [2]int{a.Geometry, b.Geometry}
		b.Geometry = a.Geometry
		d := differ(name, &a, &b)
		if d == nil && !alike[places] {
			d, alike[places] = differ(name+".Geometry", &x.Geometries[places[0]], &y.Geometries[places[1]]), true
		}
		if d != nil {
			d.Body = a.Body
			return d
		}
	}
	return nil
}

// diffImpulses is for worlds of one state, which may yet go on differently.
func diffImpulses(a, b *sim.Sim) *Difference {
	if a.Hash() == b.Hash() {
		return nil
	}
	for i := range a.Contacts.Slots.All {
		c := &a.Contacts.All[i]
		var x, y digest.Hash
		a.Contacts.HashOne(&x, i)
		if b.Contacts.Slots.Holds(a.Contacts.Slots.Handle(i)) {
			b.Contacts.HashOne(&y, i)
		}
		if x != y {
			return &Difference{Body: a.Shapes[c.B].BodyHandle().ID(), Field: fmt.Sprintf("Caches.Contact(Shapes[%d], Shapes[%d])", c.A, c.B)}
		}
	}
	return &Difference{Field: "Caches"}
}

func differ[T any](name string, a, b *T) *Difference {
	d := walk(reflect.ValueOf(a).Elem(), reflect.ValueOf(b).Elem())
	if d != nil {
		d.Field = strings.TrimPrefix(name+d.Field, ".")
	}
	return d
}

// walk compares two records to the bit. It names the field from the inside out, and only once it has found one.
func walk(a, b reflect.Value) *Difference {
	switch a.Kind() {
	case reflect.Struct:
		return walkFields(a, b)
	case reflect.Slice, reflect.Array:
		for i := range min(a.Len(), b.Len()) {
			if d := walk(a.Index(i), b.Index(i)); d != nil {
				d.Field = fmt.Sprintf("[%d]%s", i, d.Field)
				return d
			}
		}
		if a.Len() != b.Len() {
			return &Difference{Field: ".Count", A: fmt.Sprint(a.Len()), B: fmt.Sprint(b.Len())}
		}
		return nil
	}
	if a.CanFloat() && (math.Float64bits(a.Float()) == math.Float64bits(b.Float()) || math.IsNaN(a.Float()) && math.IsNaN(b.Float())) || !a.CanFloat() && a.Equal(b) {
		return nil
	}
	return &Difference{A: fmt.Sprint(a), B: fmt.Sprint(b)}
}

func walkFields(a, b reflect.Value) *Difference {
	for i := range a.NumField() {
		d := walk(a.Field(i), b.Field(i))
		if d == nil {
			continue
		}
		if name := a.Type().Field(i).Name; name != "Def" && name != "Items" {
			d.Field = "." + name + d.Field
		}
		if owned, ok := a.Interface().(interface{ owner() uint64 }); ok {
			d.Body = owned.owner()
		}
		return d
	}
	return nil
}

// These records belong to a body.

func (j Joint) owner() uint64     { return j.Bodies[1] }
func (c Character) owner() uint64 { return c.Body }
func (v Vehicle) owner() uint64   { return v.Body }
func (e Emitter) owner() uint64   { return e.Body }
