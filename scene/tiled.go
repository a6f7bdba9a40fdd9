package scene

import (
	"slices"

	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
	"github.com/carom-physics/carom/scene/internal/tiled"
)

// importMap reads a Tiled map by way of the scene file that it amounts to.
func importMap(document *doc.Document, open opener) (*File, error) {
	m, err := tiled.Import(document, open)
	if err != nil {
		return nil, err
	}
	header := emit.Object{{Key: "carom", Value: emit.Int(formatVersion)}, {Key: "dimensions", Value: emit.Int(2)}}
	f, err := read(doc.Parse(document.Name(), append(header, m.Keys...).File()))
	if err != nil {
		return nil, m.Blame(err)
	}
	f.warnings = m.Warnings
	return f, nil
}

// Warnings names what of a Tiled map could not be imported as it is, each with its place. A scene file has none.
func (f *File) Warnings() []string { return slices.Clone(f.warnings) }
