package gltf

import (
	"cmp"
	"encoding/binary"
	"math"
	"sort"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// A component is a type of stored number.
type component struct {
	size     int     // bytes
	one      float64 // what stands for 1 if it is normalized
	unsigned bool
	read     func([]byte) float64
}

// components are by their numbers in OpenGL.
var components = map[int]*component{
	5120: {1, math.MaxInt8, false, func(b []byte) float64 { return float64(int8(b[0])) }},
	5121: {1, math.MaxUint8, true, func(b []byte) float64 { return float64(b[0]) }},
	5122: {2, math.MaxInt16, false, func(b []byte) float64 { return float64(int16(binary.LittleEndian.Uint16(b))) }},
	5123: {2, math.MaxUint16, true, func(b []byte) float64 { return float64(binary.LittleEndian.Uint16(b)) }},
	5125: {4, 0, true, func(b []byte) float64 { return float64(binary.LittleEndian.Uint32(b)) }},
	5126: {4, 0, false, func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }},
}

// The types of element that collision needs, and how many components each has.
const scalar, vec3, vec4, mat4 = "SCALAR", "VEC3", "VEC4", "MAT4"

var widths = map[string]int{scalar: 1, vec3: 3, vec4: 4, mat4: 16}

// An accessor is a list of elements. They are decoded as they are asked for, so a count takes no memory.
type accessor struct {
	*component
	kind       string
	count      int
	normalized bool
	view       // from its first element; without data, all are zero

	sparseIndices, sparseValues *accessor // of the elements that are replaced; or nil
}

func readComponent(v doc.Value) *component {
	c := components[v.Int(0, maxInt)]
	if c == nil {
		v.Want("5120, 5121, 5122, 5123, 5125 or 5126")
	}
	return c
}

func (f *file) readAccessor(_ int, o *doc.Object) accessor {
	a := accessor{component: readComponent(need(o, "componentType")), kind: need(o, "type").Text(), count: need(o, "count").Int(0, maxInt)}
	if f.failed() {
		return a
	}
	a.normalized = o.Get("normalized").Bool() && a.one != 0
	if o.Get("bufferView").Given() {
		f.locate(&a, o)
	}
	if sparse := o.Get("sparse"); sparse.Given() {
		f.readSparse(&a, sparse.Object())
	}
	return a
}

// locate finds an accessor's bytes, by the keys of an object.
func (f *file) locate(a *accessor, o *doc.Object) {
	offset, v := o.Get("byteOffset").Int(0, maxInt), f.views.get(need(o, "bufferView"))
	if v == nil || a.count == 0 {
		return
	}
	size := a.size * widths[a.kind]
	a.stride = cmp.Or(v.stride, size)
	switch end := int64(offset) + int64(a.count-1)*int64(a.stride) + int64(size); {
	case a.stride < size:
		o.Failf("its elements of %d bytes overlap, as the view's stride is %d", size, a.stride)
	case end > int64(len(v.data)):
		o.Failf("ends at byte %d of a view that has %d", end, len(v.data))
	default:
		a.data = v.data[offset:]
	}
}

func (f *file) readSparse(a *accessor, o *doc.Object) {
	count, where := need(o, "count").Int(0, a.count), need(o, "indices").Object()
	indices := &accessor{component: readComponent(need(where, "componentType")), kind: scalar, count: count}
	values := &accessor{component: a.component, kind: a.kind, count: count, normalized: a.normalized}
	f.locate(indices, where)
	f.locate(values, need(o, "values").Object())
	if !f.spend(&f.read, o.Value, int64(count)/3) {
		return
	}
	for i, before := 0, -1.0; i < count; i++ {
		index := indices.number(i, 0)
		if !indices.unsigned || index <= before || index >= float64(a.count) {
			where.Failf("must be unsigned, rise, and stay below the accessor's count of %d", a.count)
			return
		}
		before = index
	}
	a.sparseIndices, a.sparseValues = indices, values
}

// accessorOf returns the one that a value refers to, which must have a type and at least some elements.
// It returns nil if the value is absent, or after a mistake.
func (f *file) accessorOf(ref doc.Value, kind string, least int) *accessor {
	a := f.accessors.get(ref)
	switch {
	case a == nil:
	case a.kind != kind:
		ref.Failf("must be an accessor of %s, and this one is of %s", kind, doc.Quote(a.kind))
	case a.count < least:
		ref.Failf("must be an accessor of %d elements, and this one has %d", least, a.count)
	default:
		return a
	}
	return nil
}

// number returns component k of element i.
func (a *accessor) number(i, k int) float64 {
	if s := a.sparseIndices; s != nil {
		if at, found := sort.Find(s.count, func(j int) int { return i - int(s.number(j, 0)) }); found {
			return a.sparseValues.number(at, k)
		}
	}
	if a.data == nil {
		return 0
	}
	x := a.read(a.data[i*a.stride+k*a.size:])
	if a.normalized {
		return max(x/a.one, -1)
	}
	return x
}

func (a *accessor) vec(i int) geom3.Vec {
	return geom3.V(a.number(i, 0), a.number(i, 1), a.number(i, 2))
}
