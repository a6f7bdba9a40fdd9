package hull

// A Triangle is room for a flat polytope of two faces, so that one can be made without allocating.
type Triangle struct {
	vertices [3]Vec
	faces    [2]Face
	edges    [6]Edge
}

var (
	triangleSpokes     = []int32{0, 4, 1, 3, 2, 5}
	triangleFirstSpoke = []int32{0, 2, 4, 6}
)

// Polytope returns the triangle from the origin to b and c, which lives in t. Face 0 has the given unit normal,
// about which the corners are anticlockwise.
func (t *Triangle) Polytope(b, c, normal Vec) Polytope {
	t.vertices[1], t.vertices[2] = b, c
	t.faces[0] = Face{Normal: normal, End: 3}
	t.faces[1] = Face{Normal: normal.reversed(), First: 3, End: 6}
	for from := range int32(3) {
		to, front, back := (from+1)%3, &t.edges[from], &t.edges[from+3]
		front.Along = t.vertices[from].to(t.vertices[to]).unit()
		front.Outward = front.Along.cross(normal)
		front.Offset = front.Outward.dot(t.vertices[from])
		front.From, front.To, front.Twin = from, to, from+3
		back.Along, back.Outward, back.Offset = front.Along.reversed(), front.Outward, front.Offset
		back.From, back.To, back.Face, back.Twin = to, from, 1, from
	}
	// The back face goes round the other way.
	t.edges[4], t.edges[5] = t.edges[5], t.edges[4]
	t.edges[1].Twin, t.edges[2].Twin = 5, 4
	center, radius := Vec{}.plus(b, 1.0/3).plus(c, 1.0/3), max(b.dot(t.edges[0].Along), -c.dot(t.edges[2].Along))
	return Polytope{
		Vertices: t.vertices[:], Faces: t.faces[:], Edges: t.edges[:], Center: center, Radius: radius,
		spokes: triangleSpokes, firstSpoke: triangleFirstSpoke,
	}
}
