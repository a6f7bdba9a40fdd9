package scene_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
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

		`{"carom": 1, "dimensions": 2, "bodies": [{"properties": {"a\n\u001b": []}}]}`: "f:1:71: bodies[0].properties.a\uFFFD\uFFFD: must be",
	} {
		if _, err := scene.Parse("f", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}
