//carom:derive

package phys3

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/snapshot"
	"github.com/carom-physics/carom/internal/layout"
)

var spoilAll = flag.Bool("spoil", false, "also spoil every float of a snapshot, and more places of each field")

// placesOf finds all that a plan encodes of a value, by the path of its field.
func placesOf[T any](plan *layout.Plan[T], value *T) map[string][]reflect.Value {
	encoded, places := map[string]bool{}, map[string][]reflect.Value{}
	for line := range strings.Lines(plan.Fields()) {
		for path := "." + strings.Fields(line)[0]; path != ""; path = path[:strings.LastIndex(path, ".")] {
			encoded[path] = true
		}
	}
	var walk func(v reflect.Value, path string)
	walk = func(v reflect.Value, path string) {
		v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
		switch v.Kind() {
		case reflect.Struct:
			for i := range v.NumField() {
				f := v.Type().Field(i)
				if inner := path + "." + cmp.Or(f.Tag.Get("stored"), f.Name); encoded[inner] {
					walk(v.Field(i), inner)
				}
			}
		case reflect.Slice:
			if v.Len() > 0 {
				places[path+" (length)"] = append(places[path+" (length)"], v)
			}
			fallthrough
		case reflect.Array:
			for i := range v.Len() {
				walk(v.Index(i), path)
			}
		case reflect.Pointer:
			walk(v.Elem(), path)
		default:
			places[path] = append(places[path], v)
		}
	}
	walk(reflect.ValueOf(value).Elem(), "")
	return places
}

// spoiled returns wrong values for a place.
func spoiled(v reflect.Value) (values []any) {
	switch {
	case v.Kind() == reflect.Bool:
		return []any{!v.Bool()}
	case v.Kind() == reflect.Slice:
		return []any{v.Slice(0, 0).Interface()}
	case v.CanInt() && *spoilAll:
		return []any{v.Int() + 1, v.Int() - 1, 0, -2, 1<<30 + 99, math.MinInt64, math.MaxInt64}
	case v.CanInt():
		return []any{1<<30 + 99}
	case v.CanUint() && *spoilAll:
		return []any{v.Uint() + 1, 0, 1<<30 + 99, uint64(math.MaxUint64)}
	case v.CanUint():
		return []any{1<<30 + 99}
	case *spoilAll:
		return []any{math.NaN(), math.Inf(1), -1e30, 1e300, 1e11, 1e-30, 0}
	}
	return nil
}

// spoilEach tries snapshots that are wrong in one place of a value.
func spoilEach[T any](t *testing.T, plan *layout.Plan[T], value *T, advice string, write func() []byte) {
	t.Helper()
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	places, tries := placesOf(plan, value), 1
	if *spoilAll {
		tries = 3
	}
	for _, path := range slices.Sorted(maps.Keys(places)) {
		for try := range min(tries, len(places[path])) {
			place := places[path][(try*len(places[path])/tries+1)%len(places[path])]
			if try == 0 { // one that is in use, most likely
				place = places[path][max(slices.IndexFunc(places[path], func(v reflect.Value) bool { return !v.IsZero() }), 0)]
			}
			right := reflect.ValueOf(place.Interface())
			for _, wrong := range spoiled(place) {
				place.Set(reflect.ValueOf(wrong).Convert(place.Type()))
				data := write()
				place.Set(right)
				if *spoilAll {
					t.Log(path, try, fmt.Sprintf("%.20v", wrong)) // in case of a hang
				}
				if cause := panicOf(func() { useIfAccepted(data) }); cause != nil {
					t.Errorf("a snapshot with %.20v in %s was accepted, and then: %v\n%s", wrong, path, cause, advice)
				}
			}
		}
	}
}

func panicOf(call func()) (cause any) {
	defer func() {
		cause = recover()
		if cause != nil && *spoilAll {
			cause = fmt.Sprintf("%v\n%s", cause, debug.Stack())
		}
	}()
	call()
	return nil
}

