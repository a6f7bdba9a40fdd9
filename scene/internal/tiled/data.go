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
	"strconv"
	"strings"
	"unicode"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// eachTile visits the tiles of a layer that are not empty. Rows count downwards.
func (im *importer) eachTile(layer *element, visit func(column, row int, id gid)) {
	data := layer.child("data")
	if data == nil {
		return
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
		count := 0
		err := decode(text, data.word("encoding"), data.word("compression"), func(id gid) bool {
			count++
			if count <= width*height && id&^flags != 0 {
				visit(left+(count-1)%width, top+(count-1)/width, id)
			}
			return count <= width*height && im.err == nil
		})
		switch {
		case err != nil:
			e.failf("its tiles cannot be read: %v", err)
		case count < width*height:
			e.failf("it has only %d of its %d by %d tiles", count, width, height)
		case count > width*height:
			e.failf("it has more than its %d by %d tiles", width, height)
		}
	}
	infinite := im.root.word("infinite") == "1" || im.root.word("infinite") == "true"
	if data.children["chunk"] == nil && (!infinite || len(bytes.TrimSpace(data.text)) > 0) {
		block(layer, data.text, 0, 0)
	}
	for _, chunk := range data.children["chunk"] {
		block(chunk, chunk.text, chunk.need("x", -geom2.CellRange, geom2.CellRange), chunk.need("y", -geom2.CellRange, geom2.CellRange))
	}
}

// decode streams tiles until yield returns false, so that what is compressed takes no memory.
func decode(text []byte, encoding, compression string, yield func(gid) bool) error {
	switch encoding {
	case "", "csv":
		return decodeCSV(text, yield)
	case "base64":
		return decodeBase64(text, compression, yield)
	}
	return fmt.Errorf("unknown encoding %s", doc.Quote(encoding))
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
	id, err := strconv.ParseUint(strings.TrimSuffix(text, ".0"), 10, 32) // as tools that know only floats write it
	if err != nil {
		return 0, fmt.Errorf("%s is not the number of a tile", doc.Quote(text))
	}
	return gid(id), nil
}

func decodeBase64(text []byte, compression string, yield func(gid) bool) error {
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
	default:
		err = fmt.Errorf("the compression is %s: in the map's properties, set the tile layer format to CSV, zlib or gzip", doc.Quote(compression))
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
