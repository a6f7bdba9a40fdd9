package island

import (
	"math/rand/v2"
	"slices"
	"testing"
)

type links [][2]int32

func (l links) Neighbours(body int32, into []int32) []int32 {
	for _, link := range l {
		if link[0] == body || link[1] == body {
			into = append(into, link[0]^link[1]^body)
		}
	}
	return into
}

// reach lists the bodies that links connect with one, in rising order.
func (l links) reach(body int32) []int32 {
	found := []int32{body}
	for i := 0; i < len(found); i++ {
		for _, other := range l.Neighbours(found[i], nil) {
			if !slices.Contains(found, other) {
				found = append(found, other)
			}
		}
	}
	slices.Sort(found)
	return found
}

func setOf(bodies int32) *Set {
	var s Set
	for body := range bodies {
		s.Add(body)
	}
	return &s
}

func TestASplitIslandIsExactlyWhatIsConnected(t *testing.T) {
	const bodies = 24
	random, s := rand.New(rand.NewPCG(1, 1)), setOf(bodies)
	var graph links
	for step := 1; step < 2000; step++ {
		a, b := random.Int32N(bodies), random.Int32N(bodies)
		switch at := random.IntN(30); {
		case at == 0:
			graph = slices.DeleteFunc(graph, func(link [2]int32) bool { return link[0] == a || link[1] == a })
			s.Remove(a)
			s.Add(a)
		case at < len(graph):
			s.Fray(graph[at][0])
			graph = slices.Delete(graph, at, at+1)
		default:
			s.Join(a, b)
			graph = append(graph, [2]int32{a, b})
		}
		for _, link := range graph {
			if !s.Together(link[0], link[1]) {
				t.Fatalf("step %d: linked bodies %v are apart", step, link)
			}
		}
		if step%3 == 0 {
			s.Split(b, graph, step, 0)
			if got, want := slices.Sorted(s.Members(b)), graph.reach(b); !slices.Equal(got, want) {
				t.Fatalf("step %d: the island of %d is %v, want %v", step, b, got, want)
			}
		}
	}
}

func TestASplitWaitsOutItsPause(t *testing.T) {
	s := setOf(2)
	s.Join(0, 1)
	s.Fray(0)
	for step, want := range []bool{true, true, true, false} {
		s.Split(0, links{}, step, 3)
		if s.Together(0, 1) != want {
			t.Errorf("in step %d, Together is %v", step, !want)
		}
	}
}

func TestADisturbanceReachesOneIslandAndItsPiecesForOneStep(t *testing.T) {
	s := setOf(3)
	s.Join(0, 1)
	s.Disturb(0, 5)
	s.Fray(0)
	s.Split(0, links{}, 5, 0)
	if got, want := [...]bool{s.Calm(0, 5), s.Calm(1, 5), s.Calm(2, 5), s.Calm(0, 6)}, [...]bool{false, false, true, true}; got != want {
		t.Errorf("calm are %v, want %v", got, want)
	}
}

func TestCompactingKeepsEachIslandAndFreesTheUnusedNumbers(t *testing.T) {
	for bodies, want := range map[int32]int{87: 87, 88: 3} {
		s := setOf(bodies)
		for body := bodies - 4; body >= 0; body-- {
			s.Join(body+3, body)
		}
		var before [3][]int32
		for body := range int32(3) {
			s.Effort(body).Tier = uint8(body)
			before[body] = slices.Collect(s.Members(body))
		}
		s.Compact()
		if s.Len() != want || !s.Sound(int(bodies), func(int32) bool { return true }) {
			t.Errorf("%d bodies have %d numbers, want %d and a sound set", bodies, s.Len(), want)
		}
		for body := range int32(3) {
			if got := slices.Collect(s.Members(body)); !slices.Equal(got, before[body]) || s.Effort(body).Tier != uint8(body) {
				t.Errorf("the island of body %d has %v in tier %d, want %v", body, got, s.Effort(body).Tier, before[body])
			}
		}
	}
}
