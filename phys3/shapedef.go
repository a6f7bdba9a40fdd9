//carom:derive

package phys3

import (
	"cmp"
	"errors"
	"fmt"
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

const (
	defaultDensity  = 1
	defaultFriction = 0.6
	maxCoefficient  = 1e6
)

// A ShapeDef says where a shape sits on its body and what it is made of.
// The zero value is a solid of density 1 and friction 0.6, at the body's origin.
type ShapeDef struct {
	// Position, in m, and Rotation place the shape on its body.
	Position geom3.Vec
	Rotation geom3.Rot
	// Density is in kg for a unit of volume, or of area in the plane. Unset, it is 1.
	Density Optional
	// Friction is Coulomb's coefficient. Unset, it is 0.6. A pair takes the geometric mean.
	Friction Optional
	// Restitution is the share of approach speed that a bounce returns, from 0 to 1. A pair takes the larger.
	Restitution float64
	// RollingResistance slows a round shape that rolls, or spins on the spot, with a torque of
	// this times the normal force times its radius. A pair takes the larger.
	RollingResistance float64
	// Conveyor is the velocity of the surface, in m/s along the shape's axes. Friction drags what touches it along.
	Conveyor geom3.Vec
	// OneWay, unless it is zero, points to the only side from which the shape is solid, along the shape's axes.
	OneWay geom3.Vec
	// Sensor makes a shape that stops nothing, and reports what overlaps it: see [World.Visits].
	// It has mass like any other.
	Sensor bool
	// Filter says which shapes it meets.
	Filter Filter
	// Disabled keeps the shape out of play: it has no mass, and nothing meets or finds it.
	Disabled bool
	// Tag is yours, say the kind of material.
	Tag uint64
}

// Validate returns an error that names a field which [Body.AddShape] would refuse.
func (d ShapeDef) Validate() error {
	return cmp.Or(
		checkPose(geom3.Pose{Position: d.Position, Rotation: d.Rotation}),
		checkRange("Density", d.Density.value, 0, tuning.MaxMass),
		checkRange("Friction", d.Friction.value, 0, maxCoefficient),
		checkRange("Restitution", d.Restitution, 0, 1),
		checkRange("RollingResistance", d.RollingResistance, 0, maxCoefficient),
		checkVec("Conveyor", d.Conveyor, tuning.MaxSpeed),
		checkVec("OneWay", d.OneWay, tuning.MaxLength),
	)
}

var (
	errDynamicPlane = errors.New("a plane cannot be on a dynamic body")
	errDynamicLevel = errors.New("level geometry cannot be on a dynamic body: give that convex shapes")
)

func checkPlane(form *collide.Shape, kind BodyType) error {
	switch {
	case kind != Dynamic:
	case form.IsPlane():
		return errDynamicPlane
	case form.IsLevel():
		return errDynamicLevel
	}
	return nil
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
	b, w, form := h.get("AddShape"), h.world, prepare("AddShape", geometry)
	must("AddShape", cmp.Or(def.Validate(), checkPlane(&form, b.kind)))

	i := w.shapeSlots.Add()
	w.shapeCount++
	w.shapes, w.neighbours = slot.Grow(w.shapes, i), slot.Grow(w.neighbours, i)
	s := &w.shapes[i]
	*s = shape{body: h.index, bodyGeneration: h.generation, serial: w.shapeCount, born: w.steps, tag: def.Tag}
	s.adopt(&form, w.defs.share(def))
	w.shapesOf.Append(h.index, i)
	s.addMassTo(&b.distribution)
	w.reshaped(h.index)
	w.showShape(i)
	return w.shapeHandle(i)
}

// Remove takes the shape off its body, and wakes what it touched. It does nothing if the shape is already gone.
func (h Shape) Remove() {
	if h.Valid() {
		w := h.world
		w.hideShape(h.index)
		w.releaseShape(h.index)
		w.redistribute(w.shapes[h.index].body)
	}
}

// Shapes visits the body's shapes in the order they were added. The loop may add and remove shapes.
func (h Body) Shapes() iter.Seq[Shape] {
	return func(yield func(Shape) bool) {
		h.get("Shapes")
		w, last := h.world, h.world.shapeCount
		for i := w.shapesOf.First(h.index); i != chain.End && w.shapes[i].serial <= last; {
			current, serial := w.shapeHandle(i), w.shapes[i].serial
			if !yield(current) || !h.Valid() {
				return
			}
			i = w.shapeAfter(h.index, current, serial)
		}
	}
}

// shapeAfter returns the shape that follows one which may have been removed since.
func (w *World) shapeAfter(body int32, current Shape, serial uint64) int32 {
	if current.Valid() {
		return w.shapesOf.Next(current.index)
	}
	for i := range w.shapesOf.All(body) {
		if w.shapes[i].serial > serial {
			return i
		}
	}
	return chain.End
}

// Geometry returns the shape's geometry.
func (h Shape) Geometry() geom3.Geometry { return h.get("Geometry").form.Geometry() }

// Def returns a description of the shape as it is now.
func (h Shape) Def() ShapeDef { return h.get("Def").given() }

// Pose returns the position and rotation of the shape in the world.
func (h Shape) Pose() geom3.Pose { return h.world.shapePose(h.get("Pose")) }

// Bounds returns the smallest box along the world's axes that holds the shape. A plane's is infinite,
// and that of level geometry holds its own bounds as they are turned.
func (h Shape) Bounds() geom3.Bounds {
	s := h.get("Bounds")
	return s.bounds(h.world.shapePose(s))
}

// SetGeometry changes the shape's geometry. It panics on what AddShape would.
func (h Shape) SetGeometry(geometry geom3.Geometry) {
	s, form := h.get("SetGeometry"), prepare("SetGeometry", geometry)
	must("SetGeometry", checkPlane(&form, h.world.bodies[s.body].kind))
	h.world.changeShape(h.index, form, s.given())
}

// SetDef changes every setting of the shape at once, and wakes what it touches. It panics if def is invalid.
//
//	def := shape.Def()
//	def.Friction = phys3.Some(0)
//	shape.SetDef(def)
func (h Shape) SetDef(def ShapeDef) {
	s := h.get("SetDef")
	must("SetDef", def.Validate())
	if def != s.given() {
		h.world.changeShape(h.index, s.form, def)
	}
}

// SetFilter changes which shapes this one meets.
func (h Shape) SetFilter(filter Filter) {
	def := h.get("SetFilter").given()
	def.Filter = filter
	h.SetDef(def)
}

// Enabled reports whether the shape is switched on. It is in play only if its body is enabled too.
func (h Shape) Enabled() bool { return !h.get("Enabled").def.Disabled }

// SetEnabled takes the shape out of play, or puts it back.
func (h Shape) SetEnabled(enabled bool) {
	def := h.get("SetEnabled").given()
	def.Disabled = !enabled
	h.SetDef(def)
}
