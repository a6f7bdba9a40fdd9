// Package packet is the wire form of replication: numbered packets of items, and their acknowledgements. See docs/multiplayer.md.
package packet

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"math/bits"

	"github.com/carom-physics/carom/internal/slot"
)

// A Class is what sort of thing an item is about.
type Class uint8

// The classes. A thing needs none of a later class.
const (
	Body Class = iota
	Joint
	Field
	System // of particles
	Emitter
	Classes
)

// A Kind says what an item tells.
type Kind uint8

// The kinds.
const (
	Motion Kind = iota // what steps change of it
	Piece              // what calls change of it, with its motion
	Gone               // it has been removed, or left the area of interest
	kinds
)

// An Item is news of one thing.
type Item struct {
	Class Class
	Kind  Kind
	ID    uint64
	Piece []byte
	Words []int64 // its motion
}

// A Session tells the packets of one subscription from those of others. It seeds their checksums, and is not sent.
type Session uint32

const (
	// SealSize is the bytes that Seal appends.
	SealSize = 4
	// mostWords is more than any motion has.
	mostWords = 4096
)

// A Head begins a packet.
type Head struct {
	Number   uint64 // from 1
	Step     int
	WaveTime float64 // s
}

// Append appends the start of a packet.
func (h *Head) Append(to []byte) []byte {
	to = binary.AppendUvarint(binary.AppendUvarint(to, h.Number), uint64(h.Step))
	return binary.AppendUvarint(to, bits.ReverseBytes64(math.Float64bits(h.WaveTime)))
}

// Seal ends the packet or acknowledgement that began at a place.
func (s Session) Seal(to []byte, start int) []byte {
	return binary.LittleEndian.AppendUint32(to, crc32.Update(uint32(s), crc32.IEEETable, to[start:]))
}

// Append appends the item to a packet.
func (item *Item) Append(to []byte) []byte {
	h := slot.FromID(item.ID)
	to = binary.AppendUvarint(to, uint64(h.Index)*uint64(kinds)+uint64(item.Kind))
	to = binary.AppendUvarint(to, uint64(h.Generation/2)*uint64(Classes)+uint64(item.Class))
	if item.Kind == Piece {
		to = append(binary.AppendUvarint(to, uint64(len(item.Piece))), item.Piece...)
	}
	if item.Kind != Gone {
		to = appendWords(to, item.Words)
	}
	return to
}

// appendWords appends their count, and then for each eight a mask of those that are not zero, and those.
func appendWords(to []byte, words []int64) []byte {
	for len(words) > 0 && words[len(words)-1] == 0 {
		words = words[:len(words)-1]
	}
	to = binary.AppendUvarint(to, uint64(len(words)))
	mask := 0
	for n, word := range words {
		if n%8 == 0 {
			mask, to = len(to), append(to, 0)
		}
		if word != 0 {
			to[mask] |= 1 << (n % 8)
			to = binary.AppendVarint(to, word)
		}
	}
	return to
}

// errDamaged is the error for bytes that are not what the other end sent.
var errDamaged = errors.New("it is damaged, or of another subscription")

// A reader takes numbers off the front of some bytes. Once it has failed it gives zeros.
type reader struct {
	bytes  []byte
	failed bool
}

func (s Session) open(data []byte) reader {
	end := len(data) - SealSize
	if end < 0 || binary.LittleEndian.Uint32(data[end:]) != crc32.Update(uint32(s), crc32.IEEETable, data[:end]) {
		return reader{failed: true}
	}
	return reader{bytes: data[:end]}
}

func (r *reader) number(most uint64) uint64 {
	x, length := binary.Uvarint(r.bytes)
	if length <= 0 || x > most {
		*r = reader{failed: true}
		return 0
	}
	r.bytes = r.bytes[length:]
	return x
}

func (r *reader) take(count uint64) (taken []byte) {
	if count > uint64(len(r.bytes)) {
		*r = reader{failed: true}
		return []byte{0}
	}
	taken, r.bytes = r.bytes[:count], r.bytes[count:]
	return taken
}

// A Packet is one that has been read. Reading another into it reuses its memory.
type Packet struct {
	Head
	Items []Item
	words []int64
}

// Read reads a packet from bytes that may come from anywhere. Its pieces are parts of those.
func (s Session) Read(data []byte, p *Packet) error {
	r := s.open(data)
	p.Head = Head{r.number(math.MaxInt64), int(r.number(math.MaxInt)), math.Float64frombits(bits.ReverseBytes64(r.number(math.MaxUint64)))}
	p.Items, p.words = p.Items[:0], p.words[:0]
	for len(r.bytes) > 0 {
		index, generation := r.number(math.MaxInt32*uint64(kinds)), r.number(math.MaxInt32*uint64(Classes))
		h := slot.Handle{Index: int32(index / uint64(kinds)), Generation: uint32(generation/uint64(Classes))*2 + 1}
		item := Item{Class: Class(generation % uint64(Classes)), Kind: Kind(index % uint64(kinds)), ID: h.ID()}
		if item.Kind == Piece {
			item.Piece = r.take(r.number(math.MaxInt32))
		}
		if item.Kind != Gone {
			item.Words = p.readWords(&r)
		}
		p.Items = append(p.Items, item)
	}
	if r.failed {
		return errDamaged
	}
	return nil
}

func (p *Packet) readWords(r *reader) []int64 {
	first, mask := len(p.words), byte(0)
	for n := range r.number(mostWords) {
		if n%8 == 0 {
			mask = r.take(1)[0]
		}
		var zigzag uint64
		if mask&(1<<(n%8)) != 0 {
			zigzag = r.number(math.MaxUint64)
		}
		p.words = append(p.words, int64(zigzag>>1^-(zigzag&1)))
	}
	return p.words[first:]
}

// A Window says which of the latest packets have been applied.
type Window struct {
	Latest uint64
	Before uint64 // bit n is for the packet n before Latest
}

// WindowSize is how many packets a window covers.
const WindowSize = 64

// Add notes a packet that is later than all so far.
func (w *Window) Add(number uint64) { w.Latest, w.Before = number, w.Before<<(number-w.Latest)|1 }

// AppendAck appends the acknowledgement of a window.
func (s Session) AppendAck(to []byte, w Window) []byte {
	start := len(to)
	// Most arrive, so the mask of those that did not is the shorter.
	return s.Seal(binary.AppendUvarint(binary.AppendUvarint(to, w.Latest), ^w.Before), start)
}

// ReadAck undoes AppendAck, for bytes that may come from anywhere.
func (s Session) ReadAck(data []byte) (Window, error) {
	r := s.open(data)
	w := Window{r.number(math.MaxInt64), ^r.number(math.MaxUint64)}
	if r.failed || len(r.bytes) > 0 {
		return Window{}, errDamaged
	}
	return w, nil
}
