package layout

import (
	"reflect"
	"unsafe"

	"github.com/carom-physics/carom/internal/slot"
)

// The one rule by which memory is given back: once the lists of a value have changed in size, and then held
// steady, they all lose their spare room. Scratch grows back to what it needs. A value that stays as it is, or that
// was trimmed in vain, is left alone, and so allocates nothing.
const (
	// lookPeriod is the number of ticks between two looks. It outlasts the burst of work that follows a change.
	lookPeriod = 8
	// Looks are rarer where each would go through more lists than this for each tick.
	listsPerTick = 256
	// Sizes count as the same if they differ by less than slack bytes, plus their own size over tolerance.
	slack, tolerance = 16 << 10, 16
	// A tick moves about this many bytes, or a share of all that are used, so that trimming stalls no step.
	leastMove, moveShare = 256 << 10, 16
)

// Lists knows where the slices of a type are, scratch included. It is safe from many goroutines.
type Lists[T any] struct{ all []list }

// A list is a slice, or an owned pointer, at some offset.
type list struct {
	offset uintptr
	typ    reflect.Type
	size   uintptr // of an element; zero for a pointer
	inner  []list  // of an element
}

// NewLists follows T's fields. Of pointers it follows only the owned.
func NewLists[T any]() *Lists[T] { return &Lists[T]{listsOf(nil, reflect.TypeFor[T](), 0, "")} }

func listsOf(lists []list, t reflect.Type, offset uintptr, tag string) []list {
	switch kindOf(t, tag) {
	case structure:
		for f := range t.Fields() {
			lists = listsOf(lists, f.Type, offset+f.Offset, f.Tag.Get("save"))
		}
	case array:
		each := listsOf(nil, t.Elem(), 0, "")
		for i := range t.Len() {
			for _, l := range each {
				l.offset += offset + uintptr(i)*t.Elem().Size()
				lists = append(lists, l)
			}
		}
	case slice:
		lists = append(lists, list{offset, t, max(t.Elem().Size(), 1), listsOf(nil, t.Elem(), 0, "")})
	case owned:
		lists = append(lists, list{offset, t, 0, listsOf(nil, t.Elem(), 0, "")})
	}
	return lists
}

// spare returns the bytes that trimming a slice would give back. A vast one is not worth moving while it is over half full.
func (l *list) spare(items *header) uintptr {
	if uintptr(items.len)*l.size > slot.Vast && items.len > items.cap/2 {
		return 0
	}
	return uintptr(max(items.cap-slot.WithHeadroom(items.len), 0)) * l.size
}

// A footprint is the bytes that some lists use, and those that they hold.
type footprint struct {
	used, held uintptr
	lists      uint
}

func alike(a, b uintptr) bool { return max(a, b)-min(a, b) < slack+min(a, b)/tolerance }

func (f footprint) like(o footprint) bool { return alike(f.used, o.used) && alike(f.held, o.held) }

// A Trimmer decides when one value gives memory back. Its zero value is ready.
type Trimmer struct {
	ticks   uint      // since the last look
	last    footprint // at the last look
	trimmed footprint // just before the last trim
	resume  uint      // the number of the list at which an unfinished trim goes on, or zero
}

// Tick is called after each round of work on a value. Now and then it moves the value's lists, so nothing may point into them.
func (l *Lists[T]) Tick(t *Trimmer, value *T) {
	if t.resume > 0 {
		t.trimSome(l.all, unsafe.Pointer(value))
		return
	}
	t.ticks++
	if t.ticks < max(lookPeriod, t.last.lists/listsPerTick) {
		return
	}
	t.ticks = 0
	var now footprint
	now.add(l.all, unsafe.Pointer(value))
	if now.like(t.last) && !now.like(t.trimmed) && !alike(now.used, now.held) {
		t.trimmed = now
		t.trimSome(l.all, unsafe.Pointer(value))
	}
	t.last = now
}

func (f *footprint) add(lists []list, value unsafe.Pointer) {
	for i := range lists {
		l, at := &lists[i], unsafe.Add(value, lists[i].offset)
		if l.size == 0 {
			if target := *pointerAt(at); target != nil {
				f.add(l.inner, target)
			}
			continue
		}
		items := (*header)(at)
		f.lists++
		f.used += uintptr(items.len) * l.size
		f.held += uintptr(items.len)*l.size + l.spare(items)
		for n := 0; len(l.inner) > 0 && n < items.cap; n++ {
			f.add(l.inner, unsafe.Add(items.data, uintptr(n)*l.size))
		}
	}
}

// A trimming is one tick's walk through the lists.
type trimming struct {
	passed, from uint    // lists
	moved, most  uintptr // bytes
}

func (t *Trimmer) trimSome(lists []list, value unsafe.Pointer) {
	walk := trimming{from: t.resume, most: max(leastMove, t.trimmed.used/moveShare)}
	t.resume = 0
	if !walk.trim(lists, value) {
		t.resume = walk.passed
	}
}

// trim reports whether it has come to the end.
func (t *trimming) trim(lists []list, value unsafe.Pointer) bool {
	for i := range lists {
		l, at := &lists[i], unsafe.Add(value, lists[i].offset)
		if l.size == 0 {
			if target := *pointerAt(at); target != nil && !t.trim(l.inner, target) {
				return false
			}
			continue
		}
		items := (*header)(at)
		if t.passed >= t.from && l.spare(items) > 0 {
			if t.moved >= t.most {
				return false
			}
			old := reflect.NewAt(l.typ, at).Elem()
			old.Set(reflect.AppendSlice(reflect.MakeSlice(l.typ, 0, slot.WithHeadroom(items.len)), old))
			t.moved += uintptr(items.len) * l.size
		}
		t.passed++
		for n := 0; len(l.inner) > 0 && n < items.len; n++ {
			if !t.trim(l.inner, unsafe.Add(items.data, uintptr(n)*l.size)) {
				return false
			}
		}
	}
	return true
}
