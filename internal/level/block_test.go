package level

import (
	"math"
	"testing"
)

func TestBlocksThatDoNotFitALevelChangeNothing(t *testing.T) {
	grid := NewGrid(Point{1, 1, 0}, 1, func(int) Cell { return Cell{} })
	land := NewHeightField(make([]float64, 10), 5, 1, 1)
	for name, c := range map[string]struct {
		level *Geometry
		block Block
		fits  bool
	}{
		"the last cells":      {grid, Block{Number: 1<<36 - 1, Bits: 3}, true},
		"past the last cells": {grid, Block{Number: 1 << 36, Bits: 3}, false},
		"before the first":    {grid, Block{Number: -1, Bits: 3}, false},
		"too few materials":   {grid, Block{Bits: 3, Materials: []uint8{1}}, false},
		"the last sample":     {land, Block{Number: 3, Heights: []float64{1}}, true},
		"past the last row":   {land, Block{Number: 4, Heights: []float64{1, 1, 1, 1}}, false},
		"past a row's end":    {land, Block{Number: 3, Heights: []float64{1, 1}}, false},
		"no number":           {land, Block{Number: 3, Heights: []float64{math.NaN()}}, false},
	} {
		before := c.level.Digest()
		edited, _ := c.level.WithBlocks([]Block{c.block})
		if (edited != c.level) != c.fits || c.level.Digest() != before {
			t.Errorf("%s: there is an edit: %v; the original has changed: %v", name, edited != c.level, c.level.Digest() != before)
		}
	}
}
