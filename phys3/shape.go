//carom:derive

package phys3

import (
	"errors"
	"fmt"
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
)

// A ShapeID names a shape as a [BodyID] names a body.
type ShapeID uint64

// A Shape is a handle to a piece of geometry on a body: a small value to copy and compare.
// Once the shape is removed, all its methods panic but Valid, ID, Remove and, for a while, Body and Tag.
type Shape struct {
	world *World
	slot  slot.Handle
}

var errStaleShape = errors.New("the shape is not in a world: it was removed, or never added")

func (w *World) shape(i int32) Shape { return Shape{w, w.sim.ShapeSlots.Handle(i)} }

func (h Shape) get(call string) *store.Shape {
	if !h.Valid() {
		must(call, errStaleShape)
	}
	return &h.world.sim.Shapes[h.slot.Index]
}

// recall is get for what may be read of a removed shape.
func (h Shape) recall(call string) *store.Shape {
	if h.world == nil || !h.world.sim.ShapeSlots.Remembers(h.slot) {
		must(call, errStaleShape)
	}
	return &h.world.sim.Shapes[h.slot.Index]
}

// prepare checks geometry for a shape or a query.
func prepare(call string, geometry geom3.Geometry) collide.Shape {
	form, err := collide.CheckedShape(geometry)
	if err != nil {
		must(call, fmt.Errorf("geometry: %w", err))
	}
	return form
}

// AddShape gives the body another shape, and updates its mass. It panics if the geometry or def is
// invalid, or if it would put a plane or level geometry on a dynamic body.
func (h Body) AddShape(geometry geom3.Geometry, def ShapeDef) Shape {
	h.get("AddShape")
	form, inner := prepare("AddShape", geometry), def.inner()
	must("AddShape", def.Validate())
	must("AddShape", inner.CheckWater(&form))
	h.admit("AddShape", &form)
	return h.world.shape(h.world.sim.AddShape(h.slot.Index, &form, &inner, def.Tag))
}

// admit readies the body for a form, and panics if it cannot have that.
func (h Body) admit(call string, form *collide.Shape) {
	if err := store.CheckForm(form, h.get(call).Type); err != nil {
		if !h.isProxy(call) {
			must(call, err)
		}
		h.world.sim.Dismiss(h.slot.Index)
	}
}

// Shapes visits the body's shapes in the order they were added. The loop may add and remove shapes.
func (h Body) Shapes() iter.Seq[Shape] {
	return func(yield func(Shape) bool) {
		h.get("Shapes")
		s := &h.world.sim
		s.ShapesOf.BySerial(h.slot.Index, s.ShapesAdded, func(i int32) uint64 { return s.Shapes[i].Serial }, func(i int32) (kept, more bool) {
			current := h.world.shape(i)
			more = yield(current) && h.Valid()
			return current.Valid(), more
		})
	}
}

// Shape returns the shape with this ID, if it is still in the world.
func (w *World) Shape(id ShapeID) (Shape, bool) { return ifValid(Shape{w, slot.FromID(uint64(id))}) }

// Valid reports whether the shape is in a world.
func (h Shape) Valid() bool { return h.world != nil && h.world.sim.ShapeSlots.Holds(h.slot) }

// ID returns the shape's ID. [World.Shape] turns it back into a handle.
func (h Shape) ID() ShapeID { return ShapeID(h.slot.ID()) }

// Remove takes the shape off its body, and wakes what it touched. It does nothing if the shape is already gone.
func (h Shape) Remove() {
	if h.Valid() {
		h.world.sim.RemoveShape(h.slot.Index)
	}
}

// Tag returns the shape's tag. It answers for a removed shape as long as an event can name it.
func (h Shape) Tag() uint64 { return h.recall("Tag").Tag }

// SetTag changes the shape's tag.
func (h Shape) SetTag(tag uint64) { h.get("SetTag").Tag = tag }

// Body returns the shape's body. It answers for a removed shape as long as an event can name it.
func (h Shape) Body() Body { return Body{h.world, h.recall("Body").BodyHandle()} }

// Pose returns the position and rotation of the shape in the world.
func (h Shape) Pose() geom3.Pose {
	s := h.get("Pose")
	return h.world.sim.PoseOf(s)
}

// Bounds returns the smallest box along the world's axes that holds the shape. A plane's is infinite,
// and that of level geometry holds its own bounds as they are turned.
func (h Shape) Bounds() geom3.Bounds {
	s := h.get("Bounds")
	return s.Form.Bounds(h.world.sim.PoseOf(s))
}

// Geometry returns the shape's geometry.
func (h Shape) Geometry() geom3.Geometry { return h.get("Geometry").Form.Geometry() }

// SetGeometry changes the shape's geometry. It panics on what AddShape would.
func (h Shape) SetGeometry(geometry geom3.Geometry) {
	s, form := h.get("SetGeometry"), prepare("SetGeometry", geometry)
	must("SetGeometry", s.Def.CheckWater(&form))
	h.Body().admit("SetGeometry", &form)
	def := *s.Def
	if !form.IsLevel() {
		def.Palette = nil
	}
	h.world.sim.ChangeShape(h.slot.Index, &form, &def)
}
