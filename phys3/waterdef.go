//carom:derive

package phys3

import (
	"cmp"
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/invalid"
	"github.com/carom-physics/carom/internal/tuning"
)

// MaxWaves is the most waves on one surface.
const MaxWaves = 4

// Water fills a convex shape, or all that is behind a plane. The zero value is no water.
//
// The shape is then not solid. Bodies in it float by their submerged volume, and are slowed by their wetted faces.
// To queries it is a sensor. Where volumes overlap the denser counts, and of two equals the smaller.
type Water struct {
	// Density is in kg for a unit of volume, or of area in the plane. Fresh water has 1000. A shape floats if its own is lower.
	Density float64
	// Drag multiplies the resistance of the water. Unset it is 1, which gives a cube a drag coefficient of about 1.
	Drag Optional
	// Flow is the current, in m/s along the shape's axes. The motion of the shape's body adds to it.
	Flow geom3.Vec
	// Waves add up on the surface, which is the face that looks most against gravity.
	Waves [MaxWaves]Wave
}

// A Wave raises the surface at a point p, at the time t of [World.WaveTime], by
//
//	Height/2 * sin(2π/Length * (Direction·p - Speed*t) + Phase)
//
// The zero value is no wave.
type Wave struct {
	// Height, in m, is from trough to crest. It is at most a quarter of Length.
	Height float64
	// Length, in m, is from crest to crest. Zero means 20 times Height.
	Length float64
	// Direction is where it runs, along the world's axes. Only its part along the surface counts. Zero means x.
	Direction geom3.Vec
	// Speed is that of the crests, in m/s. Unset, it is that on deep water: the root of gravity times Length over 2π.
	Speed Optional
	// Phase is in rad.
	Phase float64
}

// Validate returns an error that names a field which [Body.AddShape] would refuse.
func (w Water) Validate() error {
	if w == (Water{}) {
		return nil
	}
	err := cmp.Or(
		check.Range("Density", w.Density, tuning.MinMass, tuning.MaxMass),
		check.Range("Drag", w.Drag.value, 0, maxCoefficient),
		check.Vec("Flow", w.Flow, tuning.MaxSpeed),
	)
	for i, wave := range w.Waves {
		if err == nil && wave != (Wave{}) {
			err = invalid.Within(fmt.Sprintf("Waves[%d]", i), wave.Validate())
		}
	}
	return err
}

// Validate returns an error that names a field which [Body.AddShape] would refuse.
func (w Wave) Validate() error {
	const shortest = 1e-9 // m
	inner := store.Wave{Height: w.Height, Length: w.Length}
	err := cmp.Or(
		check.Range("Height", w.Height, 0, tuning.MaxLength),
		check.Range("Length", cmp.Or(w.Length, shortest), shortest, tuning.MaxLength),
		check.Range("Height", cmp.Or(w.Height, shortest), shortest, tuning.MaxLength),
		check.Vec("Direction", w.Direction, tuning.MaxLength),
		check.Range("Speed", w.Speed.value, 0, tuning.MaxSpeed),
		check.Range("Phase", w.Phase, -tuning.MaxLength, tuning.MaxLength),
	)
	if err == nil && w.Height > inner.Wavelength()/4 {
		return invalid.Errorf("Height", "must be at most a quarter of the length, %v, got %v", w.Length, w.Height)
	}
	return err
}

// Fits returns an error if there is water, and a geometry cannot hold it.
func (w Water) Fits(geometry geom3.Geometry) error {
	if w == (Water{}) {
		return nil
	}
	form, err := collide.CheckedShape(geometry)
	if err != nil {
		return err
	}
	def := store.ShapeDef{Water: w.inner(false)}
	return def.CheckWater(&form)
}

func (w *Water) inner(senses bool) *store.Water {
	if *w == (Water{}) {
		return nil
	}
	inner := &store.Water{Density: w.Density, Drag: w.Drag.inner(), Flow: w.Flow, Senses: senses}
	for i, wave := range w.Waves {
		inner.Waves[i] = store.Wave{Height: wave.Height, Length: wave.Length, Phase: wave.Phase, Direction: wave.Direction, Speed: wave.Speed.inner()}
	}
	return inner
}

func waterOf(inner *store.Water) (w Water) {
	if inner == nil {
		return w
	}
	w = Water{Density: inner.Density, Drag: optionalOf(inner.Drag), Flow: inner.Flow}
	for i, wave := range inner.Waves {
		w.Waves[i] = Wave{Height: wave.Height, Length: wave.Length, Phase: wave.Phase, Direction: wave.Direction, Speed: optionalOf(wave.Speed)}
	}
	return w
}
