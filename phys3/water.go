//carom:derive

package phys3

import (
	"errors"
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/d3/water"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Splash is a body or a character entering or leaving the water. Splashes pair up as a [Touch] does.
// Going from one volume of water straight into another makes none.
type Splash struct {
	Water Shape
	Body  Body
	// Point is on the surface, where the body crossed it.
	Point geom3.Vec
	// Speed is that of the body through the water, in m/s.
	Speed float64
	// Entered is true as the body enters, and false as the last of it leaves.
	Entered bool
}

// Splashes visits the bodies that entered or left the water in the last step, in a fixed order.
func (w *World) Splashes() iter.Seq[Splash] {
	return func(yield func(Splash) bool) {
		w.sim.Water.Splashes.All(func(e *water.Splash) bool {
			return yield(Splash{Shape{w, e.Water}, Body{w, e.Body}, e.Point, e.Speed, e.Entered})
		})
	}
}

// A WaterSample describes the water at a point.
type WaterSample struct {
	Water Shape
	// Depth is how far the point is below the surface, in m against gravity. It is negative above it.
	Depth float64
	// Surface is the point of the surface that is straight above or below, waves included, and Normal points out of the water there.
	Surface, Normal geom3.Vec
	// Velocity is that of the water, in m/s: its current, its waves and the motion of its body.
	Velocity geom3.Vec
}

func (w *World) sampleOf(s water.Sample, found bool) (WaterSample, bool) {
	if !found {
		return WaterSample{}, false
	}
	return WaterSample{w.shape(s.Shape), s.Depth, s.Surface, s.Normal, s.Velocity}, true
}

// WaterAt describes the water that a point is in, if there is any. Depth goes on up through volumes that lie on each other.
func (w *World) WaterAt(point geom3.Vec) (WaterSample, bool) {
	must("WaterAt", check.Vec("point", point, tuning.MaxLength))
	return w.sampleOf(w.sim.Water.At(point, nil))
}

var errNotWater = errors.New("the shape is not water, or is disabled")

// WaterAt describes this shape's water at a point, which may be above the surface: so it reads the waves.
// It panics if the shape is not water, or not in play.
func (h Shape) WaterAt(point geom3.Vec) WaterSample {
	h.get("WaterAt")
	must("WaterAt", check.Vec("point", point, tuning.MaxLength))
	sample, found := h.world.sampleOf(h.world.sim.Water.SampleOf(h.slot.Index, point))
	if !found {
		must("WaterAt", errNotWater)
	}
	return sample
}

// A WaterSurface is all that a shader needs to draw the surface of some water.
type WaterSurface struct {
	// The mean surface is where Normal dot a point is Level. The waves raise it along Normal.
	Normal geom3.Vec
	Level  float64
	// Waves have their defaults filled in, and each Direction is a unit vector in the surface.
	Waves [MaxWaves]Wave
}

// WaterSurface returns the surface of this shape's water. It panics if the shape is not water, or not in play.
func (h Shape) WaterSurface() WaterSurface {
	h.get("WaterSurface")
	normal, level, waves, found := h.world.sim.Water.Surface(h.slot.Index)
	if !found {
		must("WaterSurface", errNotWater)
	}
	return WaterSurface{normal, level, waterOf(&store.Water{Waves: waves}).Waves}
}

// WaveTime returns the clock of the waves: the seconds for which the world has been stepped with water in it.
func (w *World) WaveTime() float64 { return w.sim.Water.Time }

// Submerged returns the volume of the body that is under water, or the area in the plane, and the centre of that:
// its centre of buoyancy. A dry body gives zero and its centre of mass.
func (h Body) Submerged() (volume float64, center geom3.Vec) {
	h.get("Submerged")
	return h.world.sim.Water.Submerged(h.slot.Index)
}

// Water describes the water at the character's feet, if there is any: Depth is how deep it stands.
// Water does not move a character, so wading and swimming are the game's to give.
func (h Character) Water() (WaterSample, bool) {
	c, w := h.get("Water"), h.body.world
	return w.sampleOf(w.sim.Water.At(h.Position(), &c.Def.Filter))
}
