package level

// Covers reports whether a place is over a cell that has triangles: within the border, and in no hole.
func (h *Heights) Covers(x, z float64) bool {
	u, v := x/h.CellX, z/h.CellZ
	if !(u >= 0 && u <= float64(h.Columns-1) && v >= 0 && v <= float64(h.Rows()-1)) {
		return false
	}
	return !h.IsHole(min(int(u), h.Columns-2), min(int(v), h.Rows()-2))
}
