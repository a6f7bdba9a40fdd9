package phys3

import (
	"math/rand/v2"
	"testing"
)

func TestOnlyWhatIsEditedOfAHeightFieldIsSent(t *testing.T) {
	const cells = 61
	w := NewWorld(WorldDef{})
	land := w.Ground().AddShape(terrainOf(cells, 1, func(x, z float64) float64 { return x * z / 777 }), ShapeDef{})
	p, random := NewPublisher(w, PublisherDef{}), rand.New(rand.NewPCG(5, 6))
	c := join(t, p, Interest{}, nil, random)
	for n := range 60 {
		x, z := random.IntN(cells), min(n+2, cells-1)
		land.SetHeights(x, z, [][]float64{{random.Float64(), 2}, {-1, random.Float64()}})
		land.SetHole(cells-1-random.IntN(3), random.IntN(3), random.IntN(2) == 0)
		serve(t, p, 5, c)
	}
	serve(t, p, 40, c)
	if digestOf(shapeOf(c.w.Ground())) != digestOf(land) || c.largest > 1200 {
		t.Errorf("the land differs, or a packet had %d bytes", c.largest)
	}
}
