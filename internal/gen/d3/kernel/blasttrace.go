package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

// The kernels here find where beams enter and leave a shape. A beam misses if it would leave first.

// pastReach is a depth beyond a blast's radius.
var pastReach = lane.Const(2)

// A Slab is the space between two planes, which are perpendicular to a unit axis.
type Slab struct {
	Axis      Vec
	Low, High Float
}

func (b *Beam) clip(s Slab) {
	inverse := one.Div(s.Axis.dot(b.Direction))
	low, high := s.Low.Mul(inverse), s.High.Mul(inverse)
	b.Entry, b.Exit = low.Min(high).Max(b.Entry), low.Max(high).Min(b.Exit)
}

// A Crate is a box.
type Crate struct{ Slabs [3]Slab }

// traceBox also marks the beams that meet the box before they end, or nearly.
func traceBox(b *Beam, sooner lane.Bits, c Crate) {
	b.Entry, b.Exit = zero, pastReach
	for _, slab := range c.Slabs {
		b.clip(slab)
	}
	sooner.Set(b.meets(lane.Const(0.99)))
}

// clipBySide cuts the shape last traced down to a slab.
func clipBySide(b *Beam, s Slab) { b.clip(s) }

// An Orb is a ball.
type Orb struct {
	Center   Vec
	RadiusSq Float
}

// through returns where a line from the origin, along a direction of some squared length, enters and leaves a ball.
// The cross product keeps the result precise for a small ball far away.
func (o Orb) through(direction Vec, square Float) (entry, exit Float) {
	aside, ahead := o.Center.cross(direction), o.Center.dot(direction)
	room := o.RadiusSq.Mul(square).Sub(aside.dot(aside))
	chord, inverse := room.Max(zero).Sqrt(), one.Div(square)
	return ahead.Sub(chord).Mul(inverse).Max(zero), zero.AtMost(room).Select(ahead.Add(chord).Mul(inverse), one.Neg())
}

func traceBall(b *Beam, o Orb) { b.Entry, b.Exit = o.through(b.Direction, one) }

// A Rod is a cylinder, and the balls that would cap it.
type Rod struct {
	Length Slab
	Girth  Orb // its centre is where the axis passes nearest to the origin
	Caps   [2]Vec
}

func traceCylinder(b *Beam, r Rod) {
	across := b.Direction.sub(r.Length.Axis.scale(r.Length.Axis.dot(b.Direction)))
	b.Entry, b.Exit = r.Girth.through(across, across.dot(across).Max(lane.Const(1e-18)))
	b.clip(r.Length)
}

func traceCapsule(b *Beam, r Rod) {
	traceCylinder(b, r)
	first := b.Entry.AtMost(b.Exit).Select(b.Entry, pastReach)
	for _, center := range r.Caps {
		entry, exit := Orb{center, r.Girth.RadiusSq}.through(b.Direction, one)
		first = entry.AtMost(exit).Select(entry, pastReach).Min(first)
	}
	b.Entry, b.Exit = first, pastReach
}
