package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/carom-physics/carom/scene/internal/doc"
)

// besideLayers are the other children of a map or a group. Any more are taken for new kinds of layer.
var besideLayers = []string{"properties", "tileset", "editorsettings"}

// parseXML returns a file's outermost element, or nil after a mistake.
func (s *source) parseXML() *element {
	decoder := xml.NewDecoder(bytes.NewReader(s.document.Text()))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is UTF-8 by now
	top := s.element("", 0)
	open := []*element{top}
	for s.im.err == nil {
		offset := int(decoder.InputOffset())
		token, err := decoder.Token()
		if err != nil {
			return s.endXML(top, int(decoder.InputOffset()), err)
		}
		switch parent := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			open = append(open, parent.startXML(token, offset))
			if len(open) > doc.MaxDepth {
				open[len(open)-1].failf("elements nest deeper than the limit of %d", doc.MaxDepth)
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.text = append(parent.text, token...)
		}
	}
	return nil
}

func (s *source) endXML(top *element, offset int, err error) *element {
	cause := err.Error()
	if syntax := (*xml.SyntaxError)(nil); errors.As(err, &syntax) {
		cause = syntax.Msg
	} else if errors.Is(err, io.EOF) {
		if roots := top.children["root"]; len(roots) == 1 {
			return roots[0]
		}
		cause = "there must be one outermost element"
	}
	s.im.err = &doc.Mistake{Place: s.document.Place(offset), Cause: "this is not well-formed XML: " + strings.Join(strings.Fields(cause), " ")}
	return nil
}

// startXML adds a child, and returns it.
func (e *element) startXML(token xml.StartElement, offset int) *element {
	tag := token.Name.Local
	if tag == "tile" && (e.tag == "data" || e.tag == "chunk") { // the oldest encoding, which is read as CSV
		gid := "0"
		for _, attr := range token.Attr {
			if attr.Name.Local == "gid" {
				gid = attr.Value
			}
		}
		e.text = append(append(e.text, gid...), ',')
		return &element{source: e.source, offset: offset, tag: tag}
	}
	child := e.element(tag, offset)
	for _, attr := range token.Attr {
		if _, twice := child.attrs[attr.Name.Local]; twice {
			child.failf("%s is given twice", doc.Quote(attr.Name.Local))
		}
		child.attrs[attr.Name.Local] = attr.Value
	}
	switch holdsLayers := e.tag == "map" || e.tag == "group"; {
	case e.tag == "":
		tag = "root"
	case holdsLayers && !slices.Contains(besideLayers, tag):
		tag = "layer"
	}
	return e.adopt(tag, child)
}
