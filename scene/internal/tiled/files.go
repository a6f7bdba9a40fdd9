package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/carom-physics/carom/scene/internal/bounded"
	"github.com/carom-physics/carom/scene/internal/charset"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// files reads each of a map's tilesets and templates once.
type files struct {
	open bounded.Opener
	size int // bytes so far
	read map[string]*element
}

// parse returns the outermost element of a file, which must have this tag, or nil after a mistake.
func (im *importer) parse(d *doc.Document, folder, tag string) (root *element) {
	s := &source{im, d, folder}
	switch {
	case d.Err() != nil:
	case d.IsXML():
		root = s.parseXML()
	default:
		root = s.fromJSON(tag, d.Root())
		root.tag = cmp.Or(root.word("type"), tag)
	}
	im.err = cmp.Or(im.err, d.Err())
	if im.err == nil && root.tag != tag {
		root.failf("this is not a Tiled %s", tag)
	}
	if im.err != nil {
		return nil
	}
	return root
}

// follow returns the outermost element of the file that an attribute names, or nil after a mistake.
func (e *element) follow(attr, tag string) *element {
	im, name := e.im, strings.ReplaceAll(e.attrs[attr], `\`, "/")
	if !path.IsAbs(name) {
		name = path.Join(e.folder, name)
	}
	if root := im.read[tag+":"+name]; root != nil || im.err != nil {
		return root
	}
	data, err := im.readFile(name)
	if err != nil {
		e.failf("%s: %v", doc.Quote(name), err)
		return nil
	}
	if im.rules == Unlabelled {
		data = charset.Mark(data)
	}
	if im.read == nil {
		im.read = map[string]*element{}
	}
	im.read[tag+":"+name] = im.parse(doc.Parse(name, data), path.Dir(name), tag)
	return im.read[tag+":"+name]
}

func (f *files) readFile(name string) ([]byte, error) {
	if f.open == nil {
		return nil, errors.New("a map that is given as bytes cannot name a file: load it with LoadFS")
	}
	data, err := bounded.Read(f.open, "", name, doc.MaxBytes-f.size)
	f.size += len(data)
	if errors.Is(err, bounded.ErrTooLarge) {
		return nil, fmt.Errorf("the map's files are larger than the limit of %d MiB", doc.MaxBytes>>20)
	}
	return data, err
}
