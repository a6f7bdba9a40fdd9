// Package gltf reads the triangles and nodes of glTF 2.0 files, as the specification by the Khronos Group describes them.
//
// [Surface] joins them into one mesh, and [Import] translates them into the text of a 3D scene file.
// Only what collision needs is read, and so only that is checked.
package gltf

import (
	"fmt"
	"slices"
	"strings"

	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/meshfile"
)

// Limits on a file, besides those on its JSON and on mesh files.
const (
	maxWarnings = 100
	// trianglesPerByte keeps time and memory in proportion to a file's size, though its parts may use each other many times.
	trianglesPerByte = 100
)

var nodesAndInstances = doc.Limit{What: "nodes and instances", Most: 100_000}

// A file is a document that is being read. The document keeps the first mistake, and what returns a pointer may return nil after that.
type file struct {
	Source
	root  *doc.Object
	scene *doc.Object // the one that is shown; may be absent

	buffers   table[[]byte]
	views     table[view]
	accessors table[accessor]
	meshes    table[mesh]
	materials table[material]
	skins     table[[]affine]
	nodes     []node
	shown     []*node // those of the scene, each after its parent
	names     *meshfile.MaterialNames
	beside    map[string][]byte // the files that were read, by name

	bytes       int64 // of the file, and those read beside it
	read, built int64 // triangles
	warnings    []string
	warned      map[doc.Value]bool
}

func open(source Source) (*file, error) {
	if source.Document.IsXML() { // as when a download gave a web page
		return nil, &doc.Mistake{Place: source.Document.Place(0), Cause: "this is XML or HTML, and not glTF"}
	}
	root := source.Document.Root().Object()
	f := &file{Source: source, root: root, beside: map[string][]byte{}, warned: map[doc.Value]bool{}}
	f.bytes = int64(len(source.Document.Text()) + len(source.Binary))
	checkVersion(need(root, "asset").Object())
	f.checkExtensions()
	f.buffers.open(root, "buffers", f.readBuffer)
	f.views.open(root, "bufferViews", f.readView)
	f.accessors.open(root, "accessors", f.readAccessor)
	f.meshes.open(root, "meshes", f.readMesh)
	f.skins.open(root, "skins", f.readSkin)
	f.openMaterials()
	f.readNodes()
	return f, source.Document.Err()
}

func checkVersion(asset *doc.Object) {
	if version := need(asset, "version"); version.Given() && !strings.HasPrefix(version.Literal()+".", "2.") {
		version.Failf("only glTF 2 can be read, and this is %v: export it again", version)
	}
	if least := asset.Get("minVersion"); least.Given() && least.Literal() != "2.0" {
		least.Failf("the file needs glTF %v, and only 2.0 can be read", least)
	}
}

const (
	instancing = "EXT_mesh_gpu_instancing"
	draco      = "KHR_draco_mesh_compression"
)

// drawingTopics are the words, after a vendor's prefix, of extensions that move no triangle.
var drawingTopics = strings.Fields("materials texture lights technique techniques animation node xmp")

func (f *file) checkExtensions() {
	for _, item := range f.root.Get("extensionsRequired").Items() {
		name := item.Text()
		_, rest, _ := strings.Cut(name, "_")
		topic, _, _ := strings.Cut(rest, "_")
		if name != instancing && name != "KHR_mesh_quantization" && !slices.Contains(drawingTopics, topic) {
			refuse(item, name)
		}
	}
	for _, item := range f.root.Get("extensionsUsed").Items() {
		if name := item.Text(); strings.Contains(name, "_physics_") {
			f.warnf(item, "%s is left out: give the nodes extras instead", doc.Quote(name))
		}
	}
}

func refuse(at doc.Value, extension string) {
	at.Failf("the file needs the extension %s, which cannot be read: export it without", doc.Quote(extension))
}

// need returns the value of a key that must be given.
func need(o *doc.Object, key string) doc.Value {
	v := o.Get(key)
	if !v.Given() {
		o.Failf("the key %q is missing", key)
	}
	return v
}

func (f *file) failed() bool { return f.root.Failed() }

// spend adds triangles to a count, before their memory is taken, and reports whether the file is still without mistake.
func (f *file) spend(count *int64, at doc.Value, triangles int64) bool {
	*count += triangles
	switch {
	case *count > meshfile.MaxTriangles:
		at.Failf("the file makes more than the limit of %d triangles", meshfile.MaxTriangles)
	case *count > trianglesPerByte*f.bytes:
		at.Failf("the file makes more than the limit of %d triangles for each of its bytes", trianglesPerByte)
	}
	return !f.failed()
}

// warnf warns of a value, once.
func (f *file) warnf(at doc.Value, format string, args ...any) {
	if f.warned[at] {
		return
	}
	f.warned[at] = true
	if len(f.warned) <= maxWarnings {
		f.warnings = append(f.warnings, f.mistake(at, fmt.Sprintf(format, args...)).Error())
	}
}

func (f *file) mistake(at doc.Value, cause string) error {
	return &doc.Mistake{Place: f.Document.Place(at.Offset()), Path: at.Path(), Cause: cause}
}

// A table is one of the lists that a file's parts refer to by index. Each item is read once, when it is first needed.
type table[T any] struct {
	key   string
	items []doc.Value
	made  []*T
	read  func(index int, o *doc.Object) T
}

func (t *table[T]) open(root *doc.Object, key string, read func(int, *doc.Object) T) {
	t.key, t.items, t.read = key, itemsOf(root.Get(key)), read
	t.made = make([]*T, len(t.items))
}

// get returns the item that a value refers to. It returns nil if that is absent, or after a mistake.
func (t *table[T]) get(ref doc.Value) *T {
	i, ok := indexOf(ref, t.key, len(t.items))
	if !ok {
		return nil
	}
	if t.made[i] == nil {
		t.made[i] = new(t.read(i, t.items[i].Object()))
	}
	if ref.Failed() {
		return nil
	}
	return t.made[i]
}

func itemsOf(list doc.Value) []doc.Value {
	items := make([]doc.Value, 0, list.Len())
	for _, item := range list.Items() {
		items = append(items, item)
	}
	return items
}

func indexOf(ref doc.Value, key string, count int) (int, bool) {
	i := ref.Int(0, maxInt)
	if i >= count {
		ref.Failf("there is no %s[%d]: the file has %d", key, i, count)
	}
	return i, ref.Given() && !ref.Failed()
}
