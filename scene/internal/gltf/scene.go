package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene/internal/custom"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
	"github.com/carom-physics/carom/scene/internal/meshfile"
)

// A Scene is a file that has been translated.
type Scene struct {
	// Keys are those of a scene file, but for its version and dimensions.
	Keys emit.Object
	// Surfaces are the mesh files that its shapes name.
	Surfaces map[string]*meshfile.Surface
	// Warnings name what was left out.
	Warnings []string

	file    *file
	origins map[string]doc.Value // by path in the scene, such as "bodies[3]"
}

type importer struct {
	*file
	Scene
	sieve *custom.Sieve
	text  int // bytes of the scene so far

	bodies      []*body
	shapes      []shape
	taken       custom.Names
	looks       map[*mesh]*look
	paints      map[*material]properties
	shared      map[scaled]*geometry
	firstScales map[*form]geom3.Vec // of the mesh whose memory the other scales share
}

// A body is a node on its way to being a body or a character.
type body struct {
	*node
	list, kind string
	pose       geom3.Pose
	keys       emit.Object
	shapes     []emit.Value
}

// Import translates a file into a scene whose bodies are its nodes.
func Import(source Source, sieve *custom.Sieve) (*Scene, error) {
	f, err := open(source)
	if err != nil {
		return nil, err
	}
	im := &importer{
		file: f, sieve: sieve, taken: custom.Names{},
		Scene: Scene{Surfaces: map[string]*meshfile.Surface{}, file: f, origins: map[string]doc.Value{}},
		looks: map[*mesh]*look{}, paints: map[*material]properties{}, shared: map[scaled]*geometry{},
		firstScales: map[*form]geom3.Vec{},
	}
	if f.scene != nil {
		own := im.properties(f.scene.Get("extras"))
		im.Keys = append(im.keys(own, custom.OnScene, custom.SceneKeys), own.forGame()...)
	}
	im.addNodes()
	im.writeShapes()
	if f.failed() {
		return nil, f.Document.Err()
	}
	im.writeBodies()
	if animations := f.root.Get("animations"); animations.Len() > 0 {
		f.warnf(animations, "are left out")
	}
	if len(im.Surfaces) == 0 {
		f.warnf(f.root.Value, noTriangles)
	}
	im.Warnings = f.warnings
	if more := len(f.warned) - maxWarnings; more > 0 {
		im.Warnings = append(im.Warnings, fmt.Sprintf("%s: and %d more", f.Document.Name(), more))
	}
	return &im.Scene, nil
}

// A heritage is what a node passes to its children.
type heritage struct {
	properties properties // for shapes
	owner      *body      // that of the nearest node with a bodyType, which takes in the meshes below it; or nil
}

func (im *importer) addNodes() {
	passed := make([]heritage, len(im.nodes))
	for _, n := range im.shown {
		var from heritage
		if n.parent != nil {
			from = passed[n.parent.index]
		}
		own := im.properties(n.Get("extras"))
		if im.failed() {
			return
		}
		kind, b := im.bodyType(own), from.owner
		if kind != "" || b == nil && (n.Get("name").Text() != "" || n.Get("mesh").Given() || len(own) > 0) {
			b = im.addBody(n, cmp.Or(kind, "static"), own)
		}
		if kind != "" {
			from.owner = b
		}
		own = own.forShapes()
		if n.Get("mesh").Given() && b.list == "bodies" {
			im.addShapes(n, b, from.properties, own)
		}
		passed[n.index] = heritage{from.properties.with(own), from.owner}
	}
}

// bodyType returns the one that a node asks for, or "".
func (im *importer) bodyType(own properties) string {
	word := own.word("bodyType")
	if word == "character" || im.sieve.BodyType(word, nil, im.warner(own)) == word {
		return word
	}
	return ""
}

var characterKeys = slices.Concat([]string{"shape", "height", "radius"}, custom.CharacterKeys)

func (im *importer) addBody(n *node, kind string, own properties) *body {
	b := &body{node: n, list: "bodies", kind: kind}
	b.pose, _ = n.world.split()
	b.keys.Text("name", im.taken.Unique(n.Get("name").Text()))
	if kind == "character" {
		b.list, b.pose.Rotation = "characters", geom3.Rot{}
		b.keys = append(b.keys, im.keys(own, custom.In(b.list, nil), characterKeys)...)
	} else {
		typed := emit.Object{{Key: "type", Value: emit.Text(kind)}}
		b.keys = slices.Concat(b.keys, typed, im.keys(own, custom.In(b.list, typed), custom.BodyKeys))
	}
	b.keys = slices.Concat(b.keys, poseKeys(b.pose), own.forGame())
	im.bodies = append(im.bodies, b)
	return b
}

func vec(v geom3.Vec) emit.Value { return emit.Numbers(v.X, v.Y, v.Z) }

func poseKeys(pose geom3.Pose) (keys emit.Object) {
	if pose.Position != (geom3.Vec{}) {
		keys.Set("position", vec(pose.Position))
	}
	if pose.Rotation != (geom3.Rot{}) {
		keys.Set("rotation", emit.Numbers(pose.Rotation.Quat()))
	}
	return keys
}

func (im *importer) writeBodies() {
	lists := map[string][]emit.Value{}
	for _, b := range im.bodies {
		b.keys.List("shapes", b.shapes)
		im.origins[fmt.Sprintf("%s[%d]", b.list, len(lists[b.list]))] = b.Value
		lists[b.list] = append(lists[b.list], b.keys.Value())
	}
	im.Keys.Lines("bodies", lists["bodies"])
	im.Keys.Lines("characters", lists["characters"])
}

// spendText counts bytes of the scene's text, and reports whether the file is still without mistake. Instances and
// inherited extras repeat, so a small file could otherwise take any time and memory.
func (im *importer) spendText(at doc.Value, bytes int) bool {
	im.text += bytes
	if im.text > doc.MaxBytes {
		at.Failf("the file makes a scene that is larger than the limit of %d MiB", doc.MaxBytes>>20)
	}
	return !im.failed()
}

// Blame moves a mistake in the translated scene to the node that it came from.
func (s *Scene) Blame(err error) error {
	mistake, ok := errors.AsType[*doc.Mistake](err)
	if !ok {
		return err
	}
	item, _, _ := strings.Cut(mistake.Path, ".")
	return s.file.mistake(cmp.Or(s.origins[item], s.file.root.Value), mistake.Cause)
}
