package scene_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/carom-physics/carom/scene"
)

func mustLoad(t *testing.T, path string) *scene.File {
	t.Helper()
	file, err := scene.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAFileDescribesItself(t *testing.T) {
	full, err := scene.LoadFS(os.DirFS("testdata"), "3D.json")
	bare, bareErr := scene.Parse("", []byte(`{"carom": 1, "dimensions": 3}`))
	if err := errors.Join(err, bareErr); err != nil {
		t.Fatal(err)
	}
	for want, f := range map[string]*scene.File{"Everything|Every key, and every type of shape.|3|50": full, "||3|60": bare} {
		if got := fmt.Sprintf("%s|%s|%d|%g", f.Title(), f.Description(), f.Dimensions(), f.Hertz()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAFileBuildsOnlyInItsOwnDimensions(t *testing.T) {
	_, err2D := mustLoad(t, "testdata/3D.json").Build2D(scene.Options{})
	_, err3D := mustLoad(t, "testdata/2D.json").Build3D(scene.Options{})
	const want = "testdata/3D.json: the scene is 3D, not 2D; testdata/2D.json: the scene is 2D, not 3D"
	if got := fmt.Sprintf("%v; %v", err2D, err3D); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAMissingFileIsErrNotExist(t *testing.T) {
	_, err := scene.Load("testdata/none.json")
	_, fsErr := scene.LoadFS(os.DirFS("testdata"), "none.json")
	if !errors.Is(err, fs.ErrNotExist) || !errors.Is(fsErr, fs.ErrNotExist) {
		t.Errorf("got %v and %v", err, fsErr)
	}
}

func TestMistakesInTheHeaderAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`{"dimensions": 3}`:                         `f:1:1: the key "carom" is missing`,
		`{"carom": 1, "bodies": []}`:                `f:1:1: the key "dimensions" is missing`,
		`{"carom": 1, "dimension": 3}`:              `f:1:14: unknown key "dimension"; did you mean "dimensions"?`,
		`{"novelty": 1, "carom": 99}`:               `f:1:25: carom: format version 99 is too new`,
		`{"carom": 1, "dimensions": 4}`:             `f:1:28: dimensions: must be a whole number from 2 to 3, got 4`,
		`{"carom": 1, "dimensions": 3, "hertz": 0}`: `f:1:40: hertz: must be from 1 to 100000, got 0`,
		`{"carom": 1, "dimensions": 3, "title": 0}`: `f:1:40: title: must be a string, got 0`,
	} {
		if _, err := scene.Parse("f", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func samples(t testing.TB) (texts [][]byte) {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.json")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, text)
	}
	return texts
}

var placedMessage = regexp.MustCompile(`^f:\d+:\d+: [^\n]+$`)

// refuseOrRun expects one placed message, or else a scene that gets through its first steps.
func refuseOrRun(t *testing.T, text []byte) {
	t.Helper()
	defer func() {
		if r := recover(); r != nil {
			t.Fatalf("panic: %v\n%s", r, text)
		}
	}()
	file, err := scene.Parse("f", text)
	if err != nil {
		if !placedMessage.MatchString(err.Error()) {
			t.Fatalf("the message is %q", err)
		}
		return
	}
	var s interface{ Step() }
	switch file.Dimensions() {
	case 2:
		s = build2D(t, file, 0)
	case 3:
		s = build3D(t, file, 0)
	}
	for range 5 {
		s.Step()
	}
}

func TestAnyValueInAnyPlaceIsRefusedOrRuns(t *testing.T) {
	literal := regexp.MustCompile(`-?\d[\d.]*|true|false|"[a-z]+"[,}\]]`)
	extremes := strings.Fields(`0 -1 5e-324 1e-300 1e-40 1e-9 1e9 -1e9 1e12 -1e12 1e30 1e308 true null "" "static" [] {}`)
	for _, text := range samples(t) {
		for _, at := range literal.FindAllIndex(text, -1) {
			if text[at[0]] == '"' {
				at[1]-- // keeps the punctuation that told it from a key
			}
			for _, extreme := range extremes {
				refuseOrRun(t, slices.Concat(text[:at[0]], []byte(extreme), text[at[1]:]))
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range samples(f) {
		f.Add(text)
		f.Add(text[:len(text)/2])
	}
	f.Fuzz(refuseOrRun)
}

func BenchmarkParse(b *testing.B) {
	for _, count := range []int{1_000, 10_000, 100_000} {
		text := []byte(`{"carom": 1, "dimensions": 3, "bodies": [`)
		for i := range count {
			text = fmt.Appendf(text, `{"name": "b%d", "position": [%[1]d, 0.5, 0], "shapes": [{"type": "box", "size": [1, 1, 1]}]},`, i)
		}
		text = append(text, "]}"...)
		b.Run(fmt.Sprint(count, " bodies"), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if _, err := scene.Parse("", text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
