package gltf

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene/internal/custom"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
	"github.com/carom-physics/carom/scene/internal/meshfile"
)

// A look is what a mesh and its materials say of its shapes, wherever it is shown.
type look struct {
	own     properties
	only    properties  // of its material, if it has no other
	palette []*material // or else those that have properties
	color   emit.Value  // of the largest primitive that has one; may be empty
}

func (im *importer) lookOf(m *mesh) *look {
	if im.looks[m] != nil {
		return im.looks[m]
	}
	l, seen, most := &look{own: im.properties(m.extras).forShapes()}, map[*material]bool{}, 0
	for _, p := range m.primitives {
		if p.material != nil && !seen[p.material] && len(im.paint(p.material)) > 0 {
			l.palette = append(l.palette, p.material)
		}
		if p.material != nil && p.material.color.A != 0 && p.triangles() > most {
			l.color, most = emit.Color(p.material.color), p.triangles()
		}
		seen[p.material] = true
	}
	if len(seen) == 1 && l.palette != nil {
		l.only, l.palette = im.paint(l.palette[0]), nil
	}
	im.looks[m] = l
	return l
}

// paint returns the properties of a material that are for shapes.
func (im *importer) paint(m *material) properties {
	if im.paints[m] == nil {
		im.paints[m] = im.properties(m.extras).forShapes()
	}
	return im.paints[m]
}

// addShapes gives a body a shape for each instance of a node's mesh.
func (im *importer) addShapes(n *node, to *body, above, own properties) {
	m := im.meshes.get(n.Get("mesh"))
	if m == nil {
		return
	}
	l := im.lookOf(m)
	own = l.own.with(own)
	all := above.with(l.only).with(own)
	if !im.use(all, n.Value) {
		return
	}
	if solid, said := custom.Solid(all.text, im.warner(all)); said && !solid {
		return
	}
	kind, shown := im.shapeType(all, to.kind), im.formOf(n)
	if shown == nil {
		return
	}
	keys := append(emit.Object{{Key: "type", Value: emit.Text(kind)}}, im.keys(all, custom.OnShape, custom.ShapeKeys)...)
	keys.SetIf(l.color != "" && !slices.ContainsFunc(keys, func(m emit.Member) bool { return m.Key == "color" }), "color", l.color)
	switch kind {
	case "mesh":
		keys.List("materials", im.palette(n, l, above, own))
	case "concave":
		keys = append(keys, im.concave(all)...)
	}
	for _, a := range im.instances(n) {
		pose, rest := a.split()
		im.shapes = append(im.shapes, shape{to, keys, pose, im.geometryOf(n, shown, rest, kind)})
	}
}

// shapeType returns the one that the property "shape" names, or else the truest that a type of body can have.
func (im *importer) shapeType(all properties, bodyType string) string {
	choices := []string{"mesh", "concave", "hull"}
	if bodyType == "dynamic" {
		choices = choices[1:]
	}
	switch word := all.word("shape"); {
	case slices.Contains(choices, word):
		return word
	case word != "":
		im.warner(all)("shape", custom.OnlyText(fmt.Sprintf("must be one of %q on a %s body, got %s", choices, bodyType, doc.Quote(word))))
	}
	return choices[0]
}

var concaveKeys = []string{"maxParts", "tolerance", "thickness"}

// concave returns the keys that properties set on a concave shape. The sieve would decompose a mesh to try each.
func (im *importer) concave(all properties) (keys emit.Object) {
	for _, name := range concaveKeys {
		if all.word(name) == "" {
			continue
		}
		x, err := strconv.ParseFloat(all.word(name), 64)
		var def geom3.DecomposeDef
		switch {
		case err != nil || !(x > 0) || name == "maxParts" && x != math.Floor(x):
			err = fmt.Errorf("must be a positive number, and whole for maxParts, got %s", doc.Quote(all.text(name)))
		case name == "maxParts":
			def.MaxParts = int(min(x, maxInt))
		case name == "tolerance":
			def.Tolerance = x
		default:
			def.Thickness = x
		}
		if err := cmp.Or(err, def.Validate()); err != nil {
			im.warner(all)(name, custom.OnlyText(err.Error()))
		} else {
			keys.Number(name, x)
		}
	}
	return keys
}

// palette returns the materials of a mesh that differ from its shape.
func (im *importer) palette(n *node, l *look, above, own properties) (materials []emit.Value) {
	for _, m := range l.palette {
		all, name := above.with(im.paint(m)).with(own), im.names.Name(m.number)
		if !im.use(all, n.Value) || !im.spendText(n.Value, len(name)) {
			return nil
		}
		materials = append(materials, append(im.keys(all, custom.OnShape, custom.MaterialKeys), emit.Member{Key: "name", Value: emit.Text(name)}).Value())
	}
	return materials
}

// A shape is one instance of a mesh.
type shape struct {
	body     *body
	keys     emit.Object // but for its geometry and pose
	pose     geom3.Pose  // in the world
	geometry *geometry
}

// A geometry is a form under a transform without a pose, which the scene builds once.
type geometry struct {
	*form
	transform affine
}

// scaled tells the geometries that shapes share.
type scaled struct {
	form        *form
	kind, scale string
}

func (im *importer) geometryOf(n *node, shown *form, a affine, kind string) *geometry {
	scale, isScale := a.asScale()
	key := scaled{shown, kind, fmt.Sprintf("%.6g", scale)} // scales that differ only by rounding are taken as one
	if g := im.shared[key]; g != nil && isScale {
		return g
	}
	first, built := im.firstScales[shown]
	if _, shares := meshfile.Rescale(first, scale); !built || !shares || !isScale || kind != "mesh" {
		im.spend(&im.built, n.Value, shown.triangles)
	}
	if !built && isScale && kind != "hull" {
		im.firstScales[shown] = scale
	}
	g := &geometry{shown, a}
	if isScale {
		im.shared[key] = g
	}
	return g
}

// writeShapes decodes the meshes, and gives each body the shapes that have any triangle.
func (im *importer) writeShapes() {
	names, taken := map[*meshfile.Surface]string{}, custom.Names{}
	for _, s := range im.shapes {
		if im.failed() {
			return
		}
		surface := im.decode(s.geometry.form)
		scale, isScale := s.geometry.transform.asScale()
		if !isScale {
			sheared := meshfile.NewSurface(im.names)
			appendTransformed(sheared, surface, s.geometry.transform)
			surface, scale = sheared, ones
		}
		if len(surface.Triangles) == 0 {
			continue
		}
		if names[surface] == "" {
			names[surface] = taken.Unique(fmt.Sprintf("meshes[%d]", s.geometry.index))
			im.Surfaces[names[surface]] = surface
		}
		keys := slices.Concat(s.keys, emit.Object{{Key: "file", Value: emit.Text(names[surface])}})
		keys.SetIf(scale != ones, "scale", vec(scale))
		if s.pose != s.body.pose {
			keys = append(keys, poseKeys(s.body.pose.Inverse().Mul(s.pose))...)
		}
		text := keys.Value()
		im.spendText(s.body.Value, len(text))
		s.body.shapes = append(s.body.shapes, text)
	}
}
