//carom:derive

package view

import (
	"math"

	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view/internal/wire"
)

// swell3D describes the surface of a shape's water at a time of the waves' clock.
func swell3D(shape phys3.Shape, mesh uint32, time float64) wire.Swell {
	surface := shape.WaterSurface()
	swell := wire.Swell{Mesh: mesh, Normal: pack3D(surface.Normal).Point(), Level: wire.Number(surface.Level)}
	for _, wave := range surface.Waves {
		if wave.Height > 0 {
			number := 2 * math.Pi / wave.Length
			phase := math.Remainder(wave.Phase-number*wave.Speed.Or(0)*time, 2*math.Pi)
			swell.Waves = append(swell.Waves, wire.Wave{Number: pack3D(wave.Direction.Scale(number)).Point(), Phase: wire.Number(phase), Amplitude: wire.Number(wave.Height / 2)})
		}
	}
	return swell
}
