package gltf

import (
	"fmt"
	"maps"

	"github.com/carom-physics/carom/scene/internal/doc"
)

// The modes of a primitive that make triangles. Lower ones make points and lines.
const (
	modeList = 4 + iota
	modeStrip
	modeFan
)

type mesh struct {
	index      int
	extras     doc.Value
	primitives []primitive
	weights    []float64 // of its morph targets, unless a node has its own
	plain      *form     // that of nodes without weights or a skin; made when first needed
}

type primitive struct {
	at         doc.Value
	mode       int
	positions  *accessor
	indices    *accessor   // or nil
	material   *material   // or nil
	targets    []doc.Value // each refers to displacements, or is absent
	influences []influence
}

func (f *file) readMesh(index int, o *doc.Object) mesh {
	m := mesh{index: index, extras: o.Get("extras"), weights: readWeights(o.Get("weights"))}
	for _, item := range need(o, "primitives").Items() {
		if p := f.readPrimitive(item.Object()); p.positions != nil {
			m.primitives = append(m.primitives, p)
		}
	}
	return m
}

func readWeights(list doc.Value) []float64 {
	weights := make([]float64, list.Len())
	list.Fill(weights, doc.Value.Number)
	return weights
}

// readPrimitive returns one without positions if it has no triangles.
func (f *file) readPrimitive(o *doc.Object) primitive {
	p := primitive{at: o.Value, mode: modeList}
	if mode := o.Get("mode"); mode.Given() {
		p.mode = mode.Int(0, modeFan)
	}
	if p.mode < modeList {
		f.warnf(o.Value, "points and lines are left out")
		return p
	}
	attributes := maps.Collect(need(o, "attributes").Members())
	if !attributes["POSITION"].Given() {
		return p
	}
	p.positions, p.indices = f.accessorOf(attributes["POSITION"], vec3, 0), f.accessorOf(o.Get("indices"), scalar, 0)
	if p.indices != nil && (!p.indices.unsigned || p.indices.normalized) {
		o.Get("indices").Failf("must be an accessor of unsigned whole numbers")
	}
	if packed := o.Get("extensions").Object().Get(draco); packed.Given() && p.positions != nil && p.positions.data == nil {
		refuse(packed, draco)
	}
	p.material = f.materials.get(o.Get("material"))
	for _, target := range o.Get("targets").Items() {
		p.targets = append(p.targets, target.Object().Get("POSITION"))
	}
	for set := 0; ; set++ {
		joints, weights := attributes[fmt.Sprint("JOINTS_", set)], attributes[fmt.Sprint("WEIGHTS_", set)]
		if !joints.Given() || !weights.Given() {
			return p
		}
		p.influences = append(p.influences, influence{joints, weights})
	}
}
