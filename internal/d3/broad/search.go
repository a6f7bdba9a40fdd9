//carom:derive

package broad

import (
	"slices"

	"github.com/carom-physics/carom/internal/d3/tree"
	"github.com/carom-physics/carom/internal/work"
)

// Items that a worker takes at a time: a few microseconds of work.
const shapeGrain, nodeGrain = 32, 8

// A Pair is two shapes, in a form that sorts quickly.
type Pair uint64

func pairOf(a, b int32) Pair { return Pair(uint32(min(a, b)))<<32 | Pair(uint32(max(a, b))) }

// Shapes returns the lower and the higher shape index.
func (p Pair) Shapes() (a, b int32) { return int32(p >> 32), int32(uint32(p)) }

// A Search finds the new pairs of a phase. It keeps only scratch between calls.
type Search struct {
	phase *Phase
	loop  work.Loop[*Search]
	whole bool // so much has moved that the moving tree is searched against itself

	near     work.Results[int32]     // only a buffer for each range
	touching work.Results[tree.Pair] // likewise
	found    [2]work.Results[Pair]
	sorted   []Pair
}

// NewPairs returns, in rising order, the new pairs of the marked shapes.
func (s *Search) NewPairs(p *Phase, pool *work.Pool) []Pair {
	p.Refit()
	s.phase, s.loop.Pool, s.loop.Target = p, pool, s
	moving, nodes := &p.trees[movingTree], 0
	s.whole = len(p.marked) > moving.Len()/3
	if s.whole {
		nodes = moving.Nodes()
	}
	s.near.Reset(len(p.marked), shapeGrain)
	s.found[0].Reset(len(p.marked), shapeGrain)
	s.loop.For(len(p.marked), shapeGrain, (*Search).fromShapes)
	s.touching.Reset(nodes, nodeGrain)
	s.found[1].Reset(nodes, nodeGrain)
	s.loop.For(nodes, nodeGrain, (*Search).fromNodes)

	s.sorted = s.found[1].AppendTo(s.found[0].AppendTo(s.sorted[:0]))
	slices.Sort(s.sorted)
	return s.sorted
}

func (s *Search) fromShapes(from, to int) {
	p, near := s.phase, s.near.List(from)
	for _, shape := range p.marked[from:to] {
		*near = p.candidates(shape, !s.whole, (*near)[:0])
		for _, other := range *near {
			// Of two marked shapes, the lower reports the pair.
			if !p.knows(shape, other) && (other > shape || p.marks[other] == 0) && p.Overlap(shape, other) {
				s.found[0].Add(from, pairOf(shape, other))
			}
		}
	}
}

func (s *Search) fromNodes(from, to int) {
	p, touching := s.phase, s.touching.List(from)
	for node := from; node < to; node++ {
		*touching = p.trees[movingTree].PairsAt(node, (*touching)[:0])
		for _, t := range *touching {
			if !p.knows(t.A, t.B) && p.Overlap(t.A, t.B) {
				s.found[1].Add(from, pairOf(t.A, t.B))
			}
		}
	}
}

// knows reports whether two shapes were a pair already, and have not been renewed.
func (p *Phase) knows(a, b int32) bool {
	return (p.marks[a]|p.marks[b])&Renewed == 0 && p.meet(a, b, &p.olds[a], &p.olds[b])
}
