package decompose

import (
	"math"
	"slices"
)

const (
	// Cuts often run along faces. So whether a place on a cut is inside is asked this far within the region.
	inset = 2 * onPlane
	// Cuts whose normals span less than this do not meet.
	parallel = 1e-3
)

// addCorners adds the places inside the piece where the last cut meets two others.
func (r *region) addCorners() {
	c, older := r.cuts[len(r.cuts)-1], r.cuts[:len(r.cuts)-1]
	for i, a := range older {
		ca := c.normal.cross(a.normal)
		for _, b := range older[:i] {
			determinant := b.normal.dot(ca)
			if math.Abs(determinant) < parallel {
				continue
			}
			bc, ab := b.normal.cross(c.normal), a.normal.cross(b.normal)
			corner := bc.scale(a.offset).add(ca.scale(b.offset)).add(ab.scale(c.offset)).scale(1 / determinant)
			probe := corner.sub(bc.add(ca).add(ab).scale(inset / determinant))
			beyond := func(cut plane) bool { return cut.height(probe) > 0 }
			if r.piece.nodes[0].box.distSqTo(probe) > 0 || slices.ContainsFunc(older, beyond) || !r.piece.contains(probe, solidWinding) {
				continue
			}
			r.corners = append(r.corners, corner)
		}
	}
}

// addExits adds the first and last places inside the piece on each line where the last cut meets another, as far as they
// are in the hull that was cut. Such a line may leave the solid through an opening, where no fragment marks the place.
func (r *region) addExits(hull *shell) {
	const samples = 16
	c, older := r.cuts[len(r.cuts)-1], r.cuts[:len(r.cuts)-1]
	for _, a := range older {
		along := a.normal.cross(c.normal)
		sineSq := along.dot(along)
		if sineSq < parallel {
			continue
		}
		acrossA, acrossC := c.normal.cross(along).scale(1/sineSq), along.cross(a.normal).scale(1/sineSq)
		shift := acrossA.add(acrossC).scale(inset)
		line := hull.clip(ray{acrossA.scale(a.offset).add(acrossC.scale(c.offset)).sub(shift), along.unit(), -2, 2})
		var inside []Vec
		for i := 0; i < samples && line.from < line.to; i++ {
			probe := line.at(line.from + float64((line.to-line.from)*(float64(i)+0.5)/samples))
			if !slices.ContainsFunc(older, func(cut plane) bool { return cut.height(probe) > 0 }) && r.piece.contains(probe, solidWinding) {
				inside = append(inside, probe.add(shift))
			}
		}
		if inside != nil {
			r.corners = append(r.corners, inside[0], inside[len(inside)-1])
		}
	}
}
