// Package envelope wraps the sections of a file in a header and a checksum: see docs/rollback.md.
package envelope

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// The sizes of the parts, in bytes.
const (
	magicSize   = 8
	versionSize = 4
	lengthSize  = 8
	sumSize     = 4
)

// A Format is one kind of file.
type Format struct {
	Name     string // for errors
	Magic    [magicSize]byte
	Version  uint32 // the latest, from 1
	Sections int
}

// Append appends a file whose sections are what these functions append.
func (f *Format) Append(to []byte, sections ...func([]byte) []byte) []byte {
	start := len(to)
	to = binary.LittleEndian.AppendUint32(append(to, f.Magic[:]...), f.Version)
	for _, section := range sections {
		at := len(to)
		to = section(binary.LittleEndian.AppendUint64(to, 0))
		binary.LittleEndian.PutUint64(to[at:], uint64(len(to)-at-lengthSize))
	}
	return binary.LittleEndian.AppendUint32(to, crc32.ChecksumIEEE(to[start:]))
}

// Bytes returns a section, for Append, that is made already.
func Bytes(section []byte) func([]byte) []byte {
	return func(to []byte) []byte { return append(to, section...) }
}

var (
	errCut     = errors.New("is cut short")
	errDamaged = errors.New("is damaged: its checksum is wrong")
)

// Open checks a file, and returns its format version, and its sections as parts of data.
func (f *Format) Open(data []byte) (version uint32, sections [][]byte, err error) {
	if len(data) == 0 || !bytes.HasPrefix(data, f.Magic[:]) && !bytes.HasPrefix(f.Magic[:], data) {
		return 0, nil, fmt.Errorf("the data is not a %s", f.Name)
	}
	sections, err = f.split(data)
	if err != nil {
		return 0, nil, fmt.Errorf("the %s %w", f.Name, err)
	}
	return binary.LittleEndian.Uint32(data[magicSize:]), sections, nil
}

func (f *Format) split(data []byte) ([][]byte, error) {
	if len(data) < magicSize+versionSize {
		return nil, errCut
	}
	if version := binary.LittleEndian.Uint32(data[magicSize:]); version == 0 || version > f.Version {
		return nil, fmt.Errorf("has format version %d: this release of Carom reads up to version %d", version, f.Version)
	}
	sections, rest := make([][]byte, f.Sections), data[magicSize+versionSize:]
	for i := range sections {
		if len(rest) < lengthSize || binary.LittleEndian.Uint64(rest) > uint64(len(rest)-lengthSize) {
			return nil, errCut
		}
		end := lengthSize + binary.LittleEndian.Uint64(rest)
		sections[i], rest = rest[lengthSize:end:end], rest[end:]
	}
	switch {
	case len(rest) < sumSize:
		return nil, errCut
	case binary.LittleEndian.Uint32(rest) != crc32.ChecksumIEEE(data[:len(data)-len(rest)]):
		return nil, errDamaged
	case len(rest) > sumSize:
		return nil, fmt.Errorf("is followed by %d bytes of something else", len(rest)-sumSize)
	}
	return sections, nil
}
