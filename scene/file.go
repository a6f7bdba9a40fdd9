package scene

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"

	"github.com/carom-physics/carom/scene/internal/bounded"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/gltf"
	"github.com/carom-physics/carom/scene/internal/meshfile"
	"github.com/carom-physics/carom/scene/internal/tiled"
)

const (
	formatVersion = 1

	defaultHertz = 60
	minHertz     = 1
	maxHertz     = 100_000
)

// File is a scene file, a Tiled map or a glTF file that has been read and found good. It never changes, so many
// goroutines may build scenes from it at once.
type File struct {
	name               string
	title, description string
	dimensions         int
	hertz              float64
	properties         map[string]string
	warnings           []string
	tiles              tiled.Atlas
	plan               any // the *stage.Plan of its dimension
	sources            sources
	snapshot           []byte // of a saved run
}

// Options are the settings of a scene that are the program's to choose, not the file's. The zero
// value is ready to use.
type Options struct {
	// Workers is how many goroutines share a step; 0 means 1. Results do not depend on it.
	Workers int
}

// Load reads the scene file, Tiled map, glTF or GLB file, saved run or snapshot at path, which are told apart by content.
// Meshes, tilesets and templates that it names are sought from its folder, and may be anywhere. The buffers
// of a glTF file must be within its own folder.
func Load(path string) (*File, error) {
	file, _, err := LoadWithPaths(path)
	return file, err
}

// LoadWithPaths is [Load] for a program that loads a scene again when it is edited. It also returns the paths of the
// files to watch: the scene's own, and each that it read or failed to read. They are returned with an error too.
func LoadWithPaths(path string) (file *File, paths []string, err error) {
	paths = []string{path}
	opened, err := os.Open(path)
	if err != nil {
		return nil, paths, err
	}
	file, err = readAndClose(path, opened, besidePath(path, &paths))
	return file, paths, err
}

// LoadFS is [Load] from fsys, such as an [embed.FS].
// Files that it names are sought from its folder, and must be in fsys.
func LoadFS(fsys fs.FS, name string) (*File, error) {
	opened, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	return readAndClose(name, opened, besideName(fsys, name))
}

func readAndClose(name string, opened fs.File, open bounded.Opener) (*File, error) {
	defer opened.Close()
	buffered, limit := bufio.NewReader(opened), doc.MaxBytes
	if start, _ := buffered.Peek(len(snapshotMagic)); isSaved(start) {
		limit = maxSavedBytes
	} else if gltf.IsGLB(start) {
		limit = meshfile.MaxBytes
	}
	data, err := bounded.ReadAll(opened, buffered, limit)
	if errors.Is(err, bounded.ErrTooLarge) {
		return nil, tooLarge(name, limit)
	}
	if err != nil {
		return nil, err
	}
	return parse(name, data, open)
}

func tooLarge(name string, limit int) error {
	return fmt.Errorf("%s: the file is larger than the limit of %d MiB", name, limit>>20)
}

// Parse is [Load] from memory. The name is used only in errors. The data cannot name other files.
func Parse(name string, data []byte) (*File, error) { return parse(name, data, nil) }

func parse(name string, data []byte, open bounded.Opener) (*File, error) {
	if isSaved(data) {
		return parseSaved(name, data)
	}
	return parseText(name, data, open)
}

func parseText(name string, text []byte, open bounded.Opener) (f *File, err error) {
	source, err := gltf.Unpack(name, text)
	if err != nil {
		return nil, err
	}
	kept, document := sources{}, source.Document
	document.Meshes = meshfile.Library{Open: kept.recording(open), Parse: parseSurface}
	switch {
	case gltf.IsGLB(text), gltf.Is(document):
		f, err = importModel(source)
	case tiled.Is(document):
		f, err = importMap(tiled.Latest, document)
	default:
		f, err = read(document)
	}
	if err == nil {
		f.sources, kept[sceneEntry] = kept, bytes.Clone(text)
	}
	return f, err
}

func read(document *doc.Document) (*File, error) {
	root := document.Root().Object()
	f := readHeader(root)
	f.name = document.Name()
	switch f.dimensions {
	case 2:
		f.read2D(root)
	case 3:
		f.read3D(root)
	}
	if !root.End() {
		return nil, document.Err()
	}
	return f, nil
}

func readHeader(root *doc.Object) *File {
	if version := root.Need("carom"); version.Int(1, math.MaxInt32) > formatVersion {
		version.Failf("format version %v is too new: this release of Carom reads version %d", version, formatVersion)
	}
	root.Get("$schema").Text()
	f := &File{
		dimensions:  root.Need("dimensions").Int(2, 3),
		title:       root.Get("title").Text(),
		description: root.Get("description").Text(),
		properties:  root.Get("properties").Texts(),
		hertz:       defaultHertz,
	}
	if hertz := root.Get("hertz"); hertz.Given() {
		f.hertz = hertz.Between(minHertz, maxHertz)
	}
	return f
}

// Title returns the scene's title, which may be empty.
func (f *File) Title() string { return f.title }

// Description returns what the file says about itself, which may be nothing.
func (f *File) Description() string { return f.description }

// Property returns one of the properties of the whole scene or map, as text. It returns false if there is none of that name.
func (f *File) Property(name string) (string, bool) {
	value, ok := f.properties[name]
	return value, ok
}

// Dimensions returns 2 or 3.
func (f *File) Dimensions() int { return f.dimensions }

// Hertz returns how many steps make a simulated second.
func (f *File) Hertz() float64 { return f.hertz }

func (f *File) wrongDimensions(want string) error {
	return fmt.Errorf("%s: the scene is %dD, not %s", f.name, f.dimensions, want)
}
