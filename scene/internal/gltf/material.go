package gltf

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"github.com/carom-physics/carom/scene/internal/custom"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/meshfile"
)

type material struct {
	number int32 // in the file's names
	extras doc.Value
	color  color.NRGBA // zero if it has none, or a texture
}

// openMaterials gives each material a name of its own. One that has none is named for its index, as in "#3".
func (f *file) openMaterials() {
	f.names = &meshfile.MaterialNames{}
	taken := custom.Names{}
	var numbers []int32
	f.materials.open(f.root, "materials", func(i int, o *doc.Object) material {
		return material{numbers[i], o.Get("extras"), readColor(o.Get("pbrMetallicRoughness").Object())}
	})
	for i, item := range f.materials.items {
		numbers = append(numbers, f.names.Number(taken.Unique(cmp.Or(item.Object().Get("name").Text(), fmt.Sprint("#", i)))))
	}
}

func (m *material) numberOrNone() int32 {
	if m == nil {
		return 0
	}
	return m.number
}

func readColor(pbr *doc.Object) color.NRGBA {
	var linear [4]float64
	factor := pbr.Get("baseColorFactor")
	if factor.Len() != len(linear) || pbr.Get("baseColorTexture").Given() {
		return color.NRGBA{}
	}
	factor.Fill(linear[:], doc.Value.Number)
	shown := func(x float64) uint8 { return uint8(math.MaxUint8 * math.Sqrt(min(max(x, 0), 1))) } // near enough to sRGB
	return color.NRGBA{R: shown(linear[0]), G: shown(linear[1]), B: shown(linear[2]), A: math.MaxUint8}
}
