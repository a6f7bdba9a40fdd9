//carom:derive

package contact

import "github.com/carom-physics/carom/internal/slot"

// A census counts the bodies of each crowd: the islands that are near each other, as a disjoint-set forest.
type census struct {
	nodes  []censusNode // by island
	listed []int32      // the islands that have a node
}

type censusNode struct {
	parent int32 // an island; its own for a root
	bodies int32 // of a root: in all its islands. Zero if the island is near no other
}

// takeCensus follows FindPairs. Only nearly elastic pairs need it: see LeftToSolver.
func (cs *Set) takeCensus() {
	c, islands := &cs.scratch.census, cs.deps.Islands
	for _, i := range c.listed {
		c.nodes[i] = censusNode{}
	}
	c.listed = c.listed[:0]
	if !cs.st.NearlyElastic {
		return
	}
	rootOf := func(shape int32) int32 {
		body := cs.st.Shapes[shape].Body
		i := islands.Of()[body]
		c.nodes = slot.Grow(c.nodes, i)
		if c.nodes[i].bodies == 0 {
			c.nodes[i], c.listed = censusNode{i, int32(islands.Size(body))}, append(c.listed, i)
		}
		return c.root(i)
	}
	for n := range cs.pairs {
		p := &cs.pairs[n]
		if !p.mutual || n < cs.scratch.oldPairs && !cs.st.Broad.Keeps(p.A, p.B) {
			continue
		}
		if a, b := rootOf(p.A), rootOf(p.B); a != b {
			c.nodes[b].parent = a
			c.nodes[a].bodies += c.nodes[b].bodies
		}
	}
	for _, i := range c.listed {
		c.nodes[i].bodies = c.nodes[c.root(i)].bodies
	}
}

func (c *census) root(i int32) int32 {
	for c.nodes[i].parent != i {
		c.nodes[i].parent = c.nodes[c.nodes[i].parent].parent
		i = c.nodes[i].parent
	}
	return i
}

// crowdSize counts the bodies in the crowd of a dynamic one.
func (cs *Set) crowdSize(body int32) int {
	size, nodes := cs.deps.Islands.Size(body), cs.scratch.census.nodes
	if i := cs.deps.Islands.Of()[body]; int(i) < len(nodes) {
		return max(size, int(nodes[i].bodies))
	}
	return size
}
