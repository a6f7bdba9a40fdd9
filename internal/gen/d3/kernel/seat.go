//carom:derive

package kernel

// A Seat is where a joint is on its bodies, in their own axes. With it a pin between two dynamic bodies
// finds its own Placement, which is most of the work of readying a net.
type Seat struct {
	Used       Float // 1 for such a pin
	ArmA, ArmB Vec
	Turn       Angular // from A's frame to B's, if pins wind
}

// A Stance is where a limb is as a step begins.
type Stance struct {
	Rot          Rot
	Center, Rest Vec // the centre of mass is their sum, as one float32 would not do far from the origin
	Size         Float
}

// place fills in a Placement from the seat, if that is used.
func (p *Placement) place(seat *Seat, a, b Stance) {
	used := isSet(seat.Used)
	choose := func(found, given Vec) Vec { return combine(used.Select, found, given) }
	armA, armB := seat.ArmA.add(a.Rot.moves(seat.ArmA)), seat.ArmB.add(b.Rot.moves(seat.ArmB))
	apart := b.Center.sub(a.Center).add(b.Rest.sub(a.Rest))
	p.ArmA, p.ArmB, p.Gap = choose(armA, p.ArmA), choose(armB, p.ArmB), choose(apart.add(armB.sub(armA)), p.Gap)
	p.Size = used.Select(a.Size.Min(b.Size).Max(length(apart)), p.Size)
}

// twist returns the angle of a pin that winds, give or take a whole turn.
func (p *Placement) twist(seat *Seat, a, b Stance) Float {
	_, given := p.RotA.anglesTo(p.RotB)
	_, found := a.Rot.anglesTo(b.Rot)
	return isSet(seat.Used).Select(found[0].Add(onlyAngle(seat.Turn)), given[0])
}