// useIfAccepted restores data, and unless that is refused, steps the world, reads it and takes it apart.
func useIfAccepted(data []byte) {
	w := NewWorld(WorldDef{})
	if w.Restore(data) != nil {
		return
	}
	told(w)
	for range 2 {
		w.Step(tick)
		for b := range w.Bodies() {
			if c, ok := b.Character(); ok {
				c.Move(xy(1, -1), tick)
			}
			b.Wake()
		}
	}
	for s := range w.ParticleSystems() {
		s.AppendColors(nil)
	}
	for b := range w.Bodies() {
		if b != w.Ground() {
			b.Remove()
		}
	}
	addCrate(w, xy(0, 0.5))
	w.Step(tick)
}

// eventfulWorld returns a world whose lists are, as far as can be, not empty.
func eventfulWorld() *World {
	w := variedWorld()
	runFor(w, 0.7)
	playTurn(w, 1)
	w.AddWeld(w.Ground(), addCrate(w, xy(0, 9)), xy(0, 9), JointDef{BreakForce: Some(0.1)})
	w.Explode(BlastDef{Center: xy(0, 1), Radius: 1, Impulse: 0.1, Shrapnel: ShrapnelDef{Count: 2, Speed: 30}})
	w.Step(tick)
	addSolid(w, ballOf(1), BodyDef{Type: Static, Position: xy(-30, 0)}, ShapeDef{})
	addCrate(w, xy(0, 12)).SetVelocity(xy(1, 0))
	for e := range w.Touches() {
		e.B.Body().Remove()
		break
	}
	return w
}

func TestNoWrongCacheInASnapshotMakesAWorldPanic(t *testing.T) {
	if testing.Short() {
		t.Skip("restores a hundred snapshots")
	}
	w := eventfulWorld()
	state, _ := sectionsOf(w)
	spoilEach(t, sim.Layout(), &w.sim, "Check that field in Audit, or tag it as scratch.", func() []byte {
		return snapshotOf(state, append(slices.Clone(snapshot.CacheMark()), sim.Layout().Append(nil, &w.sim)...))
	})
}

func TestNoWrongStateInASnapshotMakesAWorldPanic(t *testing.T) {
	if testing.Short() {
		t.Skip("restores a hundred snapshots")
	}
	state := stateOf(eventfulWorld())
	spoilEach(t, snapshot.StateLayout(), state, "Check that field in internal/d3/snapshot/build.go.", func() []byte {
		return snapshotOf(snapshot.StateLayout().Append(nil, state), nil)
	})
}

// FuzzRestore takes the two sections, and gives them a sound envelope so that their readers are reached.
func FuzzRestore(f *testing.F) {
	small := flooredWorld()
	addPin(small, addCrate(small, xy(0, 0.5)), addBall(small, xy(0, 1.5), 0.5), xy(0, 1), JointDef{})
	runFor(small, 0.1)
	for _, w := range []*World{small, eventfulWorld()} {
		state, caches := sectionsOf(w)
		f.Add(state, caches, []byte{})
		f.Add(state, []byte{}, []byte{0, 9, 1})
	}
	f.Fuzz(func(t *testing.T, state, caches, edits []byte) {
		// Most mutations shift bytes, and are soon refused. These edits shift none.
		all := slices.Concat(state, caches)
		for ; len(edits) >= 3 && len(all) > 0; edits = edits[3:] {
			all[(int(edits[0])<<8|int(edits[1]))%len(all)] ^= edits[2]
		}
		data := snapshotOf(all[:len(state)], all[len(state):])
		const spare, perByte = 2 << 20, 1000
		if taken := bytesTaken(func() { _, _, _ = snapshot.Read(data, &snapshotRules, nil) }); taken > spare+perByte*uint64(len(data)) {
			t.Errorf("reading %d bytes took %d", len(data), taken)
		}
		useIfAccepted(data)
		useIfAccepted(state)
	})
}
