//carom:derive

package ccd

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/d3/tree"
)

// A fence keeps the replay of a region from all others. That replay changes only bodies that are wholly inside, and
// sends none out. So no other sees what it changes, and it does just what a replay of the whole world would do there.
// If it needs more it has breached the fence: it stops, and is undone.
type fence struct {
	fenced, breached bool
	inside           geom3.Bounds

	// All workers read the broad phase, so the boxes that have grown wait here.
	grown     []sweptBox
	grownTree tree.Tree // of places in grown
}

func (p *replay) resetFence() {
	for n := range p.grown {
		p.grownAt[p.grown[n].shape] = 0
		p.grownTree.Remove(int32(n))
	}
	p.grown, p.breached = p.grown[:0], false
}

// require breaches the fence unless a condition holds, and returns that.
func (p *replay) require(holds bool) bool {
	p.breached = p.breached || !holds
	return holds
}

// claim reports whether the replay may change a body, if that is dynamic. If not, the fence is breached.
func (p *replay) claim(body int32) bool { return !p.fenced || p.require(p.encloses(body)) }

func (p *replay) encloses(body int32) bool {
	b := &p.st.Bodies[body]
	if b.Type != store.Dynamic {
		return true
	}
	for i := range p.st.ShapesOf.All(body) {
		if s := &p.st.Shapes[i]; s.InPlay && !s.Def.Sensor && !p.inside.Contains(*p.st.Broad.Box(i)) {
			return false
		}
	}
	return p.inside.ContainsPoint(b.Center) // it may have no shapes
}

// cover grows a shape's box until it holds another, and reports whether the fence allows that.
func (p *replay) cover(shape int32, box geom3.Bounds) bool {
	if !p.fenced {
		p.st.Broad.Cover(shape, box)
		return true
	}
	if n := p.grownAt[shape] - 1; n >= 0 {
		if own := &p.grown[n].box; !own.Contains(box) {
			*own = own.Union(box)
			p.grownTree.Move(n, *own)
		}
	} else if own := p.st.Broad.Box(shape); !own.Contains(box) {
		p.grownTree.Insert(int32(len(p.grown)), own.Union(box))
		p.grown = append(p.grown, sweptBox{shape, own.Union(box)})
		p.grownAt[shape] = int32(len(p.grown))
	}
	return p.require(p.inside.Contains(box) || p.st.Shapes[shape].Def.Sensor)
}

// within returns the unburied shapes whose boxes overlap a box, in no fixed order. They hold until the next call.
func (p *replay) within(box geom3.Bounds) []int32 {
	p.near = p.st.Broad.WithinUnburied(box, p.near)
	if len(p.grown) == 0 {
		return p.near
	}
	p.grownTree.Refit()
	found := p.near
	p.near = p.grownTree.Overlaps(box, found)
	kept := p.near[:len(found)]
	for _, n := range p.near[len(found):] {
		if g := &p.grown[n]; box.Overlaps(g.box) && !p.st.Broad.IsBuried(g.shape) && !box.Overlaps(*p.st.Broad.Box(g.shape)) {
			kept = append(kept, g.shape)
		}
	}
	return kept
}
