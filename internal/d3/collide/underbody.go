package collide

import (
	"slices"
)

// An underbody is the features of a polytope that can touch ground whose normals lie in some cone.
type underbody struct {
	vertices []lowVertex
	edges    []lowEdge
	faces    []int32
	isLow    []bool // by vertex
}

type lowVertex struct {
	at    vec
	index int32
}

type lowEdge struct {
	from, along vec // along is unit
	length      float64
	index       int32
}

// find lists the features of b that come within margin of being lowest along any normal in a cone,
// and the faces that can tilt to lie across one.
func (u *underbody) find(b *Shape, axis vec, cosine, sine, margin, tilt float64) {
	poly := b.poly
	u.vertices, u.edges, u.faces = u.vertices[:0], u.edges[:0], u.faces[:0]
	u.isLow = slices.Grow(u.isLow[:0], len(poly.Vertices))[:len(poly.Vertices)]
	lowest := b.vertex(b.supportVertex(axis.Neg()))
	for i := range int32(len(poly.Vertices)) {
		at := b.vertex(i)
		offset := at.Sub(lowest)
		rise := float64(offset.Dot(axis)*cosine) - margin
		u.isLow[i] = rise <= 0 || rise*rise <= sine*sine*offset.LenSq()
		if u.isLow[i] {
			u.vertices = append(u.vertices, lowVertex{at, i})
		}
	}
	for _, v := range u.vertices {
		for _, spoke := range poly.Spokes(v.index) {
			e := &poly.Edges[spoke]
			if u.isLow[e.To] && e.From < e.To {
				u.edges = append(u.edges, lowEdge{v.at, vec(e.Along), b.vertex(e.To).Sub(v.at).Dot(vec(e.Along)), spoke})
			}
		}
	}
	if len(u.vertices) < 3 {
		return
	}
	// The cosine of a sum of two angles is at least this.
	least := float64(cosine*(1-float64(tilt*tilt/2))) - float64(sine*tilt)
	for i := range poly.Faces {
		if !(-vec(poly.Faces[i].Normal).Dot(axis) < least) {
			u.faces = append(u.faces, int32(i))
		}
	}
}
