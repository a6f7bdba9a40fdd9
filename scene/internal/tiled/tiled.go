// Package tiled translates a map from the Tiled editor, in TMX or JSON, into the text of a 2D scene file.
// The scene's reader then checks all that the map's properties set, so both kinds of file obey one set of rules.
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/scene/internal/bounded"
	"github.com/carom-physics/carom/scene/internal/custom"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
)

// Limits on a map, besides those on the scene that it becomes.
const (
	maxElements = 500_000 // in all its files, not counting the tiles of layers
	maxTiles    = 1 << 25 // in all layers, empty ones included
	maxWarnings = 100
)

// Rules say how a map is read.
type Rules int

const (
	// Latest rules are free to change, as a saved run stores its labels.
	Latest Rules = iota
	// Unlabelled rules are those of release 4d207fb, whose runs have no labels. They must read no more of a map than it
	// did, and make the same bodies and shapes in the same order.
	Unlabelled
)

// A Map is a map that has been translated.
type Map struct {
	// Keys are those of a scene file, but for its version and dimensions.
	Keys emit.Object
	// Warnings name what was left out or changed.
	Warnings []string
	Atlas    Atlas

	root    *element
	origins map[string]*element // by path in the scene, such as "bodies[3]"
}

// An importer keeps its first mistake, and then goes on with defaults, as a document does.
type importer struct {
	Map
	files
	rules Rules
	sieve *custom.Sieve
	zstd  *zstd.Decoder // made when it is first needed
	err   error

	tileSize  geom2.Vec // px
	toWorld   affine    // from px, with y down
	tilesets  []numberedTileset
	selective bool // the map says which tiles are solid, so the others are not
	lists     map[string][]emit.Value
	known     struct {
		tilesets  map[*element]*tileset
		templates map[*element]*template
		names     custom.Names
		misfits   map[*element]bool // properties that have had their warning
	}

	elements, tiles, cells, bytes, warned int // so far
}

// Is reports whether a document is one of Tiled's files, not a scene file.
func Is(d *doc.Document) bool {
	if !d.Root().IsObject() {
		return d.IsXML() && d.Err() == nil
	}
	o := d.Root().Object()
	return !o.Get("carom").Given() && (o.Get("tilewidth").Given() || o.Get("tiledversion").Given())
}

// Import translates a map. It reads tilesets and templates through open, unless that is nil.
func Import(rules Rules, d *doc.Document, open bounded.Opener, sieve *custom.Sieve) (*Map, error) {
	im := &importer{files: files{open: open, size: len(d.Text())}, rules: rules, sieve: sieve, lists: map[string][]emit.Value{}}
	im.origins, im.known.misfits = map[string]*element{}, map[*element]bool{}
	im.known.tilesets, im.known.templates, im.known.names = map[*element]*tileset{}, map[*element]*template{}, custom.Names{}
	im.root = im.parse(d, ".", "map")
	if im.err == nil {
		im.readMap(im.root)
	}
	if im.warned > maxWarnings {
		im.Warnings = append(im.Warnings, fmt.Sprintf("%s: and %d more", d.Name(), im.warned-maxWarnings))
	}
	return &im.Map, im.err
}

func (im *importer) readMap(m *element) {
	if orientation := cmp.Or(m.word("orientation"), "orthogonal"); orientation != "orthogonal" {
		m.failf("only orthogonal maps can be imported, and this one is %s", doc.Quote(orientation))
	}
	im.tileSize = geom2.V(float64(m.need("tilewidth", 1, maxPixels)), float64(m.need("tileheight", 1, maxPixels)))
	own := im.properties(m)
	scale := 1 / im.tileSize.X
	if p, given := own.get("pixelsPerMeter"); given {
		const least = 1e-3
		if pixels, err := strconv.ParseFloat(strings.TrimSpace(p.text), 64); err == nil && pixels >= least && pixels <= maxPixels {
			scale = 1 / pixels
		} else {
			own.misfit("pixelsPerMeter", custom.OnlyText(fmt.Sprintf("must be a number from %g to %g", least, maxPixels)))
		}
	}
	im.toWorld = stretch(geom2.V(scale, -scale))
	im.Keys = append(im.keys(own, custom.OnScene, custom.SceneKeys), own.forGame(m.attrs["class"])...)

	im.tilesets = im.readTilesets(m)
	im.selective = im.namesSolidTiles(m)
	im.addLayers(m, setting{parallax: geom2.V(1, 1)})
	im.Keys.Lines("bodies", im.lists["bodies"])
	im.Keys.Lines("characters", im.lists["characters"])
}

// add puts what an element became in one of the scene's lists.
func (im *importer) add(list string, from *element, keys emit.Object) {
	im.origins[fmt.Sprintf("%s[%d]", list, len(im.lists[list]))] = from
	im.lists[list] = append(im.lists[list], keys.Value())
}

// spend counts bytes of the scene's text, or work that is worth as much. Tiles, templates and inherited
// properties repeat, so a small map could otherwise take any time and memory.
func (im *importer) spend(on *element, bytes int) {
	im.bytes += bytes
	if im.bytes > doc.MaxBytes {
		on.failf("the map makes a scene that is larger than the limit of %d MiB", doc.MaxBytes>>20)
	}
}

// Blame moves a mistake in the translated scene to the place in the map that it came from.
func (m *Map) Blame(err error) error {
	mistake, ok := errors.AsType[*doc.Mistake](err)
	if !ok {
		return err
	}
	item, path, _ := strings.Cut(mistake.Path, ".")
	from := m.origins[item]
	if from == nil {
		from, path = m.root, mistake.Path
	}
	if strings.HasPrefix(path, "shapes[") {
		_, path, _ = strings.Cut(path, ".")
	}
	return from.mistake(strings.TrimPrefix(path+": "+mistake.Cause, ": "))
}
