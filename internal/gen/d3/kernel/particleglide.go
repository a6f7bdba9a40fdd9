//carom:derive

package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// The kernels here settle what most colliding particles do: miss a shape that stands still, lie on it,
// or slide along it. They mark the rest for particle.Path, whose rules they follow.

// A Ruler divides space into cells. The outermost cells reach to infinity.
type Ruler struct{ Low, Scale, Last, Stride Vec }

// place returns where a point is, in cells.
func (r Ruler) place(point Vec) Vec { return point.sub(r.Low).mul(r.Scale) }

// cell returns the cell of a point along each axis.
func (r Ruler) cell(point Vec) Vec {
	whole := everyAxis(lane.Const(0x1p23)) // adding it rounds to a whole number
	return combine(Float.Min, combine(Float.Max, r.place(point), everyAxis(zero)), r.Last).add(whole).sub(whole)
}

// An Address is the cell that holds the middle of a particle's move.
type Address struct{ Cell lane.Index }

func findCells(m, before *Particle, anchor *ParticleAnchor, a *Address, w *Walls, anchored lane.Bits, r Ruler) {
	w.Slack = lane.Const(1e30)
	a.Cell = r.cell(m.Position.add(before.Position).scale(half).add(anchor.At)).dot(r.Stride).Truncate()
	anchored.Set(zero.Less(taxicab(anchor.At)))
}

// A Cell lists the rows of the solids near it. A negative one stands for a shape with sides, of which the caller picks one.
type Cell struct{ Rows [8]Float }

// A Candidate is a solid that a particle's move comes near.
type Candidate struct {
	Row    lane.Index
	Number Float // the same, as its cell lists it
}

func newCandidate(row Float) Candidate { return Candidate{row.Abs().Truncate(), row} }

// readCells takes the first four candidates from each cell, and marks the particles that have all four.
func readCells(a *Address, first, second, third, fourth *Candidate, sided, crowded lane.Bits, cells lane.Table[Cell]) {
	rows := cells.Gather(a.Cell).Rows
	*first, *second, *third, *fourth = newCandidate(rows[0]), newCandidate(rows[1]), newCandidate(rows[2]), newCandidate(rows[3])
	sided.Set(rows[0].Less(zero))
	crowded.Set(zero.Less(fourth.Number.Abs()))
}

// readCrowdedCells takes the other four.
func readCrowdedCells(a *Address, first, second, third, fourth *Candidate, cells lane.Table[Cell]) {
	rows := cells.Gather(a.Cell).Rows
	*first, *second, *third, *fourth = newCandidate(rows[4]), newCandidate(rows[5]), newCandidate(rows[6]), newCandidate(rows[7])
}

// A Wall is a plane that a solid lies behind, at the same distance from a particle as the solid.
type Wall struct {
	Normal   Vec
	Distance Float
	Row      Float // of the solid
}

func chooseWall(m lane.Mask, yes, no Wall) Wall {
	return Wall{choose(m, yes.Normal, no.Normal), m.Select(yes.Distance, no.Distance), m.Select(yes.Row, no.Row)}
}

func choose(m lane.Mask, yes, no Vec) Vec { return combine(m.Select, yes, no) }

// A Lean is a vector of a few skins along gravity. It biases the order of walls, so that of those that a particle
// touches, the one that it lies on comes first.
type Lean struct{ Down Vec }

func (w Wall) sorted(o Wall, lean Lean) (nearer, farther Wall) {
	swap := o.Distance.Sub(w.Distance).Less(w.Normal.sub(o.Normal).dot(lean.Down))
	return chooseWall(swap, o, w), chooseWall(swap, w, o)
}

// Walls are the two walls nearest to where a particle began the step. Room is the distance to the nearest other one.
// Slack is how far it can go without meeting the shapes that were left out because its move, as it was, missed them.
type Walls struct {
	First, Second Wall
	Room, Slack   Float
}

func (s *Solid) wall(point Vec) Wall {
	out := s.outside(point)
	distance := out.dot(out).Sqrt()
	return Wall{out.scale(one.Div(distance.Max(lane.Const(1e-18)))), distance.Sub(s.Radius), zero}
}

