package meshfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/carom-physics/carom/geom3"
)

// A binary STL file is a header of 80 bytes, a count, and for each triangle a normal, three corners and two spare bytes.
const (
	stlHeader   = 84
	stlTriangle = 50
)

func stlCount(data []byte) int64 { return int64(binary.LittleEndian.Uint32(data[stlHeader-4:])) }

func fitsBinarySTL(data []byte) bool {
	return len(data) >= stlHeader && int64(len(data)) == stlHeader+stlTriangle*stlCount(data)
}

// readBinarySTL allows bytes after the last triangle, as some programs pad their files.
func (s *Surface) readBinarySTL(data []byte) error {
	if len(data) < stlHeader {
		return errors.New("this is not text, and too short for a binary STL file")
	}
	count, room := stlCount(data), int64(len(data)-stlHeader)/stlTriangle
	switch {
	case count > room:
		return fmt.Errorf("the header of this binary STL promises %d triangles, but the file ends after %d", count, room)
	case count > MaxTriangles:
		return errTooManyFaces
	case count == 0:
		return errors.New("the header of this binary STL says that it has no triangles")
	}
	s.Vertices, s.Triangles = make([]geom3.Vec, 0, 3*count), make([][3]int, 0, count)
	for i := range int(count) {
		var x [9]float64
		for k := range x {
			x[k] = float64(math.Float32frombits(binary.LittleEndian.Uint32(data[stlHeader+stlTriangle*i+12+4*k:])))
			if !(math.Abs(x[k]) <= MaxLength) {
				return fmt.Errorf("triangle %d: %v is not a finite number of at most 1e12", i+1, x[k])
			}
		}
		s.Vertices = append(s.Vertices, geom3.V(x[0], x[1], x[2]), geom3.V(x[3], x[4], x[5]), geom3.V(x[6], x[7], x[8]))
		if err := s.addTriangle(3*i, 3*i+1, 3*i+2); err != nil {
			return err
		}
	}
	return nil
}

// readTextSTL reads any number of solids. It ignores normals, which are often wrong.
func (s *Surface) readTextSTL(text *scanner) (err error) {
	var face polygon
	ended := false
	for err == nil && text.nextLine() {
		ended = text.is("endsolid")
		switch {
		case text.is("vertex") && len(face.corners) < maxCorners:
			face.corners = append(face.corners, len(s.Vertices))
			err = s.readVertex(text)
		case text.is("endloop"):
			if len(face.corners) < 3 {
				return fmt.Errorf("a facet needs 3 vertices, got %d", len(face.corners))
			}
			err = face.addTo(s)
			face.corners = face.corners[:0]
		case len(face.corners) > 0:
			return fmt.Errorf(`expected "endloop" after the vertices, got %.40q`, text.keyword)
		case !ended && !text.is("solid") && !text.is("facet") && !text.is("outer") && !text.is("endfacet") && !text.is("color"):
			return fmt.Errorf("%.40q is not a word of an STL file", text.keyword)
		}
	}
	if err == nil && !ended {
		return errors.New(`the file ends without "endsolid": was it cut short?`)
	}
	return err
}
