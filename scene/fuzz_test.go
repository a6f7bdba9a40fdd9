package scene_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/carom-physics/carom/scene"
)

func readFiles(t testing.TB, pattern string) (texts [][]byte) {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, text)
	}
	if texts == nil {
		t.Fatalf("there is no %s", pattern)
	}
	return texts
}

// neighbours are the files that the samples name.
func neighbours(t testing.TB) fstest.MapFS {
	files := fstest.MapFS{}
	for _, path := range []string{"v1/wedge.obj", "tiled/tiles.tsx", "tiled/tiles.tsj", "tiled/crate.tx", "tiled/crate.tj"} {
		files[filepath.Base(path)] = &fstest.MapFile{Data: readFiles(t, "testdata/"+path)[0]}
	}
	return files
}

var placedMessage = regexp.MustCompile(`^[^\n]+:\d+:\d+: [^\n]+$`)

// refuseOrRun expects one placed message, or else a scene that gets through its first steps.
func refuseOrRun(t *testing.T, files fstest.MapFS, text []byte) {
	t.Helper()
	defer func() {
		if r := recover(); r != nil {
			t.Fatalf("panic: %v\n%s", r, text)
		}
	}()
	files["f"] = &fstest.MapFile{Data: text}
	file, err := scene.LoadFS(files, "f")
	if err != nil {
		if !placedMessage.MatchString(err.Error()) {
			t.Fatalf("the message is %q", err)
		}
		return
	}
	var s interface {
		Step()
		Marshal() ([]byte, error)
	}
	switch file.Dimensions() {
	case 2:
		s = build2D(t, file, 0)
	case 3:
		s = build3D(t, file, 0)
	}
	for range 5 {
		s.Step()
	}
	_, _ = s.Marshal() // a world may have outgrown the limits, but that is no reason to panic
}

var (
	literal  = regexp.MustCompile(`-?\d[\d.]*|true|false`)
	extremes = strings.Fields(`0 -1 5e-324 1e-300 1e-40 1e-9 1e-6 1e6 1e9 -1e9 1e12 -1e12 1e30 1e308 true false null "" [] {}`)
)

// replace puts an extreme in the place of a number or a switch.
func replace(text []byte, place, extreme int) []byte {
	places := literal.FindAllIndex(text, -1)
	if len(places) == 0 {
		return text
	}
	at := places[place%len(places)]
	return slices.Concat(text[:at[0]], []byte(extremes[extreme%len(extremes)]), text[at[1]:])
}

func TestAnyValueInAnyPlaceIsRefusedOrRuns(t *testing.T) {
	stride := 29 // shares no factor with the number of extremes
	if *exhaustive {
		stride = 1
	} else if testing.Short() {
		stride = 211
	}
	files := neighbours(t)
	for _, text := range slices.Concat(readFiles(t, "testdata/v1/?D.json"), readFiles(t, "testdata/tiled/map.*")) {
		for i, count := 0, len(literal.FindAll(text, -1))*len(extremes); i < count; i += stride {
			refuseOrRun(t, files, replace(text, i/len(extremes), i))
		}
	}
}

// FuzzLoad changes bytes, which tries the reader, and puts in extremes, which get past it to try the engine.
func FuzzLoad(f *testing.F) {
	files := neighbours(f)
	for _, text := range slices.Concat(readFiles(f, "testdata/*.json"), readFiles(f, "testdata/v1/*.json"), readFiles(f, "testdata/tiled/*")) {
		f.Add(text, []byte{})
		f.Add(text, []byte{0, 40, 7, 0, 90, 5})
		f.Add(text[:len(text)/2], []byte{})
	}
	f.Fuzz(func(t *testing.T, text, edits []byte) {
		for edit := range slices.Chunk(edits[:min(len(edits)/3, 8)*3], 3) {
			text = replace(text, int(edit[0])<<8|int(edit[1]), int(edit[2]))
		}
		refuseOrRun(t, files, text)
	})
}
