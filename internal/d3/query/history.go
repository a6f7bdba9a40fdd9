//carom:derive

package query

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/d3/tree"
	"github.com/carom-physics/carom/internal/slot"
)

// A History remembers where shapes were in some recent steps. It keeps the last of them whole, and how to undo each.
type History struct {
	Steps int // that it reaches back

	places []place // by shape, in the last frame
	frames []frame // oldest first
}

// A place is where a shape was. The zero value stands for one that was not in play.
type place struct {
	generation uint32
	pose       geom3.Pose
}

// A frame is one step, and the places that its shapes had in the frame before.
type frame struct {
	step    int
	changes []change
}

type change struct {
	shape int32
	was   place
}

func placeOf(st *store.Store, shape int32) place {
	if s := &st.Shapes[shape]; s.InPlay {
		return place{st.ShapeSlots.Generation(shape), st.PoseOf(s)}
	}
	return place{}
}

func (f *frame) undo(places []place) {
	for i := range f.changes {
		places[f.changes[i].shape] = f.changes[i].was
	}
}

// Record notes where the shapes are now. It replaces the frames of this step and later ones, which were rolled back.
func (h *History) Record(st *store.Store) {
	var spare []change
	for n := len(h.frames) - 1; n >= 0 && h.frames[n].step >= st.Steps; n-- {
		h.frames[n].undo(h.places)
		spare, h.frames = h.frames[n].changes, h.frames[:n]
	}
	for len(h.frames) > 0 && h.frames[0].step < st.Steps-h.Steps {
		spare, h.frames = h.frames[0].changes, slices.Delete(h.frames, 0, 1)
	}
	f := frame{st.Steps, spare[:0]}
	h.places = slot.Grow(h.places, int32(len(st.Shapes))-1)
	for i := range int32(len(st.Shapes)) {
		if now := placeOf(st, i); now != h.places[i] {
			f.changes, h.places[i] = append(f.changes, change{i, h.places[i]}), now
		}
	}
	h.frames = append(h.frames, f)
}

// Span returns the first and the last step that it has recorded.
func (h *History) Span() (first, last int) { return h.frames[0].step, h.frames[len(h.frames)-1].step }

// A Past is where shapes were at one time, for queries on the world as it is now.
type Past struct {
	places []place
	moved  []bool    // by shape: it was somewhere else, and so is in the tree
	tree   tree.Tree // of those, where they were
}

// Rewind sets a past to a time in steps. One outside the Span counts as the nearer end.
func (h *History) Rewind(st *store.Store, time float64, p *Past) {
	p.places = append(p.places[:0], h.places...)
	for n := len(h.frames) - 1; n > 0 && time < float64(h.frames[n].step); n-- {
		f, before := &h.frames[n], float64(h.frames[n-1].step)
		if time <= before {
			f.undo(p.places)
			continue
		}
		for _, c := range f.changes {
			if then := p.places[c.shape]; then.generation == c.was.generation {
				c.was.pose = c.was.pose.Lerp(then.pose, (time-before)/(float64(f.step)-before))
			}
			p.places[c.shape] = c.was
		}
	}
	p.index(st)
}

func (p *Past) index(st *store.Store) {
	p.moved = slot.Grow(p.moved, int32(len(p.places))-1)
	for i := range int32(len(p.places)) {
		if p.moved[i] {
			p.tree.Remove(i)
		}
		then := &p.places[i]
		p.moved[i] = p.had(st, i) && !st.Shapes[i].Form.IsPlane() && then.pose != st.PoseOf(&st.Shapes[i])
		if p.moved[i] {
			p.tree.Insert(i, st.Shapes[i].Form.Bounds(then.pose))
		}
	}
	p.tree.Refit()
}

// had reports whether a shape is in play, and was then.
func (p *Past) had(st *store.Store, shape int32) bool {
	return int(shape) < min(len(p.places), len(st.Shapes)) && st.Shapes[shape].InPlay && p.places[shape].generation == st.ShapeSlots.Generation(shape)
}
