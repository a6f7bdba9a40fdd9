package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

var rayKernels = []lane.Kernel{
	{Name: "aimAtFace", Source: aimAtFace},
	{Name: "aimAtCap", Source: aimAtCap},
	{Name: "traceBox", Source: traceBox},
	{Name: "traceBall", Source: traceBall},
	{Name: "strikeRays", Source: strikeRays},
	{Name: "shadeRays", Source: shadeRays},
}

// A Beam is a ray from the centre of a blast. Lengths are shares of the blast's radius.
type Beam struct {
	Direction Vec
	Weight    Float // the solid angle that it stands for
	Depth     Float // where it meets its target; zero once it is lost
	Entry     Float // where it meets the shape last traced
}

// A Spot is one point of a golden lattice, which serves for any number of them.
type Spot struct {
	Rank     Float // ±0.5, ±1.5 and so on
	Across   Float // from -1 to 1
	Cos, Sin Float // of an angle
}

// A Pane is a rectangle that beams are spread over.
type Pane struct {
	Center Vec
	Along  Vec // for each rank
	Across Vec
	Weight Float // its distance from the blast, square to it, times its area for each beam
}

func aimAtFace(b *Beam, s *Spot, p Pane) {
	point := p.Center.add(p.Along.scale(s.Rank)).add(p.Across.scale(s.Across))
	inverse := one.Div(point.dot(point).Sqrt())
	b.Direction, b.Weight, b.Depth = point.scale(inverse), p.Weight.Mul(inverse).Mul(inverse).Mul(inverse), one
}

// A Dome is a cone of directions that beams are spread over.
type Dome struct {
	Axis, Right, Up Vec
	Drop            Float // of the cosine, for each rank
	Weight          Float
}

func aimAtCap(b *Beam, s *Spot, d Dome) {
	drop := s.Rank.Abs().Mul(d.Drop)
	sin := drop.Mul(lane.Const(2).Sub(drop)).Sqrt()
	b.Direction = d.Axis.scale(one.Sub(drop)).add(d.Right.scale(s.Cos).add(d.Up.scale(s.Sin)).scale(sin))
	b.Weight, b.Depth = d.Weight, one
}

// A Crate is the space between three pairs of planes.
type Crate struct {
	Sides [3]Side
	Bias  Float // scales entries, a little either way, so that of two flush faces one is in front
}

// A Side is a pair of planes.
type Side struct {
	Axis      Vec
	Low, High Float
}

func (b *Beam) enter(hits lane.Mask, entry Float, sooner lane.Bits) {
	b.Entry = hits.Select(entry, lane.Const(2))
	sooner.Set(b.Entry.Less(b.Depth))
}

func traceBox(b *Beam, sooner lane.Bits, c Crate) {
	entry, exit := zero, lane.Const(2)
	for _, side := range c.Sides {
		inverse := one.Div(side.Axis.dot(b.Direction))
		low, high := side.Low.Mul(inverse), side.High.Mul(inverse)
		entry, exit = low.Min(high).Max(entry), low.Max(high).Min(exit)
	}
	// A beam along the seam between two boxes must not slip through by a rounding.
	b.enter(entry.AtMost(exit.Mul(lane.Const(1+1e-6))), entry.Mul(c.Bias), sooner)
}

// An Orb is a ball.
type Orb struct {
	Center   Vec
	RadiusSq Float
	Excess   Float // the squared distance of its centre less RadiusSq, times a Crate's Bias
}

func traceBall(b *Beam, sooner lane.Bits, o Orb) {
	aside, ahead := o.Center.cross(b.Direction), o.Center.dot(b.Direction)
	room := o.RadiusSq.Sub(aside.dot(aside))
	b.enter(zero.AtMost(room).And(zero.Less(ahead)), o.Excess.Div(ahead.Add(room.Max(zero).Sqrt())), sooner)
}

// strikeRays keeps the beams that meet the shape last traced, which is their target.
func strikeRays(b *Beam, open lane.Bits) {
	b.Depth = b.Entry.Less(b.Depth).Select(b.Entry, zero)
	open.Set(zero.Less(b.Depth))
}

// shadeRays loses the beams that meet the shape last traced before their target.
func shadeRays(b *Beam, open lane.Bits) {
	b.Depth = b.Entry.Less(b.Depth).Select(zero, b.Depth)
	open.Set(zero.Less(b.Depth))
}
