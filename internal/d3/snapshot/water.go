//carom:derive

package snapshot

import (
	"cmp"

	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/d3/water"
	"github.com/carom-physics/carom/internal/slot"
)

// A WaterDef describes the water in a shape.
type WaterDef struct {
	Density float64              `stored:"Density"`
	Drag    Optional             `stored:"Drag"`
	Flow    Vec                  `stored:"Flow"`
	Waves   [store.MaxWaves]Wave `stored:"Waves"`
	Senses  bool                 `stored:"Senses"` // it reports visits. The def of any water has Sensor set
}

// A Wave describes one wave on a surface.
type Wave struct {
	Height    float64  `stored:"Height"`
	Length    float64  `stored:"Length"`
	Direction Vec      `stored:"Direction"`
	Speed     Optional `stored:"Speed"`
	Phase     float64  `stored:"Phase"`
}

// Water is what has become of a world's water.
type Water struct {
	Time            float64     `stored:"Time"`
	Immersed        [][2]uint64 `stored:"Immersed"` // each body that has entered and not left, with the shape that it is in
	PendingSplashes []Splash    `stored:"PendingSplashes"`
}

// A Splash is a body entering or leaving the water.
type Splash struct {
	Water   uint64  `stored:"Water"`
	Body    uint64  `stored:"Body"`
	Point   Vec     `stored:"Point"`
	Speed   float64 `stored:"Speed"`
	Entered bool    `stored:"Entered"`
}

// waterDefOf returns a list of one record, or of none for a shape that is not water.
func waterDefOf(w *store.Water) []WaterDef {
	if w == nil {
		return nil
	}
	def := WaterDef{Density: w.Density, Drag: Optional(w.Drag), Flow: Vec(w.Flow), Senses: w.Senses}
	for i, wave := range w.Waves {
		def.Waves[i] = Wave{wave.Height, wave.Length, Vec(wave.Direction), Optional(wave.Speed), wave.Phase}
	}
	return []WaterDef{def}
}

func (s *Shape) water() *store.Water {
	if len(s.Water) == 0 {
		return nil
	}
	check.Require(len(s.Water) == 1 && s.Def.Sensor, "Shapes: the water of one is impossible")
	def := &s.Water[0]
	w := &store.Water{Density: def.Density, Drag: def.Drag.get(), Flow: def.Flow.get(), Senses: def.Senses}
	check.Require(def.Density > 0, "Shapes: the water of one has no density")
	for i, wave := range def.Waves {
		w.Waves[i] = store.Wave{Height: wave.Height, Length: wave.Length, Direction: wave.Direction.get(), Speed: wave.Speed.get(), Phase: wave.Phase}
	}
	return w
}

func waterOf(ws *water.Set, st *store.Store) Water {
	w := Water{Time: ws.Time}
	for body, shape := range ws.In {
		if shape != (slot.Handle{}) {
			w.Immersed = append(w.Immersed, [2]uint64{st.BodySlots.Handle(int32(body)).ID(), shape.ID()})
		}
	}
	for _, e := range ws.Splashes.Pending() {
		w.PendingSplashes = append(w.PendingSplashes, Splash{e.Water.ID(), e.Body.ID(), Vec(e.Point), e.Speed, e.Entered})
	}
	return w
}

// water follows the shapes, which have filled the pools.
func (b *builder) water() {
	w := b.world
	must("Water", check.Range("Time", b.Water.Time, 0, farthest))
	w.Water.Time = b.Water.Time
	for _, pair := range b.Water.Immersed {
		body, shape := b.body(pair[0]), slot.FromID(pair[1])
		w.RequireNameable(shape)
		in := &w.Shapes[shape.Index]
		check.Require(w.Bodies[body].Awake() || w.Bodies[body].Asleep() && w.ShapeSlots.Holds(shape) && in.InPlay && in.Def.Water != nil, "Immersed: one is impossible")
		w.Water.In = slot.Grow(w.Water.In, body)
		w.Water.In[body] = shape
	}
	for _, e := range b.Water.PendingSplashes {
		must("PendingSplashes", cmp.Or(check.Vec("Point", e.Point.get(), check.Unlimited), check.Range("Speed", e.Speed, 0, check.Unlimited)))
		w.Water.Splashes.Add(water.Splash{Water: slot.FromID(e.Water), Body: slot.FromID(e.Body), Point: e.Point.get(), Speed: e.Speed, Entered: e.Entered})
	}
	w.Water.Audit()
}
