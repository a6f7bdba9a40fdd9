package scene_test

import (
	"testing"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

func TestTilesAndObjectsWithAWaterDensityAreWater(t *testing.T) {
	const river = `<properties><property name="waterDensity" value="900"/><property name="waterFlow" value="2, 0"/></properties>`
	s := buildMap(t, `<tileset firstgid="1"><tile id="0">`+river+`</tile><tile id="1">`+property("solid", "true")+`</tile></tileset>`+row("1,1,2", "")+
		objects(`<object y="32" width="32" height="32">`+river+`</object><object y="80">`+river+`<polyline points="0,0 32,0"/></object>`))
	w := s.World()
	for point, depth := range map[geom2.Vec]float64{{X: 0.5, Y: -0.5}: 0.5, {X: 1.5, Y: -0.25}: 0.25, {X: 1, Y: -3.5}: 1.5} {
		sample, wet := w.WaterAt(point)
		if !wet || sample.Depth != depth || sample.Velocity != geom2.V(2, 0) || sample.Water.Def().Water.Density != 900 {
			t.Errorf("at %v: got %+v", point, sample)
		}
	}
	if _, hit := w.CastRay(geom2.V(0.5, 1), geom2.V(0.5, -9), phys2.QueryFilter{}); hit {
		t.Error("some of the water is solid")
	}
	if _, hit := w.CastRay(geom2.V(2.5, 1), geom2.V(2.5, -9), phys2.QueryFilter{}); !hit {
		t.Error("the bank is not solid")
	}
}
