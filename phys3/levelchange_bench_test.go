package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func BenchmarkSetHeights(b *testing.B) {
	land, crater := worldOn(terrainOf(1024, 1, func(x, z float64) float64 { return math.Sin(x/9) * math.Cos(z/7) })), levelRows(8, 0)
	for n := 0; b.Loop(); n++ {
		shapeOf(land.Ground()).SetHeights(n*37%1000, n*91%1000, crater)
		crater[0][0] = float64(n % 2)
	}
}

func BenchmarkFillAndClearCells(b *testing.B) {
	empty, _ := geom3.NewGrid(xyz(1, 1, 1), nil)
	rock := shapeOf(worldOn(empty).Ground())
	rock.FillCells(cubeOf(100), geom3.Pose{}, 0)
	for b.Loop() {
		rock.ClearCells(ballOf(8), geom3.Pose{})
		rock.FillCells(ballOf(8), geom3.Pose{}, 1)
	}
}

func BenchmarkRaysAtAScaledMesh(b *testing.B) {
	scaled, _ := bumps(xyz(1, 1, 1)).Scaled(xyz(2, 1, 3))
	for name, w := range map[string]*World{"scaled": worldOn(scaled), "made so": worldOn(bumps(xyz(2, 1, 3)))} {
		b.Run(name, func(b *testing.B) {
			for n := 0; b.Loop(); n++ {
				w.CastRay(xyz(float64(n%19), 3, float64(n%23)), xyz(float64(n%17), -3, float64(n%29)), QueryFilter{})
			}
		})
	}
}
