package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

var rayKernels = []lane.Kernel{
	{Name: "aimAtFace", Source: aimAtFace},
	{Name: "aimAtCap", Source: aimAtCap},
	{Name: "traceBox", Source: traceBox},
	{Name: "traceBall", Source: traceBall},
	{Name: "traceCylinder", Source: traceCylinder},
	{Name: "traceCapsule", Source: traceCapsule},
	{Name: "clipBySide", Source: clipBySide},
	{Name: "tallyRays", Source: tallyRays},
	{Name: "hitTarget", Source: hitTarget},
	{Name: "shadeRays", Source: shadeRays},
}

// A Beam is a ray from the centre of a blast. Lengths are shares of the blast's radius.
type Beam struct {
	Direction   Vec
	Weight      Float // the solid angle that it stands for
	Depth       Float // where it hits its target; zero if it misses or is blocked
	Entry, Exit Float // of the shape last traced
}

// A Spot is one point of a golden-ratio lattice, which is even for any number of points.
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
	Weight Float // the distance of its plane from the blast, times its area for each beam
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

// hitTarget keeps the beams that hit the shape last traced, which is their target.
func hitTarget(b *Beam, open lane.Bits) {
	b.Depth = b.meets(one).Select(b.Entry, zero)
	open.Set(zero.Less(b.Depth))
}

// A Bias scales a shape's depths a little either way, so that of two flush faces one is in front.
type Bias struct{ Scale Float }

// shadeRays drops the beams that hit the shape last traced before their target.
func shadeRays(b *Beam, open lane.Bits, bias Bias) {
	b.Depth = b.meets(bias.Scale).Select(zero, b.Depth)
	open.Set(zero.Less(b.Depth))
}

// meets holds where a beam enters the shape last traced before its Depth.
// The tolerance keeps a beam along the seam between two shapes from slipping through by rounding.
func (b *Beam) meets(bias Float) lane.Mask {
	return b.Entry.AtMost(b.Exit.Mul(lane.Const(1 + 1e-6))).And(b.Entry.Mul(bias).Less(b.Depth))
}

// A Tally sums the beams that reach their target, each by its weight.
type Tally struct {
	Weight             Float
	Directions, Places Vec
}

func tallyRays(b *Beam, t *Tally) {
	weight := zero.Less(b.Depth).Select(b.Weight, zero)
	direction := b.Direction.scale(weight)
	t.Weight, t.Directions, t.Places = t.Weight.Add(weight), t.Directions.add(direction), t.Places.add(direction.scale(b.Depth))
}
