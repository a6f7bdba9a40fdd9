package scene

import (
	"bytes"
	"path"
	"strings"

	"github.com/carom-physics/carom/scene/internal/gltf"
	"github.com/carom-physics/carom/scene/internal/meshfile"
)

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

// parseSurface reads a mesh file of any format.
func parseSurface(name string, data []byte, beside func(name string) ([]byte, error)) (*meshfile.Surface, error) {
	extension := strings.ToLower(path.Ext(name))
	looksLikeJSON := bytes.HasPrefix(bytes.TrimLeft(data, "\uFEFF \t\r\n"), []byte("{")) && extension != ".stl" // whose header may be anything
	if !gltf.IsGLB(data) && !looksLikeJSON && extension != ".gltf" && extension != ".glb" {
		return meshfile.Parse(name, data)
	}
	source, err := gltf.Unpack(name, data)
	if err != nil {
		return nil, err
	}
	source.Beside = beside
	return gltf.Surface(source)
}
