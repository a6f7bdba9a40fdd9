//carom:derive

package store

import (
	"cmp"
	"errors"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/optional"
)

// MaxWaves is the most waves on one surface.
const MaxWaves = 4

// Water is what a shape that is a volume of water is filled with. The public type documents its fields.
//
// The def of such a shape has Sensor set, which is how the rest of the engine knows that it is not solid.
type Water struct {
	Density float64
	Drag    optional.Float
	Flow    geom3.Vec
	Waves   [MaxWaves]Wave
	Senses  bool // the user has made it a sensor too
}

// A Wave is one sine wave on a surface. The public type documents its fields.
type Wave struct {
	Height, Length, Phase float64
	Direction             geom3.Vec
	Speed                 optional.Float
}

// Wavelength returns Length, or its default.
func (w *Wave) Wavelength() float64 { return cmp.Or(w.Length, float64(20*w.Height)) }

var errHoldsNoWater = errors.New("water needs a plane or a convex shape that has an inside, and not level geometry")

// CheckWater returns an error if the def has water, and a form cannot hold that.
func (d *ShapeDef) CheckWater(form *collide.Shape) error {
	if d.Water != nil && !form.IsPlane() && form.Mass(1).Mass == 0 {
		return errHoldsNoWater
	}
	return nil
}

// Senses reports whether the shape reports visits.
func (d *ShapeDef) Senses() bool { return d.Sensor && (d.Water == nil || d.Water.Senses) }

func (w *Water) hash(h *digest.Hash) {
	if w == nil {
		return
	}
	h.Flags(w.Senses)
	h.Floats(w.Density, w.Drag.Or(1))
	space.HashVec(h, w.Flow)
	for _, wave := range w.Waves {
		h.Floats(wave.Height, wave.Length, wave.Phase, wave.Speed.Or(-1))
		space.HashVec(h, wave.Direction)
	}
}
