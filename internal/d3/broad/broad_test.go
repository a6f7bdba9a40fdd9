//carom:derive

package broad

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/work"
)

// A model is a phase, and plain notes of what it was told.
type model struct {
	Phase
	random *rand.Rand
	notes  [400]note
}

type note struct {
	present, moving, plane bool
	box                    geom3.Bounds // a plane is solid below Max.Y
}

func (m *model) randomBox() geom3.Bounds {
	corner := space.Uniform(m.random.Float64())
	corner.X, corner.Y = float64(m.random.IntN(12)), float64(m.random.IntN(12)) // whole numbers, so that boxes often just touch
	return geom3.Bounds{Min: corner, Max: corner.Add(space.Uniform(float64(1 + m.random.IntN(3))))}
}

func (m *model) change(shape int32) {
	n, box := &m.notes[shape], m.randomBox()
	switch choice := m.random.IntN(10); {
	case !n.present:
		*n = note{true, m.random.IntN(3) > 0, choice == 0, box}
		if n.plane {
			m.AddPlane(shape, box.Max, geom3.Vec{Y: 1}, n.moving)
		} else {
			m.Add(shape, box, n.moving)
		}
	case choice == 0:
		m.Remove(shape)
		n.present = false
	case choice == 1:
		m.Renew(shape)
	case n.plane || !n.moving:
	case choice == 2:
		m.Cover(shape, box)
		n.box = n.box.Union(box)
	default:
		*m.Box(shape), n.box = box, box
		m.Moved(shape)
	}
}

func (n note) meets(o note) bool {
	switch {
	case !n.present || !o.present || !n.moving && !o.moving || n.plane && o.plane:
		return false
	case o.plane:
		return o.meets(n)
	case n.plane:
		return n.moving || o.box.Min.Y <= n.box.Max.Y
	}
	return n.box.Overlaps(o.box)
}

func (m *model) overlapping(probe note, except int32) (shapes []int32) {
	for shape, n := range m.notes {
		if int32(shape) != except && probe.meets(n) {
			shapes = append(shapes, int32(shape))
		}
	}
	return shapes
}

func eachRound(check func(m *model)) {
	m := &model{random: rand.New(rand.NewPCG(1, 1))}
	for range 100 {
		for range m.random.IntN(1 << m.random.IntN(10)) {
			m.change(m.random.Int32N(int32(len(m.notes))))
		}
		m.Refit()
		check(m)
		m.ClearMarks()
	}
}

func TestKeptAndNewPairsAreExactlyThoseThatOverlap(t *testing.T) {
	var pairs [][2]int32
	var search Search
	ways := map[bool]bool{}
	eachRound(func(m *model) {
		lost := make([]bool, len(pairs))
		m.Sift(pairs, lost)
		for n, p := range pairs {
			if lost[n] == m.Keeps(p[0], p[1]) {
				t.Fatalf("Sift and Keeps differ on %v", p)
			}
		}
		pairs = slices.DeleteFunc(pairs, func(p [2]int32) bool { return !m.Keeps(p[0], p[1]) })
		for _, pair := range search.NewPairs(&m.Phase, &work.Pool{}) {
			a, b := pair.Shapes()
			pairs = append(pairs, [2]int32{a, b})
		}
		if len(m.Marked()) > 0 {
			ways[search.whole] = true
		}
		var partners [len(m.notes)][]int32
		for _, p := range pairs {
			partners[p[0]], partners[p[1]] = append(partners[p[0]], p[1]), append(partners[p[1]], p[0])
		}
		for shape, got := range partners {
			slices.Sort(got)
			if want := m.overlapping(m.notes[shape], int32(shape)); !slices.Equal(got, want) {
				t.Fatalf("shape %d is paired with %v, want %v", shape, got, want)
			}
		}
	})
	if len(ways) < 2 {
		t.Error("only one way of searching was tried")
	}
}

func TestSearchesAgreeWithBruteForce(t *testing.T) {
	eachRound(func(m *model) {
		for _, shape := range m.Marked() {
			if got, want := m.Partners(shape, nil), m.overlapping(m.notes[shape], shape); !slices.Equal(got, want) {
				t.Fatalf("the partners of shape %d are %v, want %v", shape, got, want)
			}
		}
		box := m.randomBox()
		got := m.Within(box, nil)
		slices.Sort(got)
		if want := m.overlapping(note{present: true, moving: true, box: box}, -1); !slices.Equal(got, want) {
			t.Fatalf("within %v are %v, want %v", box, got, want)
		}
	})
}
