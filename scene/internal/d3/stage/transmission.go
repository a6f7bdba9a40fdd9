//carom:derive

package stage

import (
	"math"

	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
)

// readRatio reads that of a gear, which is signed, or of a pulley.
func readRatio(v doc.Value, signed bool) float64 {
	const most = 1e6 // the engine's limit
	if !v.Given() {
		return 1
	}
	ratio := v.Number()
	if size := math.Abs(ratio); size < 1/most || size > most {
		v.Want("from 1e-6 to 1e6 in size")
	} else if ratio < 0 && !signed {
		v.Want("positive")
	}
	return ratio
}

// readGear reads the keys of a gear, which names joints where the others name bodies.
func (j *joint) readGear(p *Plan, o *doc.Object) {
	list := o.Need("joints")
	j.def.Collide, j.ratio = o.Get("collide").Bool(), readRatio(o.Get("ratio"), true)
	if list.Len() != len(j.geared) {
		list.Want("the names of 2 joints")
		return
	}
	for i, name := range list.Items() {
		if p.find(name) == nil {
			return
		}
		found, ok := named[*joint](p, name.Text())
		if !ok || found.kind.pitch == nil {
			name.Failf("%v is not a hinge or a slider", name)
		}
		j.geared[i] = found
	}
	if j.geared[0] == j.geared[1] {
		list.Failf("must name two different joints")
	}
}

func adjustRatio(o *doc.Object) func(phys3.Joint) {
	v := o.Get("ratio")
	if !v.Given() {
		return nil
	}
	ratio := readRatio(v, true)
	return func(j phys3.Joint) { j.SetRatio(ratio) }
}

func placePulley(o *placement) joiner {
	anchorA, anchorB := o.anchor("anchorA"), o.anchor("anchorB")
	overA, overB, ratio := readPoint(o.Need("overA")), readPoint(o.Need("overB")), readRatio(o.Get("ratio"), false)
	return func(w *phys3.World, a, b phys3.Body, def phys3.JointDef) phys3.Joint {
		return w.AddPulley(a, b, anchorA, anchorB, overA, overB, ratio, def)
	}
}

// ropeInUse returns the length at which a pulley's rope would just be taut.
func ropeInUse(j phys3.Joint) float64 {
	onA, onB := j.Frames()
	overA, overB := j.Over()
	return onA.Position.Dist(overA) + float64(j.Ratio()*onB.Position.Dist(overB))
}

// gearsLast visits the joints so that each gear follows those that it names.
func (w writer) gearsLast(yield func(phys3.Joint) bool) {
	for _, gears := range [...]bool{false, true} {
		for j := range w.World.Joints() {
			if (j.Type() == phys3.GearJoint) == gears && !yield(j) {
				return
			}
		}
	}
}

func (w writer) gear(o *object, j phys3.Joint) {
	first, second := j.Geared()
	o.Set("joints", emit.Each([]string{w.names[first], w.names[second]}, emit.Text))
	o.Set("ratio", emit.Number(j.Ratio()))
	o.Bool("collide", j.Def().Collide)
}

func (o *object) pulley(j phys3.Joint) {
	overA, overB := j.Over()
	o.Set("overA", writeVec(overA))
	o.Set("overB", writeVec(overB))
	o.Set("ratio", emit.Number(j.Ratio()))
	o.Set("length", emit.Number(j.Length()))
}
