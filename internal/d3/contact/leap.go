//carom:derive

package contact

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
)

// ReportLeap begins the visits that a body has passed right through between two steps, in a move of some m that has
// just ended. The next step, which sees only where the body is, ends them. It reuses buffer, and returns it.
func (cs *Set) ReportLeap(body int32, move geom3.Vec, buffer []int32) []int32 {
	st := cs.st
	for i := range st.ShapesOf.All(body) {
		own := &st.Shapes[i]
		// A shape that moves by less than its size is seen in whatever it passes through.
		if !own.InPlay || move.LenSq() <= own.Size*own.Size || own.Form.IsLevel() || own.Form.IsPlane() {
			continue
		}
		buffer = st.Broad.Within(space.Stretched(own.Form.Bounds(st.PoseOf(own)), move.Neg()), buffer)
		slices.Sort(buffer)
		for _, k := range buffer {
			for _, pair := range [...][2]int32{{k, i}, {i, k}} {
				other := &st.Shapes[k]
				if !notices(&st.Shapes[pair[0]], &st.Shapes[pair[1]]) || st.Ignored.Has(body, other.Body) || !cs.leapt(own, other, move) {
					continue
				}
				if visit := cs.sense(pair[0], pair[1]); !cs.All[visit].Touching {
					cs.reportFlip(&cs.All[visit])
				}
			}
		}
	}
	return buffer
}

// leapt reports whether a shape met another during a move, though at neither end of it.
func (cs *Set) leapt(own, other *store.Shape, move geom3.Vec) bool {
	to, pose := cs.st.PoseOf(own), cs.st.PoseOf(other)
	from := geom3.Pose{Position: to.Position.Sub(move), Rotation: to.Rotation}
	hit, met := other.CastShape(&pose, &own.Form, &from, move)
	return met && hit.Fraction > 0 && !other.Overlaps(&pose, &own.Form, &to)
}
