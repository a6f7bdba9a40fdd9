package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/meshfile"
)

// A Source is a file in either container.
type Source struct {
	Document *doc.Document
	Binary   []byte // the BIN chunk of a GLB file
	// Beside reads a file by a clean path within the document's folder.
	Beside func(name string) ([]byte, error)
}

// A GLB file is a header of magic, version and length, and then chunks, each after its length and type.
const (
	glbMagic    = "glTF"
	glbHeader   = 12
	chunkHeader = 8
)

// IsGLB reports whether a file begins as GLB does. The high bytes of its version tell it from an STL header with the same word.
func IsGLB(start []byte) bool {
	const afterLowByte = len(glbMagic) + 1
	return bytes.HasPrefix(start, []byte(glbMagic)) && (len(start) <= afterLowByte || start[afterLowByte] == 0)
}

// Is reports whether a document is glTF, not a scene file.
func Is(d *doc.Document) bool {
	if !d.Root().IsObject() {
		return false
	}
	o := d.Root().Object()
	return !o.Get("carom").Given() && o.Get("asset").Given()
}

// Unpack parses a file that is GLB, or else JSON. A mistake in the JSON is left in the document.
func Unpack(name string, data []byte) (Source, error) {
	if !IsGLB(data) {
		return Source{Document: doc.Parse(name, data)}, nil
	}
	text, bin, err := chunksOf(data)
	if err != nil {
		return Source{}, fmt.Errorf("%s: %w", name, err)
	}
	// Some programs pad the JSON with zeros in place of spaces.
	return Source{Document: doc.Parse(name, bytes.TrimRight(text, "\x00")), Binary: bin}, nil
}

var errCut = errors.New("this GLB file is cut short")

func chunksOf(data []byte) (text, bin []byte, err error) {
	switch {
	case len(data) > meshfile.MaxBytes:
		return nil, nil, meshfile.ErrTooLarge
	case len(data) < glbHeader+chunkHeader:
		return nil, nil, errCut
	}
	version, length := binary.LittleEndian.Uint32(data[4:]), int64(binary.LittleEndian.Uint32(data[8:]))
	switch {
	case version != 2:
		return nil, nil, fmt.Errorf("only GLB 2 can be read, and this is version %d: export it again", version)
	case length > int64(len(data)):
		return nil, nil, fmt.Errorf("%w: it has %d of its %d bytes", errCut, len(data), length)
	}
	for rest := data[glbHeader:max(length, glbHeader)]; len(rest) >= chunkHeader; {
		end := chunkHeader + int64(binary.LittleEndian.Uint32(rest))
		if end > int64(len(rest)) {
			return nil, nil, errCut
		}
		switch kind := string(rest[4:chunkHeader]); {
		case kind == "JSON" && text == nil:
			text = rest[chunkHeader:end]
		case kind == "BIN\x00" && bin == nil:
			bin = rest[chunkHeader:end]
		}
		rest = rest[end:]
	}
	if text == nil {
		return nil, nil, errors.New("this GLB file has no JSON chunk")
	}
	return text, bin, nil
}
