//carom:derive

package particle

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/tuning"
)

// Obstacles holds the shapes that the particles of one store may hit in a step, in the form that the kernels take.
type Obstacles struct {
	All []Obstacle
	// Spread, in m, is the farthest that the kernels' solids are from the store's origin. It adds to their rounding.
	Spread float64

	origin     geom3.Vec      // what follows is relative to it
	boxes      []geom3.Bounds // by obstacle
	heads      []uint32       // by obstacle, its first row
	grid       grid
	solids     []solidRow
	rows       []row         // one for each solid
	sideLists  []sideListRow // by the row of an obstacle, up to the last that has sides
	sidePlanes []sidePlanesRow
}

// A row tells what a solid stands for. An obstacle has one, and after it one for each of its sides.
type row struct {
	collide.Side
	obstacle, sides int32
}

// The first three rows stand for no shape. The kernels see nothing and missed as very far away, and leave a particle
// that is near anything to a Path. The row called nothing also ends a list.
const nothing, missed, anything = 0, 1, 2

const (
	mostSides  = 32
	mostSpread = 2 * originGrid
	endless    = 1e30
	mostRows   = 1 << 20 // past it a hull gets no sides, so that every row's number is exact in a float32
)

// Reset removes all obstacles.
func (c *Obstacles) Reset(s *Store) {
	c.origin, c.Spread = s.origin, 0
	c.All, c.boxes, c.heads = c.All[:0], c.boxes[:0], c.heads[:0]
	c.solids = append(c.solids[:0], solidRow{Radius: -endless}, solidRow{Radius: -endless}, solidRow{Radius: endless})
	c.rows = append(c.rows[:0], row{}, row{}, row{})
	c.sideLists, c.sidePlanes = append(c.sideLists[:0], sideListRow{}), append(c.sidePlanes[:0], noSides())
}

// Add adds an obstacle, whose shape has this form.
func (c *Obstacles) Add(o Obstacle, form *collide.Shape) {
	pose := geom3.Pose{Position: o.Pose.Position.Sub(c.origin), Rotation: o.Pose.Rotation}
	box, reach := form.Bounds(pose), taxicab(pose.Position)
	if normal, ok := form.PlaneNormal(); !ok {
		reach += 2 * form.Reach(geom3.Vec{})
		if o.Moved {
			before := o.Motion.Inverse().Mul(o.Pose)
			before.Position = before.Position.Sub(c.origin)
			box = box.Union(form.Bounds(before))
		}
	} else if !o.Moved {
		box = behind(pose.Position, pose.Rotation.Apply(normal))
	}
	c.boxes, c.heads = append(c.boxes, box.Grow(float64(reach*tuning.SkinPerDistance*touchingSkins))), append(c.heads, uint32(len(c.rows)))
	c.solids, c.rows = append(c.solids, c.solids[anything]), append(c.rows, row{obstacle: int32(len(c.All))})
	c.All = append(c.All, o)
	if o.Form != nil && !o.Moved && o.Conveyor == (geom3.Vec{}) && o.OneWay == (geom3.Vec{}) {
		c.describe(form, pose)
	}
}

// describe tells the kernels the form of the last obstacle, if it is one that they can treat.
func (c *Obstacles) describe(form *collide.Shape, pose geom3.Pose) {
	head := len(c.rows) - 1
	block, isBlock := form.Block()
	normal, isPlane := form.PlaneNormal()
	center := pose.Apply(block.Pose.Position)
	normal = pose.Rotation.Apply(normal)
	if isPlane {
		center = normal.Scale(normal.Dot(pose.Position))
	}
	switch sides := form.Sides(); {
	case taxicab(center) > mostSpread:
		return
	case isPlane:
		c.solids[head] = sideSolid(collide.Side{Normal: normal, Offset: normal.Dot(center)}, 0)
	case isBlock:
		c.solids[head] = blockSolid(&block, pose.Mul(block.Pose))
	case sides > 0 && sides <= mostSides && head < mostRows:
		c.describeSides(form, pose)
	default:
		return
	}
	c.Spread = max(c.Spread, taxicab(center))
}

func sideSolid(side collide.Side, radius float64) solidRow {
	half := space.Uniform(endless)
	half.Y = 0
	return solidRow{Center: narrow(side.Normal.Scale(side.Offset)), Up: narrow(side.Normal), Half: narrow(half), Depth: endless, Radius: float32(radius)}
}

// Finish builds the grid for a step of particles of some radius, once all obstacles have been added.
func (c *Obstacles) Finish(s *Store, radius, seconds float64) {
	c.grid.lay(s, c.boxes, seconds)
	margin := radius + float64((c.Spread+radius+leastSize)*tuning.SkinPerDistance*touchingSkins)
	for i, head := range c.heads {
		box := c.boxes[i].Grow(margin)
		if c.rows[head].sides == 0 {
			c.grid.add(box, float32(head))
			continue
		}
		c.grid.addEach(box, func(center geom3.Vec, reach float64) float32 { return c.sideFor(head, center, reach, margin) })
	}
}

// Near appends the obstacles that a particle may hit on a move. It reports false if the move is too long for the grid
// to tell, or the cell is too full.
func (c *Obstacles) Near(from, move geom3.Vec, into []int32) ([]int32, bool) {
	cell := c.grid.cellOf(from.Sub(c.origin).AddScaled(move, 0.5))
	if cell.Rows[0] == overfull || space.Least(move.Abs().Neg()) < -2*c.grid.margin {
		return into, false
	}
	for _, listed := range &cell.Rows {
		if listed == nothing {
			break
		}
		into = append(into, c.rows[int(simd.Abs(listed))].obstacle)
	}
	return into, true
}

// behind returns the bounds of the solid side of a plane. Only one that is square to an axis has any that are finite.
func behind(point, normal geom3.Vec) geom3.Bounds {
	square := taxicab(normal) == -space.Least(normal.Abs().Neg())
	beyond := func(x float64) float64 {
		if square && x > 0 {
			return 0
		}
		return math.Inf(1)
	}
	return geom3.Bounds{Min: point.Sub(perAxis(normal.Neg(), beyond)), Max: point.Add(perAxis(normal, beyond))}
}
