package released

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io/fs"
	"slices"
	"testing"
)

const snapshotEntry = "world.snapshot"

func unzip(t *testing.T, run []byte) *zip.Reader {
	t.Helper()
	return must(zip.NewReader(bytes.NewReader(run), int64(len(run))))(t)
}

// withoutCaches empties the caches of a stored file, which a later release may drop. It follows docs/rollback.md.
func withoutCaches(t *testing.T, name string, data []byte) []byte {
	t.Helper()
	if !isRun(name) {
		return stateAlone(data)
	}
	var result bytes.Buffer
	from, to := unzip(t, data), zip.NewWriter(&result)
	for _, file := range from.File {
		content := must(fs.ReadFile(from, file.Name))(t)
		if file.Name == snapshotEntry {
			content = stateAlone(content)
		}
		entry := must(to.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Store}))(t)
		must(entry.Write(content))(t)
	}
	if err := to.Close(); err != nil {
		t.Fatal(err)
	}
	return result.Bytes()
}

func stateAlone(snapshot []byte) []byte {
	const (
		headerSize = 12 // bytes: the magic and the version
		lengthSize = 8
	)
	end := headerSize + lengthSize + binary.LittleEndian.Uint64(snapshot[headerSize:])
	data := binary.LittleEndian.AppendUint64(slices.Clone(snapshot[:end]), 0)
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}
