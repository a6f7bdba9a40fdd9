//carom:derive

package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

// A SidePlane is a plane that a hull or a polygon lies behind.
type SidePlane struct {
	Normal Vec
	Offset Float
}

// SidePlanes are some of the sides of one shape, with the next in the next row. Row 0 has only planes that all points are behind.
type SidePlanes struct{ Each [4]SidePlane }

// A SideList is the range of the rows of a shape's sides, and the radius by which the shape is inflated beyond them.
type SideList struct{ First, End, Radius Float }

// A SideSearch is a particle's move near a hull or a polygon, and what its sides so far say of that move.
type SideSearch struct {
	From, To        Vec
	Shape           Candidate  // the rows of its sides' solids follow its own
	List            SideList   // with First at the row to measure next
	Row             lane.Index // the same
	Seen            Float      // counts the sides so far
	Highest, Second Float      // the greatest heights of From over a side
	Side            Float      // the number of the highest
	Clearance       Float      // the greatest height that the whole move keeps over one side
	Slack           Float      // see Walls
}

func beginSideSearch(s *SideSearch, lists lane.Table[SideList]) {
	low := lane.Const(-1e30)
	s.List = lists.Gather(s.Shape.Row)
	s.Row, s.Seen, s.Highest, s.Second, s.Side, s.Clearance = s.List.First.Truncate(), zero, low, low, zero, low
}

// measureSides takes in one row of sides, and marks the searches whose shapes have more.
func measureSides(s *SideSearch, more lane.Bits, sides lane.Table[SidePlanes]) {
	for _, side := range sides.Gather(s.Row).Each {
		height := side.Normal.dot(s.From).Sub(side.Offset)
		s.Clearance = height.Min(side.Normal.dot(s.To).Sub(side.Offset)).Max(s.Clearance)
		s.Side = s.Highest.Less(height).Select(s.Seen, s.Side)
		s.Highest, s.Second, s.Seen = height.Max(s.Highest), height.Min(s.Highest).Max(s.Second), s.Seen.Add(one)
	}
	s.List.First = s.List.First.Add(one)
	goesOn := s.List.First.Less(s.List.End)
	s.Row = goesOn.Select(s.List.First, zero).Truncate()
	more.Set(goesOn)
}

// A SideChoice holds what chooseSide needs of a whole system.
type SideChoice struct {
	Missed       Float // the row of a solid that is far away
	Edges        Float // one if the solid of a side has its edges, and else zero
	Radius, Size Float // see Material
}

// chooseSide replaces a search's shape by one side, if the particle is behind all the others. Otherwise the shape is missed if the
// move stays clear of some side. Failing that, the highest side serves if it has edges, as it then has the nearest point.
func chooseSide(s *SideSearch, c SideChoice) {
	radius := s.List.Radius.Add(c.Radius)
	reach := radius.Add(taxicab(s.To).Add(c.Size).Add(radius).Mul(lane.Const(0x1p-16))) // with many skins
	over, missed := zero.Less(s.Highest).And(s.Second.AtMost(zero)), reach.Less(s.Clearance)
	side, far := s.Shape.Number.Abs().Add(one).Add(s.Side), lane.Const(1e30)
	atEdge := zero.Less(s.Highest.Mul(c.Edges)).Select(side, s.Shape.Number.Abs())
	s.Shape = newCandidate(over.Select(side, missed.Select(c.Missed, atEdge)))
	s.Slack = over.Select(far, missed.Select(s.Highest.Sub(reach), far))
}
