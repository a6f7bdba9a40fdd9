//carom:derive

// Package event holds what the last step reported. Events name things by handle, so they outlast removals.
package event

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/slot"
)

// A Touch is the beginning or the end of a touch between two solid shapes, or of a visit of shape B to sensor A.
type Touch struct {
	A, B  slot.Handle
	Began bool
}

// An Impact is a collision of two shapes.
type Impact struct {
	A, B          slot.Handle
	Point, Normal geom3.Vec // the normal points from A to B
	Speed         float64   // m/s of approach
	Impulse       float64   // N·s along the normal
	Time          float64   // s from the start of the step
	Part          int
	Cell          geom3.Cell
	GaveWay       bool
	MaterialTag   uint64 // of A there
}

// A Break is a joint that gave way, with the load that it bore.
type Break struct {
	Joint  slot.Handle
	Force  geom3.Vec
	Torque geom3.Angular
}

// Lists holds the events of one world. Its zero value is empty.
type Lists struct {
	Touches, Visits      Log[Touch]
	Impacts              []Impact
	Breaks               []Break
	Moved, Slept, Faults []slot.Handle // bodies

	order []timing `save:"scratch"`
}

// Clear begins a step.
func (e *Lists) Clear() {
	e.Touches.Clear()
	e.Visits.Clear()
	e.Impacts, e.Breaks = e.Impacts[:0], e.Breaks[:0]
	e.Moved, e.Slept, e.Faults = e.Moved[:0], e.Slept[:0], e.Faults[:0]
}

// Publish ends a step.
func (e *Lists) Publish() {
	e.Touches.Publish()
	e.Visits.Publish()
}

// A timing is an impact's time and its place in the list. These are much lighter to sort than the impacts.
type timing struct {
	time  float64
	place int
}

// SortImpacts puts the impacts in order of time. Those of one time keep their order.
func (e *Lists) SortImpacts() {
	impacts, order := e.Impacts, e.order[:0]
	for i := range impacts {
		order = append(order, timing{impacts[i].Time, i})
	}
	slices.SortFunc(order, func(a, b timing) int {
		if a.time < b.time || a.time == b.time && a.place < b.place {
			return -1
		}
		return 1
	})
	for start := range order { // each cycle of the permutation in turn
		for at := start; order[at].place != at; {
			next := order[at].place
			order[at].place = at
			if next != start {
				impacts[at], impacts[next] = impacts[next], impacts[at]
				at = next
			}
		}
	}
	e.order = order
}
