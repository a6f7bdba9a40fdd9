package playground

import (
	"math/rand/v2"
	"slices"
)

// A room is a square of a maze, by column and row.
type room struct{ x, z int }

// A maze is a tree of passages between rooms, so there is exactly one way from the start to the goal.
type maze struct {
	columns, rows int
	// parent gives each room's neighbour on the way to the start.
	parent map[room]room
	// route runs from the start to the goal, and has no holes.
	route []room
	holes []room
}

// newMaze digs the same maze for the same seed and level. Each level is larger, and has more holes.
func newMaze(seed uint64, level int) *maze {
	m := &maze{columns: 5 + level, rows: 4 + level*2/3, parent: map[room]room{}}
	random := rand.New(rand.NewPCG(seed, uint64(level)))
	start := room{0, m.rows - 1}
	m.parent[start] = start
	m.dig(start, random)
	for at := (room{m.columns - 1, 0}); at != start; at = m.parent[at] {
		m.route = append(m.route, at)
	}
	m.route = append(m.route, start)
	slices.Reverse(m.route)
	m.drill(2+2*level, random)
	return m
}

// dig goes depth first, which makes long passages. Now and then it turns back early, which makes side turnings.
func (m *maze) dig(start room, random *rand.Rand) {
	for open := []room{start}; len(open) > 0; {
		i := len(open) - 1
		if random.IntN(6) == 0 {
			i = random.IntN(len(open))
		}
		at := open[i]
		fresh := slices.DeleteFunc([]room{{at.x + 1, at.z}, {at.x - 1, at.z}, {at.x, at.z + 1}, {at.x, at.z - 1}}, func(r room) bool {
			_, dug := m.parent[r]
			return dug || !m.holds(r)
		})
		if len(fresh) == 0 {
			open = slices.Delete(open, i, i+1)
			continue
		}
		next := fresh[random.IntN(len(fresh))]
		m.parent[next] = at
		open = append(open, next)
	}
}

// drill puts holes off the route: first just beside it, where a marble that overshoots ends up.
func (m *maze) drill(count int, random *rand.Rand) {
	var beside, beyond []room
	for _, i := range random.Perm(m.columns * m.rows) {
		switch at := (room{i % m.columns, i / m.columns}); {
		case slices.Contains(m.route, at):
		case slices.Contains(m.route, m.parent[at]):
			beside = append(beside, at)
		default:
			beyond = append(beyond, at)
		}
	}
	m.holes = slices.Concat(beside, beyond)
	m.holes = m.holes[:min(count, len(m.holes))]
}

func (m *maze) holds(r room) bool { return r.x >= 0 && r.x < m.columns && r.z >= 0 && r.z < m.rows }

func (m *maze) goal() room { return m.route[len(m.route)-1] }

// walled reports whether a wall parts two rooms of the maze that are side by side.
func (m *maze) walled(a, b room) bool { return m.parent[a] != b && m.parent[b] != a }
