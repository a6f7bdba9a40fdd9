package tiled

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// maxPixels bounds every coordinate and size in a map.
const maxPixels = 1e9

// An element is part of a file, in the terms of TMX whatever the file's format.
type element struct {
	*source
	offset int

	tag      string
	attrs    map[string]string
	children map[string][]*element // by tag, but all kinds of layer under "layer", as their order matters
	text     []byte
	template *element // gives an object the attributes that it lacks
}

// A source is one of a map's files.
type source struct {
	im       *importer
	document *doc.Document
	folder   string // from the map's own
}

func (s *source) element(tag string, offset int) *element {
	e := &element{source: s, offset: offset, tag: tag, attrs: map[string]string{}}
	s.im.elements++
	if s.im.elements > maxElements {
		e.failf("the map's files hold more than the limit of %d elements", maxElements)
	}
	return e
}

func (e *element) adopt(as string, child *element) *element {
	if e.children == nil {
		e.children = map[string][]*element{}
	}
	e.children[as] = append(e.children[as], child)
	return child
}

// child returns the first child with a tag, or nil.
func (e *element) child(tag string) *element {
	if all := e.children[tag]; len(all) > 0 {
		return all[0]
	}
	return nil
}

func (e *element) attr(name string) (string, bool) {
	value, given := e.attrs[name]
	if !given && e.template != nil {
		return e.template.attr(name)
	}
	return value, given
}

func (e *element) string(name string) string {
	value, _ := e.attr(name)
	return value
}

// word returns an attribute that is one of some fixed words.
func (e *element) word(name string) string { return strings.ToLower(strings.TrimSpace(e.string(name))) }

// class returns what Tiled 1.9 saves as "class", and other versions as "type".
func (e *element) class() string {
	if class, given := e.attrs["class"]; given {
		return class
	}
	if class, given := e.attrs["type"]; given || e.template == nil {
		return class
	}
	return e.template.class()
}

func (e *element) parse(name, text string, least, most float64) float64 {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(x >= least && x <= most) {
		e.failf("%s: must be a number from %g to %g, got %s", name, least, most, doc.Quote(text))
		return least
	}
	return x
}

func (e *element) number(name string, fallback float64) float64 {
	text, given := e.attr(name)
	if !given {
		return fallback
	}
	e.im.spend(e, len(text)/16) // a template's is parsed for each use
	return e.parse(name, text, -maxPixels, maxPixels)
}

func (e *element) vec(x, y string) geom2.Vec { return geom2.V(e.number(x, 0), e.number(y, 0)) }

// need returns a whole number that must be given.
func (e *element) need(name string, least, most int) int {
	text, given := e.attr(name)
	if !given {
		e.failf("%q is missing", name)
	}
	x := e.parse(name, text, float64(least), float64(most))
	if x != math.Floor(x) {
		e.failf("%s: must be a whole number, got %v", name, x)
	}
	return int(x)
}

// parseID reads the number of a tile or an object, also as tools that know only floats write it.
func parseID(text string) (id uint32, ok bool) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || x < 0 || x > math.MaxUint32 || x != math.Floor(x) {
		return 0, false
	}
	return uint32(x), true
}

// mistake names the element as the editor shows it, such as: object 5 "crate".
func (e *element) mistake(cause string) error {
	label := strings.Trim(doc.Quote(e.tag), `"`)
	if id, ok := parseID(e.attrs["id"]); ok && (e.tag == "object" || e.tag == "tile") {
		label += fmt.Sprint(" ", id)
	}
	if name := e.string("name"); name != "" {
		label += " " + doc.Quote(name)
	}
	return &doc.Mistake{Place: e.document.Place(e.offset), Path: label, Cause: cause}
}

func (e *element) failf(format string, args ...any) {
	if e.im.err == nil {
		e.im.err = e.mistake(fmt.Sprintf(format, args...))
	}
}

func (e *element) warnf(format string, args ...any) {
	e.im.warned++
	if e.im.warned <= maxWarnings {
		e.im.Warnings = append(e.im.Warnings, e.mistake(fmt.Sprintf(format, args...)).Error())
	}
}
