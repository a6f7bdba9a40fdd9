package scene

import (
	"github.com/carom-physics/carom/scene/internal/bounded"
	"github.com/carom-physics/carom/scene/internal/charset"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/meshfile"
	"github.com/carom-physics/carom/scene/internal/tiled"
)

// parseUnlabelled reads the scene in a run of release 4d207fb. Such a run has no labels, so only the order of its scene's bodies
// and shapes tells which is which. Its files are therefore read as that release read them.
func parseUnlabelled(name string, text []byte, open bounded.Opener) (f *File, err error) {
	kept, document := sources{sceneEntry: text}, doc.Parse(name, charset.Mark(text))
	document.Meshes = meshfile.Library{Open: kept.recording(open), Parse: meshfile.ParseUnlabelled}
	isMap := tiled.Is(document)
	if isMap {
		f, err = importMap(tiled.Unlabelled, document)
	} else {
		f, err = read(document)
	}
	if err != nil {
		return nil, err
	}
	if isMap { // the old rules pass over the tiles of scenery, which have properties too
		if latest, err := tiled.Import(tiled.Latest, document, open, newSieve(2)); err == nil {
			f.tiles = latest.Atlas
		}
	}
	f.sources = kept
	return f, nil
}