func (c *Candidate) wall(before *Particle, solids lane.Table[Solid]) Wall {
	solid := solids.Gather(c.Row)
	wall := solid.wall(before.Position)
	wall.Row = c.Number.Abs()
	return wall
}

// probeFirst takes in the first candidate, and marks the particles that have another.
func probeFirst(before *Particle, c, next *Candidate, w *Walls, more lane.Bits, solids lane.Table[Solid]) {
	more.Set(zero.Less(next.Number.Abs()))
	far := lane.Const(1e30)
	w.First, w.Second, w.Room = c.wall(before, solids), Wall{everyAxis(zero), far, zero}, far
}

// probeSecond is probeNext for the second candidate, which has only one wall to be sorted against.
func probeSecond(before *Particle, c, next *Candidate, w *Walls, more lane.Bits, solids lane.Table[Solid], lean Lean) {
	more.Set(zero.Less(next.Number.Abs()))
	w.First, w.Second = w.First.sorted(c.wall(before, solids), lean)
}

// probeNext takes in one more candidate, and marks the particles that have yet another.
func probeNext(before *Particle, c, next *Candidate, w *Walls, more lane.Bits, solids lane.Table[Solid], lean Lean) {
	more.Set(zero.Less(next.Number.Abs()))
	var other Wall
	w.First, other = w.First.sorted(c.wall(before, solids), lean)
	w.Second, other = w.Second.sorted(other, lean)
	w.Room = w.Room.Min(other.Distance)
}

// A Material is how the particles of one system collide with shapes.
type Material struct {
	Radius, Restitution, Friction Float
	Size                          Float // m, added to a particle's distance from the origin to give its skin
	Touching                      Float // the gap, in skins, within which it lies on a wall
	Margin                        Float // m: how far from the middle of its move its candidates were sought
}

// A glider is a particle on its way along some walls.
type glider struct {
	Material
	move, velocity Vec
	halfway        Vec // half of the move that it would make without walls
	before, gain   Vec // its first velocity, and what the step has added
	skin           Float
	doubt          Float // positive if it needs a path of its own
	met            Float // one if it has hit a wall, and else zero
}

func absolute(v Vec) Vec { return combine(func(a, _ Float) Float { return a.Abs() }, v, v) }

func taxicab(v Vec) Float { return fold(Float.Add, absolute(v)) }

// stopped removes from a velocity or a move its part into a wall, and applies the friction that goes with that.
func (g *glider) stopped(v, normal Vec) Vec {
	outward := v.dot(normal)
	return g.pushed(v, normal, outward.Neg().Max(zero), outward.Max(zero))
}

// pushed returns a velocity or a move that a push along a normal has brought to an outward part, with the friction of that push.
func (g *glider) pushed(v, normal Vec, push, outward Float) Vec {
	slide := v.sub(normal.scale(v.dot(normal)))
	return slide.scale(one.Sub(push.Mul(g.Friction).Div(slide.dot(slide).Sqrt()).Min(one))).add(normal.scale(outward))
}

// liftAt returns how far a hit at a gap lifts the glider.
func (g *glider) liftAt(gap Float) Float { return g.skin.Sub(gap).Max(zero).Min(g.skin) }

func (g *glider) gapTo(w Wall) Float { return w.Distance.Sub(g.Radius).Sub(g.skin.Add(g.skin)) }

// meet lets a wall stop the glider. It returns how far the glider may move towards the wall, and how it is lifted clear.
func (g *glider) meet(w Wall, touching Float) (room Float, lift Vec) {
	gap := g.gapTo(w)
	room = gap.AtMost(touching.Mul(g.skin)).Select(zero, gap)
	hits := room.Less(g.move.dot(w.Normal).Neg())
	rebound := g.before.dot(w.Normal).Mul(g.Restitution).Neg().Sub(g.gain.dot(w.Normal).Neg().Max(zero))
	g.doubt = hits.Select(room.Max(rebound), zero).Max(gap.Add(g.skin).Neg()).Max(g.doubt)
	g.met = hits.Select(one, g.met)
	g.move, g.velocity = choose(hits, g.stopped(g.move, w.Normal), g.move), choose(hits, g.stopped(g.velocity, w.Normal), g.velocity)
	return room, w.Normal.scale(hits.Select(g.liftAt(gap), zero))
}

