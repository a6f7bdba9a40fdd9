//carom:derive

// Package broad finds the shapes whose padded boxes have come to overlap.
//
// It stores no pairs. A pair is new if its boxes overlap now and did not when pairs were last found,
// so the result depends on the boxes alone, never on the structure of a tree.
package broad

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/tree"
	"github.com/carom-physics/carom/internal/slot"
)

type home uint8

const (
	staticTree home = iota
	movingTree
	buriedTree // moving shapes that never pair with each other
	staticPlane
	movingPlane // may turn any way within a step, so it overlaps everything
	nowhere
)

// A Mark says what has happened to a shape since pairs were last found.
type Mark uint8

const (
	// Moved shapes have a new box.
	Moved Mark = 1 + iota
	// Renewed shapes lose all their pairs, and find them afresh.
	Renewed
	// Added shapes are Renewed, and have just been given their place.
	Added
)

// A Phase holds a box for each shape. Its zero value is empty.
type Phase struct {
	trees  [3]tree.Tree   `save:"rebuilt"`
	planes []int32        `save:"rebuilt"`
	boxes  []geom3.Bounds // a plane's holds a point on it in Min and its normal in Max
	olds   []geom3.Bounds // as they were when pairs were last found
	homes  []home         `save:"rebuilt"`
	marks  []Mark
	marked []int32
	buried []bool // by shape, up to the highest that has been buried: for snapshots, which rebuild homes

	// Queries may run at once from many goroutines; the first brings the trees up to date.
	stale     atomic.Bool `save:"rebuilt"`
	refitting sync.Mutex  `save:"scratch"`
}

// Add enters a shape with finite bounds.
func (p *Phase) Add(shape int32, box geom3.Bounds, moving bool) {
	home := staticTree
	if moving {
		home = movingTree
	}
	p.enter(shape, box, home)
	p.trees[home].Insert(shape, box)
	p.stale.Store(true)
}

// AddPlane enters a plane.
func (p *Phase) AddPlane(shape int32, point, normal geom3.Vec, moving bool) {
	home := staticPlane
	if moving {
		home = movingPlane
	}
	p.enter(shape, geom3.Bounds{Min: point, Max: normal}, home)
	at, _ := slices.BinarySearch(p.planes, shape)
	p.planes = slices.Insert(p.planes, at, shape)
}

func (p *Phase) enter(shape int32, box geom3.Bounds, home home) {
	p.boxes, p.olds = slot.Grow(p.boxes, shape), slot.Grow(p.olds, shape)
	p.homes, p.marks = slot.Grow(p.homes, shape), slot.Grow(p.marks, shape)
	p.boxes[shape], p.olds[shape], p.homes[shape] = box, box, home
	p.mark(shape, Added)
}

// Remove takes a shape out.
func (p *Phase) Remove(shape int32) {
	if home := p.homes[shape]; home <= buriedTree {
		p.trees[home].Remove(shape)
		p.stale.Store(true)
	} else {
		p.planes = slices.DeleteFunc(p.planes, func(plane int32) bool { return plane == shape })
	}
	if p.IsBuried(shape) {
		p.buried[shape] = false
	}
	p.homes[shape] = nowhere
	p.Renew(shape)
}

// Box returns the box of a shape that is not a plane.
func (p *Phase) Box(shape int32) *geom3.Bounds { return &p.boxes[shape] }

// Moved records that the caller has changed a moving shape's Box.
func (p *Phase) Moved(shape int32) {
	p.trees[p.homes[shape]].Move(shape, p.boxes[shape])
	p.mark(shape, Moved)
	if !p.stale.Load() {
		p.stale.Store(true)
	}
}

// Cover grows a moving shape's box until it holds another.
func (p *Phase) Cover(shape int32, box geom3.Bounds) {
	if own := p.Box(shape); !own.Contains(box) {
		*own = own.Union(box)
		p.Moved(shape)
	}
}

// Renew marks a shape as Renewed.
func (p *Phase) Renew(shape int32) { p.mark(shape, Renewed) }

func (p *Phase) mark(shape int32, mark Mark) {
	if p.marks[shape] == 0 {
		p.marked = append(p.marked, shape)
	}
	p.marks[shape] = max(p.marks[shape], mark)
}

// MarkOf returns a shape's mark, or zero.
func (p *Phase) MarkOf(shape int32) Mark { return p.marks[shape] }

// Marked lists the shapes that have a mark.
func (p *Phase) Marked() []int32 { return p.marked }

// ClearMarks is called once the pairs of all marked shapes have been found.
func (p *Phase) ClearMarks() {
	for _, shape := range p.marked {
		p.marks[shape], p.olds[shape] = 0, p.boxes[shape]
	}
	p.marked = p.marked[:0]
}

// Refit brings the trees up to date. It is safe from many goroutines.
func (p *Phase) Refit() {
	if !p.stale.Load() {
		return
	}
	p.refitting.Lock()
	defer p.refitting.Unlock()
	if p.stale.Load() {
		for i := range p.trees {
			p.trees[i].Refit()
		}
		p.stale.Store(false)
	}
}

// Trees returns the trees of static, moving and buried shapes, up to date. With Planes they hold every shape.
func (p *Phase) Trees() *[3]tree.Tree {
	p.Refit()
	return &p.trees
}

// Planes lists the planes in rising order.
func (p *Phase) Planes() []int32 { return p.planes }

// reaches reports whether a box touches the solid side of a plane.
func reaches(box, plane *geom3.Bounds) bool {
	point, normal := plane.Min, plane.Max
	return box.Center().Sub(point).Dot(normal) <= float64(box.Size().Dot(normal.Abs())/2)
}

func everywhere() geom3.Bounds {
	const far = 1e30
	return geom3.Bounds{Min: space.Uniform(-far), Max: space.Uniform(far)}
}
