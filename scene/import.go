package scene

import (
	"slices"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/scene/internal/custom"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
	"github.com/carom-physics/carom/scene/internal/gltf"
	"github.com/carom-physics/carom/scene/internal/tiled"
)

// importMap reads a Tiled map by way of the scene file that it amounts to.
func importMap(rules tiled.Rules, document *doc.Document) (*File, error) {
	m, err := tiled.Import(rules, document, document.Meshes.Open, newSieve(2))
	if err != nil {
		return nil, err
	}
	f, err := read(imported(document.Name(), 2, m.Keys))
	if err != nil {
		return nil, m.Blame(err)
	}
	f.warnings, f.tiles = m.Warnings, m.Atlas
	return f, nil
}

// importModel reads a glTF file by way of the scene file that it amounts to.
func importModel(source gltf.Source) (*File, error) {
	source.Beside = source.Document.Meshes.Within(".")
	model, err := gltf.Import(source, newSieve(3))
	if err != nil {
		return nil, err
	}
	document := imported(source.Document.Name(), 3, model.Keys)
	document.Meshes.Preload(model.Surfaces)
	f, err := read(document)
	if err != nil {
		return nil, model.Blame(err)
	}
	f.warnings = model.Warnings
	return f, nil
}

// imported returns the scene file that has an importer's keys.
func imported(name string, dimensions int, keys emit.Object) *doc.Document {
	header := emit.Object{{Key: "carom", Value: emit.Int(formatVersion)}, {Key: "dimensions", Value: emit.Int(dimensions)}}
	return doc.Parse(name, append(header, keys...).File())
}

// newSieve returns one that tries a custom property by reading a small scene which has it as a key.
func newSieve(dimensions int) *custom.Sieve {
	return &custom.Sieve{Dimensions: dimensions, Read: func(keys emit.Object) error {
		_, err := read(imported("", dimensions, keys))
		return err
	}}
}

// TileProperty returns, as text, a property of the tile at a point in a layer of a Tiled map, or its class as "class".
// The layer need not be solid, and is taken to be where the map put it. It returns false if there is no such tile or property.
func (f *File) TileProperty(layer string, point geom2.Vec, name string) (string, bool) {
	return f.tiles.Property(layer, point, name)
}

// Warnings names what of a Tiled map or a glTF file could not be imported as it is, each with its place. A scene file has none.
func (f *File) Warnings() []string { return slices.Clone(f.warnings) }
