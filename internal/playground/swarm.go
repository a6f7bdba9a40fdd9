package playground

import (
	"image/color"
	"math"
	"math/rand/v2"
)

// The presets, in the order of their choice.
const (
	nebula = iota
	cloud
	smoke
	snow
)

var (
	swarmCounts = [...]int{50_000, 200_000, 1_000_000}
	// swarmDrags are the presets' own, in kg/s for particles of 1 kg.
	swarmDrags = [...]float64{nebula: 0, cloud: 1.5, smoke: 1.2, snow: 4}
)

const (
	// At this distance, in m, the pointer pulls as hard as its slider says, whatever the falloff.
	pointerGauge     = 3.0
	pointerSoftening = 1.2 // m

	nebulaPull = 42.0 // m³/s²
	starLife   = 24.0 // s; new stars mend what the pointer has stirred

	dropletLife = 9.0  // s
	cloudRise   = 0.33 // m/s
)

// swarmSettings are alike in both dimensions.
type swarmSettings struct {
	preset, count           int
	strength, falloff, drag float64
}

var defaultSwarm = swarmSettings{count: 1, strength: 14, falloff: 1}

// A star is a particle of the nebula, in its plane.
type star struct{ x, y, height, vx, vy float64 }

// newStar picks a point of an exact orbit. The larger an orbit, the further its ellipse is turned, so that
// neighbours crowd together along two spirals. The arms last only because the engine keeps orbits closed.
func newStar(random *rand.Rand) star {
	size := 0.45 + 8*math.Pow(random.Float64(), 1.2)*math.Exp(0.13*random.NormFloat64())
	eccentricity := math.Abs(0.23 + 0.022*random.NormFloat64())
	turn := 4.3*math.Log(size) + math.Pi*float64(random.IntN(2)) + 0.09*random.NormFloat64()

	mean := 2 * math.Pi * random.Float64()
	anomaly := mean
	for range 4 { // Kepler's equation
		anomaly = mean + eccentricity*math.Sin(anomaly)
	}
	sin, cos := math.Sincos(anomaly)
	squash, rate := math.Sqrt(1-eccentricity*eccentricity), math.Sqrt(nebulaPull/size)/(1-eccentricity*cos)
	facing := complex(math.Cos(turn), math.Sin(turn))
	at, velocity := facing*complex(size*(cos-eccentricity), size*squash*sin), facing*complex(-rate*sin, rate*squash*cos)
	return star{real(at), imag(at), random.NormFloat64() * (0.04 + 0.3/(1+size)), real(velocity), imag(velocity)}
}

// puffs are the balls in which the cloud's droplets form, in m.
var puffs = [...]struct{ x, y, z, radius float64 }{
	{-7.2, -3.2, 0, 1.3}, {-4.9, -2.4, 1, 2.1}, {-1.8, -1.4, -1, 3}, {-0.6, 0.9, 0, 2.1}, {1.6, -2, 1.6, 2.5}, {4.4, -2.3, -0.6, 2.2}, {7, -3.1, 0.4, 1.4},
}

// ramp returns colours that share an alpha, from 0 to 1.
func ramp(alpha float64, stops ...uint32) (colors []color.NRGBA) {
	for _, hex := range stops {
		colors = append(colors, faded(hex, alpha))
	}
	return colors
}

func faded(hex uint32, alpha float64) color.NRGBA {
	c := rgb(hex)
	c.A = uint8(255 * alpha)
	return c
}
