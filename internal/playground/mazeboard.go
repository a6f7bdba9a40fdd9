package playground

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

// The board's sizes, in m. Its floor is at y = 0.
const (
	marbleRadius          = 0.008
	roomSide              = 0.029
	wallThick, wallHeight = 0.004, 0.011
	frameThick            = 0.011
	holeRadius, holeDepth = 0.0098, 0.014
	holeSides             = 24 // a multiple of 8, so that a corner of the hole faces each corner of its room

	wallRestitution = 0.4
)

// middle returns where a room is on the board.
func (m *maze) middle(r room) geom3.Vec {
	return geom3.V(float64(r.x)-float64(m.columns-1)/2, 0, float64(r.z)-float64(m.rows-1)/2).Scale(roomSide)
}

func (m *maze) size() geom3.Vec {
	return geom3.V(float64(m.columns), 0, float64(m.rows)).Scale(roomSide)
}

// build gives a body the maze's floor, walls and frame.
func (m *maze) build(board phys3.Body) {
	var floor, glow surface
	for i := range m.columns * m.rows {
		at := room{i % m.columns, i / m.columns}
		if at == m.goal() || slices.Contains(m.holes, at) {
			floor.addDrilledRoom(m.middle(at))
		} else {
			floor.addRoom(m.middle(at))
		}
	}
	board.AddShape(floor.mesh(), phys3.ShapeDef{Tag: painted(oak, view.Wood)})

	goal := m.middle(m.goal())
	glow.addBand(goal.Add(geom3.V(0, 0.0002, 0)), circle(holeRadius, 0), circle(holeRadius+0.002, 0))
	glow.addBand(goal, circle(holeRadius-0.0002, -holeDepth), circle(holeRadius-0.0002, 0))
	board.AddShape(glow.mesh(), phys3.ShapeDef{Filter: phys3.Filter{Ignores: ^phys3.Layers(0)}, Tag: painted(mint, view.Glow)})

	size := m.size()
	addBlock3D(board, geom3.V(0, -holeDepth-0.002, 0), size.Add(geom3.V(0, 0.004, 0)), phys3.ShapeDef{Tag: painted(0x0b0806, view.Matte)})
	// A lid that cannot be seen keeps the marble in, as the glass does on the toy.
	addBlock3D(board, geom3.V(0, 2*marbleRadius+0.008, 0), size.Add(geom3.V(0, 0.01, 0)), phys3.ShapeDef{Tag: painted(0, view.Hidden)})
	m.addWalls(board)
}

func (m *maze) addWalls(board phys3.Body) {
	wall := phys3.ShapeDef{Restitution: wallRestitution, Friction: phys3.Some(0.05), Tag: painted(walnut, view.Wood)}
	for _, across := range []room{{1, 0}, {0, 1}} {
		along := room{across.z, across.x}
		stands := func(at room) bool {
			beyond := room{at.x + across.x, at.z + across.z}
			return m.holds(at) && m.holds(beyond) && m.walled(at, beyond)
		}
		for i := range m.columns * m.rows {
			first := room{i % m.columns, i / m.columns}
			if !stands(first) || stands(room{first.x - along.x, first.z - along.z}) {
				continue
			}
			last := first
			for stands(room{last.x + along.x, last.z + along.z}) {
				last = room{last.x + along.x, last.z + along.z}
			}
			height := wallHeight - 0.0003*float64(across.x) // or the tops would flicker where walls meet
			from := m.middle(first).AddScaled(geom3.V(float64(across.x-along.x), 0, float64(across.z-along.z)), roomSide/2)
			to := m.middle(last).Add(geom3.V(roomSide/2, height, roomSide/2))
			addBlock3D(board, from.Lerp(to, 0.5), to.Sub(from).Add(geom3.V(wallThick, 0, wallThick)), wall)
		}
	}

	const top, bottom = wallHeight + 0.003, -holeDepth - 0.005
	inner := m.size().Sub(geom3.V(wallThick, 0, wallThick))
	wall.Tag = painted(0x7d4828, view.Wood)
	for _, side := range []float64{-0.5, 0.5} {
		addBlock3D(board, geom3.V(side*(inner.X+frameThick), (top+bottom)/2, 0), geom3.V(frameThick, top-bottom, inner.Z), wall)
		addBlock3D(board, geom3.V(0, (top+bottom)/2, side*(inner.Z+frameThick)), geom3.V(inner.X+2*frameThick, top-bottom, frameThick), wall)
	}
}

// A loop gives the points of a closed line round the origin, by their angle.
type loop func(angle float64) geom3.Vec

func circle(radius, y float64) loop {
	return func(angle float64) geom3.Vec { return geom3.V(radius*math.Cos(angle), y, radius*math.Sin(angle)) }
}

func (s *surface) addTriangle(a, b, c geom3.Vec) {
	n := len(s.vertices)
	for _, corner := range []geom3.Vec{a, b, c} {
		const grain = 1e-7 // m; rounding makes neighbours share their corners exactly
		s.vertices = append(s.vertices, geom3.V(math.Round(corner.X/grain), math.Round(corner.Y/grain), math.Round(corner.Z/grain)).Scale(grain))
	}
	s.triangles = append(s.triangles, [3]int{n, n + 1, n + 2})
}

func (s *surface) addBand(middle geom3.Vec, inner, outer loop) {
	for i := range holeSides {
		from, to := 2*math.Pi*float64(i)/holeSides, 2*math.Pi*float64(i+1)/holeSides
		s.addTriangle(middle.Add(inner(from)), middle.Add(inner(to)), middle.Add(outer(to)))
		s.addTriangle(middle.Add(inner(from)), middle.Add(outer(to)), middle.Add(outer(from)))
	}
}

func (s *surface) addRoom(middle geom3.Vec) {
	corner := func(x, z float64) geom3.Vec { return middle.AddScaled(geom3.V(x, 0, z), roomSide/2) }
	s.addTriangle(corner(-1, -1), corner(-1, 1), corner(1, 1))
	s.addTriangle(corner(-1, -1), corner(1, 1), corner(1, -1))
}

// addDrilledRoom joins each point of a hole's rim to the nearest corner of its room, and lines the hole.
func (s *surface) addDrilledRoom(middle geom3.Vec) {
	nearestCorner := func(angle float64) geom3.Vec {
		quadrant := math.Floor(angle/(math.Pi/2) + 1e-9)
		return circle(roomSide/math.Sqrt2, 0)((quadrant + 0.5) * math.Pi / 2)
	}
	s.addBand(middle, circle(holeRadius, 0), nearestCorner)
	s.addBand(middle, circle(holeRadius, -holeDepth), circle(holeRadius, 0))
}
