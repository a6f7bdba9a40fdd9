package lane

// Bits is a stream that holds a uint16 for each batch, with lane 0 in the lowest bit. It tells the
// caller which items need more work. A kernel that has one returns nothing.
//
// Assembly may also write the bits of the rest of the last batch.
type Bits struct{ param *param }

// Set writes each lane's bit.
func (b Bits) Set(m Mask) {
	b.param.writes = append(b.param.writes, record(node{op: opMark, args: []*node{m.n}, place: place{param: b.param}}))
}