// keepInCrease keeps a glider that the second wall has turned from going back into a first that it lies on.
func (g *glider) keepInCrease(w *Walls, room Float) {
	back := w.First.Normal.sub(w.Second.Normal.scale(w.First.Normal.dot(w.Second.Normal)))
	back = back.scale(room.AtMost(zero).Select(one.Div(back.dot(back).Max(lane.Const(1e-4))), zero))
	g.move = g.move.sub(back.scale(g.move.dot(w.First.Normal).Min(zero)))
	g.velocity = g.velocity.sub(back.scale(g.velocity.dot(w.First.Normal).Min(zero)))
}

func newGlider(m, before *Particle, c Material) glider {
	g := glider{Material: c, move: m.Position.sub(before.Position), velocity: m.Velocity, before: before.Velocity, met: zero}
	g.halfway, g.gain = g.move.scale(half), m.Velocity.sub(before.Velocity)
	g.skin = taxicab(before.Position).Add(taxicab(g.move)).Add(c.Size).Mul(lane.Const(tuning.SkinPerDistance))
	g.doubt = fold(Float.Max, absolute(g.halfway)).Sub(c.Margin)
	return g
}

// overreach is positive if the glider's move may reach something at a distance.
func (g *glider) overreach(distance Float) Float {
	return taxicab(g.move).Add(g.Radius).Add(g.skin).Sub(distance)
}

// sift marks the particles that lie on a wall. If none in a batch does, the batch can skip glide, so sift also marks
// those that would then need a path.
func sift(m, before *Particle, w *Walls, needsPath, lying lane.Bits, c Material) {
	g := newGlider(m, before, c)
	first, second := g.gapTo(w.First), g.gapTo(w.Second)
	into := first.Add(g.move.dot(w.First.Normal)).Min(second.Add(g.move.dot(w.Second.Normal))).Neg()
	needsPath.Set(zero.Less(g.doubt.Max(into).Max(g.overreach(w.Room))))
	lying.Set(first.Min(second).AtMost(c.Touching.Mul(g.skin)))
}

func glide(m, before *Particle, w *Walls, needsPath lane.Bits, c Material) {
	g := newGlider(m, before, c)

	// For a moving particle, a second wall that faces much the same way may be only an internal edge of a flush neighbour.
	solid := w.First.Normal.dot(w.Second.Normal).Sub(half).Min(taxicab(before.Velocity).Sub(g.skin)).AtMost(zero)
	firstRoom, firstLift := g.meet(w.First, c.Touching)
	secondRoom, secondLift := g.meet(w.Second, solid.Select(c.Touching, one.Neg()))
	g.keepInCrease(w, firstRoom.Add(secondRoom))

	// The new move must stay clear of all walls, and within the region in which candidates were sought.
	end := before.Position.add(firstLift).add(secondLift).add(g.move)
	clearance := g.move.dot(w.First.Normal).Add(firstRoom).Min(g.move.dot(w.Second.Normal).Add(secondRoom))
	strayed := fold(Float.Max, absolute(g.move.sub(g.halfway))).Sub(g.Margin)
	g.doubt = zero.Less(g.met).Select(clearance.Neg().Sub(g.skin.Mul(lane.Const(0.25))).Max(strayed).Max(taxicab(g.move).Sub(w.Slack)), zero).Max(g.doubt)
	g.doubt = g.overreach(w.Room).Max(g.doubt)

	needsPath.Set(zero.Less(g.doubt))
	settled := g.doubt.AtMost(zero).And(zero.Less(g.met))
	m.Position, m.Velocity = choose(settled, end, m.Position), choose(settled, flushed(g.velocity), m.Velocity)
}
