//carom:derive

package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

// The kernels here take the particles that glide has left, packed together, through one hit on a shape that stands still.
// They follow the rules of particle.Path, and leave to it any particle that may hit a second.

// A Flight is a particle's way to the solid that it may hit.
type Flight struct {
	Target   lane.Index
	Other    Wall // the wall that it must stay clear of
	Skin     Float
	Fraction Float // of its move
	Normal   Vec   // of the target, and Gap to it, after that fraction
	Gap      Float
	Foot     Vec // the nearest point of the target's core from there
}

// aimFlight chooses, of the two nearest walls, the one that a particle would cross first.
func aimFlight(m, before *Particle, w *Walls, f *Flight, c Material) {
	g := newGlider(m, before, c)
	crossing := func(w Wall) Float {
		return g.gapTo(w).Max(zero).Div(g.move.dot(w.Normal).Neg().Max(lane.Const(1e-30))).Min(one)
	}
	first, second := crossing(w.First), crossing(w.Second)
	swap := second.Less(first)
	f.Target, f.Other = swap.Select(w.Second.Row, w.First.Row).Truncate(), chooseWall(swap, w.First, w.Second)
	f.Skin, f.Fraction = g.skin, first.Min(second)
	f.Gap, f.Normal = one, everyAxis(zero)
}

// closeIn takes a round of Newton's method, which never passes the target, and measures the gap that is left.
func closeIn(m, before *Particle, f *Flight, solids lane.Table[Solid], c Material) {
	move := m.Position.sub(before.Position)
	approach := move.dot(f.Normal).Neg()
	f.Fraction = f.Fraction.Add(zero.Less(approach).Select(f.Gap.Max(zero).Div(approach), zero)).Min(one)
	at, solid := before.Position.add(move.scale(f.Fraction)), solids.Gather(f.Target)
	wall := solid.wall(at)
	f.Normal, f.Gap = wall.Normal, wall.Distance.Sub(c.Radius).Sub(f.Skin.Add(f.Skin))
	f.Foot = at.sub(wall.Normal.scale(wall.Distance.Add(solid.Radius)))
}

// A Rebound is what turn needs of a whole system.
type Rebound struct {
	Material
	Ruler      Ruler
	Keep, Once Float // see Hop
}

// turn finishes the step of each particle that hits only its target, or misses it. It marks the others, and leaves them.
func turn(m, before *Particle, w *Walls, f *Flight, needsPath lane.Bits, c Rebound) {
	g := newGlider(m, before, c.Material)
	whole, rest := g.move, one.Sub(f.Fraction)
	hits := f.Gap.Less(whole.dot(f.Normal).Neg().Mul(rest))
	kept := rest.Add(f.Fraction.Mul(c.Keep)).Max(lane.Const(1e-30))
	contact := whole.scale(f.Fraction)

	arrival := before.Velocity.add(g.gain.scale(f.Fraction))
	approach := arrival.dot(f.Normal).Neg()
	rebound := approach.Mul(c.Restitution)
	kick := g.pushed(arrival, f.Normal, approach.Add(rebound), rebound).sub(arrival)
	kick = kick.scale(g.gain.dot(f.Normal).Neg().Max(zero).Less(rebound).Select(one.Div(kept), zero))
	move := g.stopped(whole.scale(rest).add(kick.scale(c.Once.Mul(rest))), f.Normal)
	velocity := g.stopped(m.Velocity.add(kick.scale(c.Keep)), f.Normal)
	end := choose(hits, contact.add(f.Normal.scale(g.liftAt(f.Gap))).add(move), whole)

	// Both segments must stay clear of the other walls, and within the region in which candidates were sought.
	unsure := hits.Select(f.Gap.Sub(g.skin), zero).Max(f.Gap.Add(g.skin).Neg())
	intoOther := contact.dot(f.Other.Normal).Min(end.dot(f.Other.Normal)).Min(zero).Add(g.gapTo(f.Other)).Neg()
	reach := contact.dot(contact).Max(end.dot(end)).Sqrt()
	overreach := reach.Add(c.Radius).Add(g.skin).Sub(w.Room).Max(hits.Select(reach.Sub(w.Slack), zero))
	cell := c.Ruler.cell(before.Position.add(g.halfway))
	outside := fold(Float.Max, absolute(c.Ruler.place(before.Position.add(end)).sub(cell))).Sub(half).Div(c.Ruler.Scale.X)
	strayed := fold(Float.Max, absolute(end.sub(g.halfway))).Min(outside).Sub(c.Margin)

	sure := unsure.AtMost(zero).And(intoOther.Max(overreach).Max(strayed).Max(g.doubt).AtMost(zero))
	needsPath.Set(sure.Select(one, zero).AtMost(zero))
	m.Position = choose(hits, before.Position.add(end), m.Position)
	m.Velocity = choose(hits, flushed(velocity), m.Velocity)
}
