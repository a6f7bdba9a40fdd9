//carom:derive

package snapshot

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/carom-physics/carom/geom3"
)

// A Hash names a geometry by its content, in every release.
type Hash = [16]byte

// A Library is geometry that snapshots name instead of holding it. Its zero value and nil are empty.
type Library struct {
	hashes     map[geom3.Geometry]Hash
	geometries map[Hash]geom3.Geometry
}

// Add adds a valid geometry and returns its hash, or zero for one that is only a few numbers. Of a scaled one it adds what that shares.
func (l *Library) Add(geometry geom3.Geometry) Hash {
	geometry, _ = unscaled(geometry)
	if l.Has(geometry) {
		return l.hashes[geometry]
	}
	record := recordOf(geometry)
	if record.Kind < firstSharedKind {
		return Hash{}
	}
	hash := record.hash()
	l.put(geometry, hash)
	return hash
}

func (l *Library) put(geometry geom3.Geometry, hash Hash) {
	if l.hashes == nil {
		l.hashes, l.geometries = map[geom3.Geometry]Hash{}, map[Hash]geom3.Geometry{}
	}
	l.hashes[geometry], l.geometries[hash] = hash, geometry
}

// Has reports whether this very geometry was added.
func (l *Library) Has(geometry geom3.Geometry) bool { return l != nil && l.hashes[geometry] != Hash{} }

// Geometry returns the one with a hash, or nil.
func (l *Library) Geometry(hash Hash) geom3.Geometry {
	if l == nil {
		return nil
	}
	return l.geometries[hash]
}

// hash is the start of the SHA-256 of the fields that are not empty, each under its stored name. So a field that is added to the
// record changes no hash of older geometry.
func (g *Geometry) hash() Hash {
	var text []byte
	for field, value := range reflect.ValueOf(g).Elem().Fields() {
		if value.Kind() == reflect.Slice && value.Len() > 0 || value.Kind() != reflect.Slice && !value.IsZero() {
			text = appendNumbers(append(text, field.Tag.Get("stored")+":"...), value)
		}
	}
	sum := sha256.Sum256(text)
	return Hash(sum[:])
}

// appendNumbers appends each number in a value as eight bytes, and before those of a list its length.
func appendNumbers(to []byte, value reflect.Value) []byte {
	switch {
	case value.CanFloat():
		return binary.LittleEndian.AppendUint64(to, math.Float64bits(value.Float()))
	case value.CanInt():
		return binary.LittleEndian.AppendUint64(to, uint64(value.Int()))
	case value.CanUint():
		return binary.LittleEndian.AppendUint64(to, value.Uint())
	case value.Kind() == reflect.Struct:
		for i := range value.NumField() {
			to = appendNumbers(to, value.Field(i))
		}
		return to
	}
	to = binary.LittleEndian.AppendUint64(to, uint64(value.Len()))
	for i := range value.Len() {
		to = appendNumbers(to, value.Index(i))
	}
	return to
}

// A MissingError lists the geometry that some data names, and the reader lacks.
type MissingError struct{ Hashes []Hash }

func (e *MissingError) Error() string {
	const shown = 4
	var names []string
	for _, hash := range e.Hashes[:min(len(e.Hashes), shown)] {
		names = append(names, fmt.Sprintf("%x", hash))
	}
	if len(e.Hashes) > shown {
		names = append(names, fmt.Sprintf("and %d more", len(e.Hashes)-shown))
	}
	return "names geometry that is not in the library: " + strings.Join(names, ", ")
}

// named returns the part of a library that some records name.
func named(records []Geometry, known *Library) (*Library, error) {
	part, missing := new(Library), new(MissingError)
	for i := range records {
		switch hash := records[i].Hash; {
		case len(hash) == 0:
		case len(hash) != len(Hash{}):
			return nil, errGeometry
		case known.Geometry(Hash(hash)) == nil:
			missing.Hashes = append(missing.Hashes, Hash(hash))
		default:
			part.put(known.Geometry(Hash(hash)), Hash(hash))
		}
	}
	if missing.Hashes != nil {
		return nil, missing
	}
	return part, nil
}
