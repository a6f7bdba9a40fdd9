//carom:derive

package phys3

import (
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/snapshot"
)

// A Library is geometry that both the writer and the reader of a snapshot have, such as a level. The snapshot then only names
// it, by a hash of its content. The zero value is empty. Any number of goroutines may use it while none adds to it.
type Library struct{ inner snapshot.Library }

// A GeometryHash names a geometry by its content. It is the same on every machine, and in every release.
type GeometryHash [16]byte

// String returns the hash in hexadecimal.
func (h GeometryHash) String() string { return hex.EncodeToString(h[:]) }

// Add adds a geometry, and returns its hash. One that is only a few numbers, such as a box, is left out and gives the zero hash.
// It panics if the geometry is invalid.
func (l *Library) Add(geometry geom3.Geometry) GeometryHash {
	prepare("Add", geometry)
	return l.inner.Add(geometry)
}

// AddWorld adds the geometry of every shape in a world, as it is now.
func (l *Library) AddWorld(w *World) {
	for i := range w.sim.ShapeSlots.All {
		l.inner.Add(w.sim.Shapes[i].Form.Geometry())
	}
}

// Geometry returns the one with a hash, and reports whether the library has it.
func (l *Library) Geometry(hash GeometryHash) (geom3.Geometry, bool) {
	geometry := l.inner.Geometry(hash)
	return geometry, geometry != nil
}

func (l *Library) orNil() *snapshot.Library {
	if l == nil {
		return nil
	}
	return &l.inner
}

// A MissingGeometryError lists the geometry that a snapshot or a packet names, and the reader's [Library] lacks.
type MissingGeometryError struct {
	Hashes []GeometryHash
	text   string
}

func (e *MissingGeometryError) Error() string { return e.text }

// readError returns the error of reading outside data, as users get it.
func readError(err error) error {
	inner, missing := errors.AsType[*snapshot.MissingError](err)
	if !missing {
		return fmt.Errorf("phys3: %w", err)
	}
	outer := &MissingGeometryError{text: "phys3: " + err.Error()}
	for _, hash := range inner.Hashes {
		outer.Hashes = append(outer.Hashes, hash)
	}
	return outer
}
