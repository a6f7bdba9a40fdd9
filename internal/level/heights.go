package level

import "sync/atomic"

// Heights is a lattice of samples. Each cell between four of them is two triangles, or a hole.
type Heights struct {
	Values       []float64 // row by row
	Columns      int       // samples along x
	CellX, CellZ float64

	spans  []span   // of a tree of patches, in which the halves of patch i are 2i+1 and 2i+2
	holes  []uint64 // a bit for each cell; nil until there is one
	extent extent
	sum    uint64 // of the hashes of samples and holes, in no order
	shared atomic.Bool
}

type span struct{ low, high float32 }

// A patch is a rectangle of cells, from x and z up to but not including endX and endZ.
type patch struct{ x, z, endX, endZ int }

func (p patch) isLeaf() bool { return p.endX-p.x <= 2 && p.endZ-p.z <= 2 }

func (p patch) half(which int) patch {
	switch alongX := p.endX-p.x > p.endZ-p.z; {
	case alongX && which == 0:
		p.endX = (p.x + p.endX) / 2
	case alongX:
		p.x = (p.x + p.endX) / 2
	case which == 0:
		p.endZ = (p.z + p.endZ) / 2
	default:
		p.z = (p.z + p.endZ) / 2
	}
	return p
}

// NewHeightField returns a shared height field that keeps values, of at least two rows and two columns.
func NewHeightField(values []float64, columns int, cellX, cellZ float64) *Geometry {
	h := &Heights{Values: values, Columns: columns, CellX: cellX, CellZ: cellZ, extent: extentOf(values)}
	whole, count := h.whole(), 1
	for p := whole; !p.isLeaf(); p = p.half(1) { // the second half is never the smaller
		count = 2*count + 1
	}
	h.spans = make([]span, count)
	h.measure(0, whole, whole)
	for i, y := range values {
		h.sum ^= hashOfSample(i, y)
	}
	g := &Geometry{kind: HeightField, heights: h}
	g.summarizeHeights()
	return g.Share()
}

func (h *Heights) whole() patch { return patch{0, 0, h.Columns - 1, len(h.Values)/h.Columns - 1} }

func (h *Heights) box(p patch, low, high float64) Box {
	return Box{h.place(p.x, low, p.z), h.place(p.endX, high, p.endZ)}
}

func (h *Heights) place(x int, y float64, z int) Point {
	return Point{float64(float64(x) * h.CellX), y, float64(float64(z) * h.CellZ)}
}

func (h *Heights) sample(x, z int) Point { return h.place(x, h.Values[z*h.Columns+x], z) }

// corners cuts each cell from (x+1, z) to (x, z+1). Both triangles are anticlockwise from above.
func (h *Heights) corners(part Part) (a, b, c Point) {
	x, z := int(part/2)%(h.Columns-1), int(part/2)/(h.Columns-1)
	if part%2 == 0 {
		return h.sample(x, z), h.sample(x, z+1), h.sample(x+1, z)
	}
	return h.sample(x+1, z+1), h.sample(x+1, z), h.sample(x, z+1)
}

// across is Geometry.Across. Twins have the same number, in triangles of which one is odd.
func (h *Heights) across(side Side) (twin Side, far Point) {
	part, k, cells := side.Part(), int(side&3), h.Columns-1
	x, z, outward := int(part/2)%cells, int(part/2)/cells, int(part%2)*2-1
	switch k {
	case 0:
		x += outward
	case 2:
		z += outward
	}
	if x < 0 || x >= cells || z < 0 || (z+2)*h.Columns > len(h.Values) || h.IsHole(x, z) {
		return NoSide, far
	}
	twin = SideOf(2*Part(z*cells+x)+1-part%2, k)
	dx, dz := [...]int{1, 0, 0}[k], [...]int{0, 0, 1}[k] // to the far corner of an even triangle
	if outward < 0 {
		dx, dz = 1-dx, 1-dz
	}
	return twin, h.sample(x+dx, z+dz)
}

func (h *Heights) walk(index int, p patch, s *Search, visit func(Part) bool) bool {
	if !p.isLeaf() {
		var halves [2]Box
		for half := range halves {
			span := h.spans[2*index+1+half]
			halves[half] = h.box(p.half(half), float64(span.low), float64(span.high))
		}
		return s.nearerFirst(&halves, func(half int) bool { return h.walk(2*index+1+half, p.half(half), s, visit) })
	}
	for z := p.z; z < p.endZ; z++ {
		for x := p.x; x < p.endX; x++ {
			if h.IsHole(x, z) {
				continue
			}
			a, b, c, d := h.sample(x, z), h.sample(x, z+1), h.sample(x+1, z), h.sample(x+1, z+1)
			first := 2 * Part(z*(h.Columns-1)+x)
			if s.meetsFacet(&a, &b, &c) && !visit(first) || s.meetsFacet(&d, &c, &b) && !visit(first+1) {
				return false
			}
		}
	}
	return true
}
