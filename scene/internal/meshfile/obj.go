package meshfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// readOBJ reads vertices, faces and the names of their materials, of all objects as one. It passes over what only drawing needs.
func (s *Surface) readOBJ(text *scanner) (err error) {
	var face polygon
	for err == nil && text.nextLine() {
		switch {
		case text.is("v"):
			err = s.readVertex(text)
		case text.is("usemtl"):
			s.Use(s.Names.Number(text.name()))
			if s.material > maxMaterials {
				err = fmt.Errorf("the file holds more than the limit of %d materials", maxMaterials)
			}
		case text.is("f"):
			err = face.read(text, len(s.Vertices))
			if err == nil {
				err = face.addTo(s)
			}
		case text.is("surf"):
			err = errors.New("free-form surfaces cannot be read: export the model as polygons")
		case strings.ContainsAny(text.keyword[:1], "0123456789+-."):
			err = fmt.Errorf("a line must begin with a word such as v or f, got %.40q", text.keyword)
		}
	}
	return err
}

func (s *Surface) readVertex(text *scanner) error {
	if len(s.Vertices) == maxVertices {
		return fmt.Errorf("the file holds more than the limit of %d vertices", maxVertices)
	}
	v, err := text.vertex()
	s.Vertices = append(s.Vertices, v)
	return err
}

// read reads the corners of a face, each as v, v/vt, v//vn or v/vt/vn. A negative one counts back from the latest vertex.
// Exporters leave faces of under three corners where an edge collapsed. Those have no area, and are dropped as others are.
func (p *polygon) read(text *scanner, vertices int) error {
	p.corners = p.corners[:0]
	for word := text.word(); word != ""; word = text.word() {
		number, _, _ := strings.Cut(word, "/")
		index, err := strconv.Atoi(number)
		switch {
		case err != nil:
			return fmt.Errorf("%.40q is not the number of a vertex", word)
		case index == 0:
			return errors.New("there is no vertex 0: they count from 1")
		case index > vertices || index < -vertices:
			return fmt.Errorf("there is no vertex %d: the file has %d so far", index, vertices)
		case len(p.corners) == maxCorners:
			return fmt.Errorf("a face has more than the limit of %d corners", maxCorners)
		case index < 0:
			index += vertices + 1
		}
		p.corners = append(p.corners, index-1)
	}
	return nil
}
