package gltf

import (
	"encoding/base64"
	"errors"
	"io/fs"
	"math"
	"net/url"
	"path"
	"strings"

	"github.com/carom-physics/carom/scene/internal/doc"
)

// maxInt bounds each count and offset, so that the product of two fits in 64 bits.
const maxInt = math.MaxInt32

func (f *file) readBuffer(index int, o *doc.Object) (data []byte) {
	uri, length := o.Get("uri"), need(o, "byteLength").Int(0, maxInt)
	switch {
	case uri.Given():
		var err error
		data, err = f.fetch(strings.TrimSpace(uri.Text()))
		if err != nil {
			uri.Failf("%v: %v", uri, err)
		}
	case index == 0 && f.Binary != nil:
		data = f.Binary
	default:
		o.Failf("has no uri, and is not the binary chunk of a GLB file")
	}
	if len(data) < length {
		o.Failf("has only %d of its %d bytes", len(data), length)
		return nil
	}
	return data[:length]
}

var errOutside = errors.New("a glTF file may name only files within its own folder")

// fetch returns what a data URI holds, or else the file at a relative path. It follows no other kind of URI.
func (f *file) fetch(uri string) ([]byte, error) {
	if unescaped, err := url.PathUnescape(uri); err == nil { // some programs leave a "%" in a name as it is
		uri = unescaped
	}
	if scheme, rest, found := strings.Cut(uri, ":"); found && strings.EqualFold(scheme, "data") {
		kind, content, _ := strings.Cut(rest, ",")
		if !strings.HasSuffix(strings.ToLower(kind), ";base64") {
			return []byte(content), nil
		}
		return base64.RawStdEncoding.DecodeString(strings.TrimRight(content, "="))
	}
	name := path.Clean(strings.ReplaceAll(uri, `\`, "/"))
	if !fs.ValidPath(name) || strings.Contains(name, ":") {
		return nil, errOutside
	}
	if data, known := f.beside[name]; known {
		return data, nil
	}
	data, err := f.Beside(name)
	f.beside[name] = data
	f.bytes += int64(len(data))
	return data, err
}

// A view is a span of a buffer.
type view struct {
	data   []byte
	stride int // bytes from one element to the next, or 0 if they are packed
}

func (f *file) readView(_ int, o *doc.Object) view {
	const maxStride = 252
	offset, length := int64(o.Get("byteOffset").Int(0, maxInt)), int64(need(o, "byteLength").Int(0, maxInt))
	stride, buffer := o.Get("byteStride").Int(0, maxStride), f.buffers.get(need(o, "buffer"))
	if buffer == nil {
		return view{}
	}
	if offset+length > int64(len(*buffer)) {
		o.Failf("ends at byte %d of a buffer that has %d", offset+length, len(*buffer))
		return view{}
	}
	return view{(*buffer)[offset : offset+length], stride}
}
