//carom:derive

package phys3

import (
	"errors"
	"fmt"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/level"
	"github.com/carom-physics/carom/internal/tuning"
)

var errNotGrid = errors.New("the shape is not a grid")

func (h Shape) cells(call string) *level.Cells {
	cells := h.get(call).form.Cells()
	if cells == nil {
		must(call, errNotGrid)
	}
	return cells
}

// HasCell reports whether a cell of a grid is solid. It panics if the shape is not a grid.
func (h Shape) HasCell(cell geom3.Cell) bool {
	return h.cells("HasCell").Has(collide.Coordinates(cell))
}

// SetCell makes a cell of a grid solid or empty, and wakes the bodies next to it. It panics if the shape is not a grid,
// or the cell is out of [geom3.CellRange].
//
// No [geom3.Grid] that you hold ever changes. [Shape.Geometry] returns the same pointer until a cell has changed,
// and then another: so a renderer knows when to redraw. The first change after each such call copies the grid.
func (h Shape) SetCell(cell geom3.Cell, solid bool) {
	cells, at := h.cells("SetCell"), collide.Coordinates(cell)
	if !level.InRange(at) {
		must("SetCell", fmt.Errorf("cell: must be from %d to %d, got %v", -geom3.CellRange, geom3.CellRange-1, cell))
	}
	if cells.Has(at) == solid {
		return
	}
	w, s := h.world, &h.world.shapes[h.index]
	before, pose := s.bounds(geom3.Pose{}), w.shapePose(s)
	s.form.FlipCell(cell)
	s.adopt(&s.form, s.def)
	if !s.inPlay {
		return
	}
	if s.bounds(geom3.Pose{}) != before {
		w.broad.Remove(h.index)
		w.broad.Add(h.index, s.bounds(pose), w.bodies[s.body].kind != Static)
		w.bodies[s.body].measured = false
	}
	w.broad.Renew(h.index)
	var changed collide.Part
	s.form.SetPart(&changed, &pose, cells.Code(at))
	w.disturbAround(h.index, changed.Shape.Bounds(changed.Pose))
}

// disturbAround follows a change to a shape within a box. The cover of its neighbours' features may have changed too.
func (w *World) disturbAround(index int32, box geom3.Bounds) {
	s := &w.shapes[index]
	if s.def.Sensor || w.sensors > 0 {
		for end := range w.contactsOf.All(index) {
			w.contacts[end/2].unchecked = w.contacts[end/2].sensor
		}
	}
	if s.def.Sensor {
		return
	}
	// A sleeper's box in the tree may be tight, so that it only just fails to touch what it leans on.
	w.scratch.indices = w.broad.Within(box.Grow(float64(box.Size().Len()*tuning.PaddingPerSize)), w.scratch.indices)
	slices.Sort(w.scratch.indices)
	for _, other := range w.scratch.indices {
		if _, _, collides := w.solidPair(index, other); collides {
			w.wake(w.shapes[other].body)
			for c := range w.solverContacts(w.shapes[other].body) {
				w.solver.Expire(c)
			}
		}
	}
}
