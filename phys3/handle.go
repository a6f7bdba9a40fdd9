//carom:derive

package phys3

// A handle names one use of a slot.
type handle struct {
	index      int32
	generation uint32
}

func (h handle) id() uint64 { return uint64(h.generation)<<32 | uint64(uint32(h.index)) }

func handleOf(id uint64) handle { return handle{int32(uint32(id)), uint32(id >> 32)} }

// A BodyID names a body without a pointer, for maps, files and the network. Zero names none.
// Worlds that were built by the same calls give the same IDs.
type BodyID uint64

// A ShapeID names a shape as a [BodyID] names a body.
type ShapeID uint64

// A Body is a handle to a rigid body: a small value to copy and compare.
// Once the body is removed, all its methods panic but Valid, ID, Remove and, for a while, Tag.
type Body struct {
	world *World
	handle
}

// A Shape is a handle to a piece of geometry on a body: a small value to copy and compare.
// Once the shape is removed, all its methods panic but Valid, ID, Remove and, for a while, Body and Tag.
type Shape struct {
	world *World
	handle
}

func (w *World) bodyHandle(i int32) Body   { return Body{w, handle{i, w.bodySlots.Generation(i)}} }
func (w *World) shapeHandle(i int32) Shape { return Shape{w, handle{i, w.shapeSlots.Generation(i)}} }

// Valid reports whether the body is in a world.
func (h Body) Valid() bool { return h.world != nil && h.world.bodySlots.Holds(h.index, h.generation) }

// Valid reports whether the shape is in a world.
func (h Shape) Valid() bool { return h.world != nil && h.world.shapeSlots.Holds(h.index, h.generation) }

// ID returns the body's ID. [World.Body] turns it back into a handle.
func (h Body) ID() BodyID { return BodyID(h.id()) }

// ID returns the shape's ID. [World.Shape] turns it back into a handle.
func (h Shape) ID() ShapeID { return ShapeID(h.id()) }

func (h Body) get(call string) *body {
	if !h.Valid() {
		must(call, errStaleBody)
	}
	return &h.world.bodies[h.index]
}

func (h Shape) get(call string) *shape {
	if !h.Valid() {
		must(call, errStaleShape)
	}
	return &h.world.shapes[h.index]
}

// recall is get for what may be read of a removed shape.
func (h Shape) recall(call string) *shape {
	if h.world == nil || !h.world.shapeSlots.Remembers(h.index, h.generation) {
		must(call, errStaleShape)
	}
	return &h.world.shapes[h.index]
}

// Tag returns the body's tag. It answers for a removed body as long as an event can name it.
func (h Body) Tag() uint64 {
	if h.world == nil || !h.world.bodySlots.Remembers(h.index, h.generation) {
		must("Tag", errStaleBody)
	}
	return h.world.bodies[h.index].tag
}

// Tag returns the shape's tag. It answers for a removed shape as long as an event can name it.
func (h Shape) Tag() uint64 { return h.recall("Tag").tag }

// Body returns the shape's body. It answers for a removed shape as long as an event can name it.
func (h Shape) Body() Body {
	s := h.recall("Body")
	return Body{h.world, handle{s.body, s.bodyGeneration}}
}

// SetTag changes the body's tag.
func (h Body) SetTag(tag uint64) { h.get("SetTag").tag = tag }

// SetTag changes the shape's tag.
func (h Shape) SetTag(tag uint64) { h.get("SetTag").tag = tag }
