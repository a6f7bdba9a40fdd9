//carom:derive

package snapshot

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
)

// eachNumber makes each number and switch in a value non-zero in turn, and visits it while it is so.
func eachNumber(v reflect.Value, path string, visit func(path string)) {
	v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem() // so that private fields can be set
	defer v.SetZero()
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			eachNumber(v.Field(i), path+"."+v.Type().Field(i).Name, visit)
		}
		return
	case v.Kind() == reflect.Pointer: // to what has a record of its own
		return
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fallthrough
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			eachNumber(v.Index(i), fmt.Sprintf("%s[%d]", path, i), visit)
		}
		return
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.CanFloat():
		v.SetFloat(0.1)
	case v.CanInt():
		v.SetInt(3)
	default:
		v.SetUint(math.MaxUint64)
	}
	visit(path)
}

// survives checks that each field of a T comes back from a round trip, and in its own place. If not every T is valid, fix makes it so.
func survives[T any](t *testing.T, trip func(T) T, fix func(*T)) {
	t.Helper()
	var value T
	eachNumber(reflect.ValueOf(&value).Elem(), fmt.Sprintf("%T", value), func(path string) {
		want := value
		if fix != nil {
			fix(&want)
		}
		// As text, in which a nil list equals an empty one.
		got, text := trip(want), func(v T) string { return strings.ReplaceAll(fmt.Sprintf("%#v", v), "(nil)", "{}") }
		if text(got) != text(want) {
			t.Errorf("%s: got %+v, want %+v", path, got, want)
		}
	})
}

// converts checks a conversion from the engine's side, and from the record's.
func converts[E, R any](t *testing.T, of func(*E) R, get func(*R) E, fixValue func(*E), fixRecord func(*R)) {
	t.Helper()
	survives(t, func(e E) E { return get(new(of(&e))) }, fixValue)
	survives(t, func(r R) R { return of(new(get(&r))) }, fixRecord)
}

func TestEveryFieldSurvivesItsConversionBothWays(t *testing.T) {
	converts(t, settingsOf, (*Settings).get, nil, nil)
	converts(t, jointDefOf, (*JointDef).get, nil, nil)
	converts(t, fieldDefOf, (*FieldDef).get, nil, nil)
	converts(t, characterDefOf, (*CharacterDef).get, nil, nil)
	converts(t, func(p *geom3.Pose) Pose { return poseOf(*p) }, (*Pose).get, nil, nil)
	converts(t, func(c *character.Touch) Footing { return footingOf(*c) }, (*Footing).get, nil, nil)
	converts(t, func(e *event.Touch) Event { return eventOf(*e) }, (*Event).get, nil, nil)

	// The engine always has a body's gravity scale.
	converts(t, func(d *store.BodyDef) BodyDef { return bodyDefOf(*d) }, (*BodyDef).get, nil, func(r *BodyDef) { r.GravityScale.Set = true })

	// It keeps a shape's tag beside its def.
	survives(t, func(d store.ShapeDef) store.ShapeDef { return new(shapeDefOf(&d, 0)).get() }, nil)
	survives(t, func(r ShapeDef) ShapeDef { return shapeDefOf(new(r.get()), r.Tag) }, nil)
	survives(t, func(r Material) Material { return materialOf(r.get()) }, nil)

	// An emitter's body is in its Emitter record.
	converts(t, emitterDefOf, (*EmitterDef).get, func(d *particle.EmitterDef) { d.Body = slot.Handle{} }, nil)

	// Keys past their count are not stored.
	allKeys := func(d *particle.SystemDef) { d.SizeCount, d.ColorCount = particle.MaxKeys, particle.MaxKeys }
	converts(t, systemDefOf, (*SystemDef).get, allKeys, nil)
}

func TestARotationAndItsRecordHaveOneSize(t *testing.T) {
	if record, rotation := unsafe.Sizeof(Rot{}), unsafe.Sizeof(geom3.Rot{}); record != rotation {
		t.Errorf("the record has %d bytes, and the rotation %d", record, rotation)
	}
}
