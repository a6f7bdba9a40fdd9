package scene

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/carom-physics/carom/scene/internal/bounded"
)

// maxSavedBytes bounds a saved run, and a snapshot.
const maxSavedBytes = 1 << 30

// A saved run is a zip archive of these entries, without compression.
const (
	snapshotEntry = "world.snapshot"
	sceneEntry    = "scene"
	labelsEntry   = "labels.json" // not in the runs of release 4d207fb
	filesFolder   = "files/"      // those that the scene names
)

// How each kind of file begins. A snapshot goes on with its dimensions.
const (
	archiveMagic  = "PK\x03\x04"
	snapshotMagic = "\x89Carom"
)

func isSaved(start []byte) bool {
	return bytes.HasPrefix(start, []byte(archiveMagic)) || bytes.HasPrefix(start, []byte(snapshotMagic))
}

// sources is all that a scene was read from, by its entry in a saved run.
type sources map[string][]byte

func fileEntry(within, name string) string {
	if within != "" {
		name = path.Join(within, name)
	}
	return filesFolder + url.PathEscape(name)
}

// recording returns an opener that keeps what is read through it.
func (s sources) recording(open bounded.Opener) bounded.Opener {
	if open == nil {
		return nil
	}
	return func(within, name string) (fs.File, error) {
		file, err := open(within, name)
		if err != nil {
			return nil, err
		}
		entry := fileEntry(within, name)
		s[entry] = nil
		return recordedFile{file, s, entry}, nil
	}
}

type recordedFile struct {
	fs.File
	into  sources
	entry string
}

func (f recordedFile) Read(p []byte) (int, error) {
	n, err := f.File.Read(p)
	f.into[f.entry] = append(f.into[f.entry], p[:n]...)
	return n, err
}

func (s sources) save(to io.Writer) error {
	size := 0
	for name, data := range s {
		const headers = 256 // bytes, at most, for an entry
		size += headers + 2*len(name) + len(data)
	}
	if size > maxSavedBytes {
		return fmt.Errorf("the run takes %d MiB, and the limit is %d", size>>20, maxSavedBytes>>20)
	}
	archive := zip.NewWriter(to)
	for _, name := range slices.Sorted(maps.Keys(s)) {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = entry.Write(s[name])
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

// parseSaved reads a saved run, or a world's snapshot as a run of an empty scene.
func parseSaved(name string, data []byte) (f *File, err error) {
	switch {
	case len(data) > maxSavedBytes:
		return nil, tooLarge(name, maxSavedBytes)
	case bytes.HasPrefix(data, []byte(archiveMagic)):
		f, err = parseArchive(name, data)
	default:
		dimensions := 3
		if bytes.HasPrefix(data, []byte(snapshotMagic+"2")) {
			dimensions = 2
		}
		f, err = parseText(name, fmt.Appendf(nil, `{"carom": %d, "dimensions": %d}`, formatVersion, dimensions), nil)
		if err == nil {
			f.snapshot = bytes.Clone(data)
		}
	}
	if err != nil {
		return nil, err
	}
	if f.dimensions == 2 {
		_, err = f.Build2D(Options{})
	} else {
		_, err = f.Build3D(Options{})
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

// checkEntries refuses an archive that [sources.save] did not write. No checksum covers the names.
func checkEntries(archive *zip.Reader, size int) error {
	for _, f := range archive.File {
		switch {
		case f.Method != zip.Store || f.UncompressedSize64 > uint64(size):
			return errors.New("it is compressed")
		case f.Name != sceneEntry && f.Name != snapshotEntry && f.Name != labelsEntry && !strings.HasPrefix(f.Name, filesFolder):
			return fmt.Errorf("it has the unknown entry %.60q", f.Name)
		}
	}
	return nil
}

func parseArchive(name string, data []byte) (*File, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	var text, snapshot, labels []byte
	if err == nil {
		err = checkEntries(archive, len(data))
	}
	if err == nil {
		text, err = fs.ReadFile(archive, sceneEntry)
	}
	if err == nil {
		snapshot, err = fs.ReadFile(archive, snapshotEntry)
	}
	readScene := parseUnlabelled
	if err == nil && slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == labelsEntry }) {
		readScene = parseText
		labels, err = fs.ReadFile(archive, labelsEntry)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: is not a saved run, or is damaged or cut short: %w", name, err)
	}
	f, err := readScene(name, text, func(within, file string) (fs.File, error) { return archive.Open(fileEntry(within, file)) })
	if err != nil {
		return nil, err
	}
	f.snapshot = snapshot
	if labels != nil {
		f.sources[labelsEntry] = labels
	}
	return f, nil
}
