//carom:derive

package field

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/scatter"
)

// Waves are turbulence of unit strength: a sum of shear waves of unrelated lengths and directions.
type Waves [6]Wave

// A Wave pushes at right angles to its direction of travel, so that it neither gathers particles nor thins them.
// Its form is two parabolas, which look like a sine and cost far less.
type Wave struct {
	Number geom3.Vec // cycles a metre
	Push   geom3.Vec
	Phase  float64 // cycles, from 0 to 1
}

// newWaves returns waves whose eddies are about size across, after so many cycles of change.
func newWaves(size float64, seed uint64, cycles float64) (waves Waves) {
	// The mean square of x*(0.5 - |x|) is 1/480.
	amplitude := math.Sqrt(480 / float64(len(waves)))
	random := scatter.Random(seed)
	for i := range waves {
		scale, along := (float64(i+3)+random.Share())/float64(len(waves)), random.SquareTo(geom3.Vec{})
		push := random.SquareTo(along).Scale(amplitude)
		phase := random.Share() + float64(cycles*scale) // short waves change faster
		waves[i] = Wave{along.Scale(scale / (2 * size)), push, phase - math.Floor(phase)}
	}
	return waves
}

func (w *Waves) at(offset geom3.Vec) (sum geom3.Vec) {
	for i := range w {
		cycles := w[i].Number.Dot(offset) + w[i].Phase
		part := cycles - math.RoundToEven(cycles)
		sum = sum.AddScaled(w[i].Push, part*(0.5-math.Abs(part)))
	}
	return sum
}
