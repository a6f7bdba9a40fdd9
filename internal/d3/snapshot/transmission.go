//carom:derive

package snapshot

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/joint"
)

// transmission checks what only a gear or a pulley has. A gear's joints are older, and so are built already.
func (b *builder) transmission(record *Joint, bodies [2]int32) joint.Transmission {
	kind, js := joint.Type(record.Type), &b.world.Joints
	t := joint.Transmission{Ratio: record.Ratio, Geared: record.Geared, Phase: record.Phase, Over: [2]geom3.Vec{record.Over[0].get(), record.Over[1].get()}}
	if !kind.Transmits() {
		check.Require(t == joint.Transmission{}, "Joints: only a gear or a pulley has a transmission")
		return t
	}
	must("joint", cmp.Or(
		joint.CheckRatio(kind, t.Ratio), check.Range("Phase", t.Phase, -check.Unlimited, check.Unlimited),
		check.Vec("Over", t.Over[0], farthest), check.Vec("Over", t.Over[1], farthest),
	))
	if kind == joint.Gear {
		for n, i := range t.Geared {
			built := i >= 0 && int(i) < len(js.All) && js.All[i].Serial != 0 && i != t.Geared[1-n]
			check.Require(built && js.All[i].Type.HasCoordinate() && slices.Contains(js.Mounts[i].Bodies[:], bodies[n]), "Joints: a gear is malformed")
		}
	}
	return t
}
