//carom:derive

package stage

import (
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
)

const freshWater = 1000 // kg/m³, or kg/m² in the plane

// readWater reads a shape's "water": an object, or a switch for still fresh water.
func readWater(v doc.Value) (w phys3.Water) {
	if !v.IsObject() {
		if v.Bool() {
			w.Density = freshWater
		}
		return w
	}
	o := v.Object()
	w = phys3.Water{Density: readOptional(o.Get("density")).Or(freshWater), Drag: readOptional(o.Get("drag")), Flow: readVec(o.Get("flow"))}
	if w.Density <= 0 {
		o.Get("density").Want("positive")
	}
	waves := o.Get("waves")
	if waves.Len() > phys3.MaxWaves {
		waves.Failf("must be at most %d waves, got %d", phys3.MaxWaves, waves.Len())
		return w
	}
	for i, item := range waves.Items() {
		w.Waves[i] = readWave(item.Object())
	}
	if o.End() {
		o.Check(w.Validate())
	}
	return w
}

func readWave(o *doc.Object) phys3.Wave {
	wave := phys3.Wave{
		Height: o.Need("height").Number(), Length: o.Get("length").Number(), Direction: readVec(o.Get("direction")),
		Speed: readOptional(o.Get("speed")), Phase: o.Get("phase").Angle(),
	}
	if o.End() {
		o.Check(wave.Validate())
	}
	return wave
}

func (o *object) water(w phys3.Water) {
	if w == (phys3.Water{}) {
		return
	}
	var water object
	water.Number("density", w.Density)
	water.optional("drag", w.Drag)
	water.vec("flow", w.Flow)
	var waves []emit.Value
	for _, wave := range w.Waves {
		if wave == (phys3.Wave{}) {
			continue
		}
		var item object
		item.Set("height", emit.Number(wave.Height))
		item.Number("length", wave.Length)
		item.vec("direction", wave.Direction)
		item.optional("speed", wave.Speed)
		item.Number("phase", wave.Phase)
		waves = append(waves, item.Value())
	}
	water.List("waves", waves)
	o.Set("water", water.Value())
}
