//carom:derive

package phys3

import (
	"fmt"
	"testing"
)

// BenchmarkSlidingOverMaterials has 100 crates or sleds slide to and fro on a level, across borders that are a metre apart.
func BenchmarkSlidingOverMaterials(b *testing.B) {
	for _, c := range []struct {
		materials int
		def       ShapeDef
	}{{1, ShapeDef{}}, {4, ShapeDef{}}, {1, ShapeDef{FrictionAxis: xy(1, 0), AxisFriction: 0.5}}} {
		b.Run(fmt.Sprintf("materials=%d,axis=%v", c.materials, c.def.AxisFriction > 0), func(b *testing.B) {
			w := NewWorld(earthDef())
			for name, level := range stripsOf(220, func(x int) uint8 { return uint8(x % c.materials) }) {
				if name != "height field" {
					w.Ground().AddShape(level.geometry, ShapeDef{}).SetMaterials(make([]Material, c.materials))
				}
			}
			for n := range 100 {
				addSolid(w, boxOf(1, 0.2), BodyDef{Position: xy(10+2.01*float64(n), 0.1)}, c.def)
			}
			for n := 0; b.Loop(); n++ {
				for body := range w.Bodies() {
					if body != w.Ground() {
						body.SetVelocity(xy(float64(n/60%2*4-2), 0))
					}
				}
				w.Step(tick)
			}
		})
	}
}
