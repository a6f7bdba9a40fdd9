package wire

import (
	"encoding/binary"
	"encoding/json"
	"math"
)

// A Tag names a section of a frame. A page keeps what it has of a section that a frame leaves out.
type Tag uint32

// The sections, in the order they come.
const (
	TagHeader      Tag = iota // JSON
	TagMesh                   // one for each new mesh: its number, then its vertices
	TagStillShapes            // those of static bodies
	TagStillPoses
	TagMovingShapes
	TagMovingPoses
	TagLines
	TagParticles // one for each system
	TagMoment    // a file, in answer to a Save
)

// Buffer is a run of packed records. Its length is always a multiple of 4.
type Buffer []byte

// Uint appends 32-bit integers.
func (b *Buffer) Uint(numbers ...uint32) {
	for _, number := range numbers {
		*b = binary.LittleEndian.AppendUint32(*b, number)
	}
}

// Float appends 32-bit floats.
func (b *Buffer) Float(numbers ...float64) {
	for _, number := range numbers {
		*b = binary.LittleEndian.AppendUint32(*b, math.Float32bits(float32(number)))
	}
}

// Vertex appends a corner of a triangle, with a normal of one byte a number.
func (b *Buffer) Vertex(position, normal Vec) {
	b.Float(position[:]...)
	pack := func(x float64) byte { return byte(int8(math.Round(127 * x))) }
	*b = append(*b, pack(normal[0]), pack(normal[1]), pack(normal[2]), 0)
}

// Line appends a line of some width in pixels. One without length is a dot.
func (b *Buffer) Line(from, to Vec, width float64, color uint32) {
	b.Float(from[0], from[1], from[2], to[0], to[1], to[2], width)
	b.Uint(color)
}

// Section appends a tag, the length of the data, and the data.
func (b *Buffer) Section(tag Tag, data []byte) {
	b.Uint(uint32(tag), uint32(len(data)))
	*b = append(*b, data...)
	for len(*b)%4 != 0 {
		*b = append(*b, 0)
	}
}

// Number is a float that JSON can always hold: one that is not finite becomes zero.
type Number float64

// MarshalJSON implements [json.Marshaler].
func (n Number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		n = 0
	}
	return json.Marshal(float64(n))
}

// Point is a [Vec] in a header.
type Point [3]Number

// Point converts v.
func (v Vec) Point() Point { return Point{Number(v[0]), Number(v[1]), Number(v[2])} }
