//carom:derive

package vehicle

import (
	"cmp"
	"iter"
	"slices"

	"github.com/carom-physics/carom/internal/d3/store"
)

// A link says that a vehicle has a wheel on a body.
type link struct{ ground, chassis int32 }

// Lift wakes a body that has wheels, and takes them off their ground until the next step.
func (vs *Set) Lift(body int32) {
	if v := vs.Of(body); v != nil {
		vs.lift(v, func(int32) bool { return true })
		vs.relink()
	}
}

// LeaveShape does the same for the wheels on a shape that is about to change or go.
func (vs *Set) LeaveShape(shape int32) {
	lifted := false
	for chassis := range vs.riders(vs.deps.Store.Shapes[shape].Body) {
		v := vs.Of(chassis)
		if slices.ContainsFunc(v.Wheels, func(w Wheel) bool { return w.Ground.Found() && w.Ground.Shape.Index == shape }) {
			vs.lift(v, func(ground int32) bool { return ground == shape })
			lifted = true
		}
	}
	if lifted {
		vs.relink()
	}
}

func (vs *Set) lift(v *Vehicle, from func(shape int32) bool) {
	vs.deps.Host.Wake(v.Body)
	for i := range v.Wheels {
		if g := &v.Wheels[i].Ground; g.Found() && from(g.Shape.Index) {
			if vs.deps.Store.BodyOf(g.Shape.Index).Type == store.Dynamic {
				vs.deps.Islands.Fray(v.Body)
			}
			*g = Ground{}
		}
	}
}

// relink follows a change in the bodies that wheels are on.
func (vs *Set) relink() {
	vs.links = vs.links[:0]
	for i := range vs.All {
		for ground := range vs.grounds(&vs.All[i]) {
			if l := (link{ground, vs.All[i].Body}); len(vs.links) == 0 || l != vs.links[len(vs.links)-1] {
				vs.links = append(vs.links, l)
			}
		}
	}
	slices.SortFunc(vs.links, func(a, b link) int { return cmp.Or(cmp.Compare(a.ground, b.ground), cmp.Compare(a.chassis, b.chassis)) })
}

// grounds visits the body that each wheel of a vehicle is on.
func (vs *Set) grounds(v *Vehicle) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := range v.Wheels {
			if g := &v.Wheels[i].Ground; g.Found() && !yield(vs.deps.Store.Shapes[g.Shape.Index].Body) {
				return
			}
		}
	}
}

// riders visits the chassis that have wheels on a body, some of them more than once.
func (vs *Set) riders(body int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		at, _ := slices.BinarySearchFunc(vs.links, body, func(l link, body int32) int { return cmp.Compare(l.ground, body) })
		for at < len(vs.links) && vs.links[at].ground == body && yield(vs.links[at].chassis) {
			at++
		}
	}
}

// ActOn reports whether a body has wheels or bears any.
func (vs *Set) ActOn(body int32) bool {
	for range vs.riders(body) {
		return true
	}
	return vs.Of(body) != nil
}

// WakeRiders wakes the vehicles on a body.
func (vs *Set) WakeRiders(body int32) {
	for chassis := range vs.riders(body) {
		vs.deps.Host.Wake(chassis)
	}
}

// Neighbours appends the dynamic bodies that wheels join to a body's island.
func (vs *Set) Neighbours(body int32, into []int32) []int32 {
	if len(vs.links) == 0 {
		return into
	}
	for chassis := range vs.riders(body) {
		into = append(into, chassis)
	}
	if v := vs.Of(body); v != nil {
		for ground := range vs.grounds(v) {
			if vs.deps.Store.IsDynamic(ground) {
				into = append(into, ground)
			}
		}
	}
	return into
}
