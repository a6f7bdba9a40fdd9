//carom:derive

package phys3

import (
	"errors"

	"github.com/carom-physics/carom/internal/d3/query"
)

// A QueryFilter says which shapes a query sees. The zero value sees every solid shape.
//
// Queries allocate nothing, as long as a slice that they append to has room.
type QueryFilter struct {
	// Layers, unless it is zero, limits the query to shapes in at least one of them.
	Layers Layers
	// Ignores leaves out shapes in any of these layers.
	Ignores Layers
	// Skip leaves out the shapes of one body, such as the one that is looking.
	Skip Body
	// Sensors lets the query see sensors too.
	Sensors bool
	// SkipLeaving makes a cast leave out what it starts in and does not go deeper into, such as the floor that a
	// crate has sunk into a little. What it does go deeper into is hit at once, with the shortest way out as the Normal.
	SkipLeaving bool
	// Past, unless it is nil, has the query see shapes where they were: see [History.At].
	Past *Past

	where *condition // behind a pointer, so that filters can be compared
}

// A condition is one of the functions of a filter.
type condition struct {
	accept func(Shape) bool
	next   *condition
}

var errNoAccept = errors.New("phys3: Where: accept: must not be nil")

// Where returns a filter that sees only those of f's shapes that a function accepts, say to skip a whole ragdoll.
// A query may ask about any shape near it, in any order and more than once. The function must not change the world.
func (f QueryFilter) Where(accept func(Shape) bool) QueryFilter {
	if accept == nil {
		panic(errNoAccept) // not by must, so that Where is inlined and allocates nothing
	}
	f.where = &condition{accept, f.where}
	return f
}

func (f *QueryFilter) inner(w *World) query.Filter {
	return query.Filter{Mask: maskOf(f.Layers, f.Ignores), Skip: f.Skip.in(w), Sensors: f.Sensors, Past: f.Past.in(w), Accept: func(shape int32) bool {
		for c := f.where; c != nil; c = c.next {
			if !c.accept(w.shape(shape)) {
				return false
			}
		}
		return true
	}}
}
