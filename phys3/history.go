//carom:derive

package phys3

import (
	"errors"

	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/query"
)

// A History remembers where a world's shapes were in its last steps, so that a server can judge a shot by what the
// player saw. It changes nothing in the world, and is in no checkpoint or snapshot.
type History struct {
	world *World
	inner query.History
	past  Past
}

// A Past is a moment that a [History] remembers. Give it to any query as [QueryFilter.Past].
type Past struct {
	world *World
	inner query.Past
}

// NewHistory returns a history of a world that reaches back so many steps, and records the present one.
func NewHistory(w *World, steps int) *History {
	must("NewHistory", check.Range("steps", float64(steps), 0, check.Unlimited))
	h := &History{world: w, inner: query.History{Steps: steps}, past: Past{world: w}}
	h.Record()
	return h
}

// Record notes where every shape is. Call it after each step. After a rollback it replaces the steps that were undone.
func (h *History) Record() { h.inner.Record(&h.world.sim.Store) }

// Span returns the first and the last step that the history has, counted as in [Stats.Steps].
func (h *History) Span() (first, last int) { return h.inner.Span() }

// At returns the moment after so many steps, which may lie between two. The number may come from a client: one outside the
// [History.Span] counts as its nearer end, and NaN as the last step. The moment holds until At is called again or the world changes.
//
// Queries then see each shape where it was, with the geometry and filter that it has now. They miss those that have been
// added, removed or disabled since.
func (h *History) At(step float64) *Past {
	h.inner.Rewind(&h.world.sim.Store, step, &h.past.inner)
	return &h.past
}

var errOtherPast = errors.New("phys3: QueryFilter.Past: must be of the same world")

func (p *Past) in(w *World) *query.Past {
	if p == nil {
		return nil
	}
	if p.world != w {
		panic(errOtherPast)
	}
	return &p.inner
}
