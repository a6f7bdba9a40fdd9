package level

import "slices"

// The functions here change many cells in one pass over the grid. Like Flip, they return the grid that they changed.

// Clear empties some solid cells, given by their codes, each once.
func (g *Geometry) Clear(codes []Part) *Geometry {
	g = g.ownCells()
	c := g.cells
	for _, code := range codes {
		at := seek(c.words, code&^63)
		if c.materials != nil {
			c.setMaterial(at, code, 0)
		}
		c.words[at].solid &^= 1 << (code & 63)
		c.sum -= hashOf(code, 0)
		c.tally(c.Cell(code), -1)
	}
	kept := 0
	for at := range c.words {
		if c.words[at].solid != 0 {
			c.moveWord(kept, at)
			kept++
		}
	}
	c.resize(kept)
	c.mendBounds()
	g.summarize()
	return g
}

// Fill makes some cells solid and of a material. It sorts their codes.
func (g *Geometry) Fill(codes []Part, material uint8) *Geometry {
	g = g.ownCells()
	c := g.cells
	slices.Sort(codes)
	c.addWords(codes)
	for _, code := range codes {
		at := seek(c.words, code&^63)
		if w := &c.words[at]; w.solid>>(code&63)&1 == 0 {
			w.solid |= 1 << (code & 63)
			c.sum += hashOf(code, 0)
			c.admit(c.Cell(code))
		}
		if material != 0 || c.materials != nil {
			c.setMaterial(at, code, material)
		}
	}
	g.summarize()
	return g
}

// addWords merges in an empty word wherever some sorted codes lack one.
func (c *Cells) addWords(codes []Part) {
	var firsts []Part
	for i, code := range codes {
		if (i == 0 || code&^63 != codes[i-1]&^63) && c.wordAt(code&^63).solid == 0 {
			firsts = append(firsts, code&^63)
		}
	}
	old := len(c.words)
	c.resize(old + len(firsts))
	for n, first := range slices.Backward(firsts) {
		for ; old > 0 && c.words[old-1].first > first; old-- {
			c.moveWord(old+n, old-1)
		}
		c.words[old+n] = word{first: first}
		if c.materials != nil {
			c.materials[old+n] = [64]uint8{}
		}
	}
}

func (c *Cells) moveWord(to, from int) {
	c.words[to] = c.words[from]
	if c.materials != nil {
		c.materials[to] = c.materials[from]
	}
}

// resize sets the number of words. Those that are added must be written next.
func (c *Cells) resize(words int) {
	more := max(words-len(c.words), 0)
	c.words = slices.Grow(c.words, more)[:words]
	if c.materials != nil {
		c.materials = slices.Grow(c.materials, more)[:words]
	}
}
