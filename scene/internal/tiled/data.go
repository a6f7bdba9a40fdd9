package tiled

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode"

	"github.com/klauspost/compress/zstd"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/scene/internal/custom"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// eachTile visits the tiles of a layer that are not empty. Rows count downwards. It returns the layer's sheet of the atlas.
func (im *importer) eachTile(layer *element, at setting, visit func(column, row int, id gid)) *sheet {
	s := &sheet{name: layer.string("name"), corner: im.toWorld.apply(at.offset), step: im.toWorld.turn(im.tileSize), properties: map[gid]map[string]string{}}
	data := layer.child("data")
	if data == nil {
		return s
	}
	block := func(e *element, text []byte, left, top int) {
		width, height := e.need("width", 0, geom2.CellRange), e.need("height", 0, geom2.CellRange)
		if int64(width)*int64(height) > int64(maxTiles-im.tiles) {
			e.failf("the map's layers hold more than the limit of %d tiles", maxTiles)
		}
		if im.err != nil {
			return
		}
		im.tiles += width * height
		count, noted := 0, chunk{left: left, top: top, width: width}
		err := im.decode(text, data, width*height, func(id gid) bool {
			count++
			if count <= width*height && id&^flags != 0 {
				visit(left+(count-1)%width, top+(count-1)/width, id)
				s.note(layer, &noted, count-1, id)
			}
			return count <= width*height && im.err == nil
		})
		if noted.tiles != nil {
			s.chunks = append(s.chunks, noted)
		}
		switch {
		case count > width*height, errors.Is(err, zstd.ErrDecoderSizeExceeded):
			e.failf("it has more than its %d by %d tiles", width, height)
		case err != nil:
			e.failf("its tiles cannot be read: %v", err)
		case count < width*height:
			e.failf("it has only %d of its %d by %d tiles", count, width, height)
		}
	}
	infinite, _ := custom.Switch(im.root.string("infinite"))
	if data.children["chunk"] == nil && (!infinite || len(bytes.TrimSpace(data.text)) > 0) {
		block(layer, data.text, 0, 0)
	}
	for _, c := range data.children["chunk"] {
		block(c, c.text, c.need("x", -geom2.CellRange, geom2.CellRange), c.need("y", -geom2.CellRange, geom2.CellRange))
	}
	if s.chunks != nil {
		im.Atlas = append(im.Atlas, s)
	}
	return s
}

// decode gives tiles until yield returns false. It unpacks little more than the count that there should be.
func (im *importer) decode(text []byte, data *element, count int, yield func(gid) bool) error {
	switch data.word("encoding") {
	case "", "csv":
		return decodeCSV(text, yield)
	case "base64":
		return im.decodeBase64(text, data.word("compression"), count, yield)
	}
	return fmt.Errorf("unknown encoding %s", doc.Quote(data.word("encoding")))
}

func decodeCSV(text []byte, yield func(gid) bool) error {
	for field := range bytes.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		id, err := parseGID(string(field))
		if err != nil || !yield(id) {
			return err
		}
	}
	return nil
}

func parseGID(text string) (gid, error) {
	id, ok := parseID(text)
	if !ok {
		return 0, fmt.Errorf("%s is not the number of a tile", doc.Quote(text))
	}
	return gid(id), nil
}

func (im *importer) decodeBase64(text []byte, compression string, count int, yield func(gid) bool) error {
	packed, err := base64.StdEncoding.AppendDecode(nil, slices.DeleteFunc(text, func(b byte) bool { return b <= ' ' }))
	if err != nil {
		return err
	}
	var r io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "zlib":
		r, err = zlib.NewReader(r)
	case "gzip":
		r, err = gzip.NewReader(r)
	case "zstd":
		r, err = im.unzstd(packed, 4*count)
	default:
		err = fmt.Errorf("the compression is %s: in the map's properties, set the tile layer format to CSV, zlib, gzip or Zstandard", doc.Quote(compression))
	}
	if err != nil {
		return err
	}
	var word [4]byte
	for r = bufio.NewReader(r); ; {
		if _, err := io.ReadFull(r, word[:]); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil || !yield(gid(binary.LittleEndian.Uint32(word[:]))) {
			return err
		}
	}
}

// unzstd unpacks up to size bytes at once. As a stream it would take the memory of any window that the data asks for.
func (im *importer) unzstd(packed []byte, size int) (r io.Reader, err error) {
	if im.zstd == nil {
		im.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
		if err != nil {
			return nil, err
		}
	}
	tiles, err := im.zstd.DecodeAll(packed, make([]byte, 0, size))
	return bytes.NewReader(tiles), err
}
