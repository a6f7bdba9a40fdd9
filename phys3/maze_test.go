//carom:derive

package phys3

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

var mazeTrials = flag.Int("mazes", 1, "how many random mazes of each kind are shaken for a minute")

const (
	mazeWidth  = 9     // cells
	mazeCell   = 0.024 // m
	mazeMarble = 0.008 // m of radius
)

// A maze is one layer of cells between two lids. Its open cells form rooms that are sealed from each other.
type maze struct {
	walls *geom3.Grid
	rooms map[geom3.Cell]int
	open  []geom3.Cell
}

func randomMaze(rng *rand.Rand) *maze {
	var walls []geom3.Cell
	m := &maze{rooms: map[geom3.Cell]int{}}
	for n := range mazeWidth * mazeWidth {
		x, y := n%mazeWidth, n/mazeWidth
		if min(x, y) == 0 || max(x, y) == mazeWidth-1 || rng.IntN(3) == 0 {
			walls = append(walls, cellXYZ(x, y, 0))
		} else {
			m.open = append(m.open, cellXYZ(x, y, 0))
		}
		if dimensions == 3 {
			walls = append(walls, cellXYZ(x, y, -1), cellXYZ(x, y, 1))
		}
	}
	m.walls = made(geom3.NewGrid(xyz(1, 1, 1).Scale(mazeCell), walls))
	for n, cell := range m.open {
		m.flood(cell.X, cell.Y, n+1)
	}
	return m
}

func (m *maze) flood(x, y, room int) {
	if cell := cellXYZ(x, y, 0); m.rooms[cell] == 0 && !m.walls.HasCell(cell) {
		m.rooms[cell] = room
		m.flood(x-1, y, room)
		m.flood(x+1, y, room)
		m.flood(x, y-1, room)
		m.flood(x, y+1, room)
	}
}

func (m *maze) boxes() (boxes []geom3.Bounds) {
	for cell := range m.walls.Cells() {
		boxes = append(boxes, m.walls.CellBounds(cell))
	}
	return boxes
}

var mazeKinds = map[string]func(m *maze, b Body){
	"grid": func(m *maze, b Body) { b.AddShape(m.walls, ShapeDef{}) },
	"boxes": func(m *maze, b Body) {
		for _, box := range m.boxes() {
			b.AddShape(geom3.Box{Size: box.Size()}, ShapeDef{Position: box.Center()})
		}
	},
	"shells": func(m *maze, b Body) {
		for _, shell := range boxShells(m.boxes()) {
			b.AddShape(shell, ShapeDef{})
		}
	},
}

// shake rocks and rattles a maze, and returns how far any marble reached into a wall, or +Inf if one left its room.
func (m *maze) shake(g gunner, build func(*maze, Body), seconds float64) (deepest float64) {
	w, lie := NewWorld(earthDef()), geom3.Turn(g.spin(3))
	board, boxes := w.AddBody(BodyDef{Type: Kinematic, Rotation: lie}), m.boxes()
	build(m, board)
	var marbles []Body
	var rooms []int
	for n, i := range g.Perm(len(m.open))[:3] {
		def := BodyDef{Position: lie.Apply(m.walls.CellBounds(m.open[i]).Center())}
		marbles, rooms = append(marbles, addSolid(w, ballOf(mazeMarble), def, ShapeDef{Restitution: 0.3 * float64(n)})), append(rooms, m.rooms[m.open[i]])
	}
	rates := [3]float64{g.between(4, 15), g.between(4, 15), g.between(10, 25)} // rad/s
	for time := tick; time < seconds; time += tick {
		a, b, c := math.Sin(rates[0]*time), math.Sin(rates[1]*time), math.Sin(rates[2]*time)
		board.MoveTo(geom3.Pose{Position: xyz(c, a*c, b).Scale(0.03), Rotation: lie.Mul(geom3.Turn(aboutXYZ(0.3*a, 0.2*c, 0.3*b)))}, tick)
		w.Step(tick)
		for n, marble := range marbles {
			at := board.Pose().Unapply(marble.Position())
			if m.rooms[m.walls.CellAt(at)] != rooms[n] {
				return math.Inf(1)
			}
			for _, box := range boxes {
				deepest = max(deepest, mazeMarble-at.Dist(at.Max(box.Min).Min(box.Max)))
			}
		}
	}
	return deepest
}

func TestShakenMarblesStayInTheirRoomsOfAMaze(t *testing.T) {
	seconds := 60.0
	if testing.Short() {
		seconds = 1
	}
	for kind, build := range mazeKinds {
		for seed := range uint64(*mazeTrials) {
			g := gunner{rand.New(rand.NewPCG(seed, uint64(len(kind))))}
			if deepest := randomMaze(g.Rand).shake(g, build, seconds); !(deepest < mazeMarble/4) {
				t.Errorf("%s, seed %d: a marble was %.2g m deep in a wall", kind, seed, deepest)
			}
		}
	}
}
