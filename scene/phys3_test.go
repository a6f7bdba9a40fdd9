//carom:derive

package scene_test

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/scene"
)

func build3D(t *testing.T, file *scene.File, workers int) *scene.Scene3D {
	t.Helper()
	built, err := file.Build3D(scene.Options{Workers: workers})
	if err != nil {
		t.Fatal(err)
	}
	return built
}

func names3D(s *scene.Scene3D) (names []string) {
	for name := range s.NamedBodies() {
		names = append(names, name)
	}
	return names
}

func TestBodiesAreFoundByNameAndKeepTheirColours3D(t *testing.T) {
	s := build3D(t, mustLoad(t, "testdata/3D.json"), 0)
	ball, found := s.Body("ball")
	if !found || ball.Position().Y != 40 || s.BodyName(ball) != "ball" {
		t.Fatalf("the ball is %v, %v", ball, found)
	}
	if _, found := s.Body("Ball"); found {
		t.Error("a name matched in another letter case")
	}
	var colors []color.NRGBA
	for body := range s.World().Bodies() {
		for shape := range body.Shapes() {
			if c, given := s.Color(shape); given {
				colors = append(colors, c)
			}
		}
	}
	if !slices.Equal(colors, []color.NRGBA{{R: 255, G: 128, A: 255}}) {
		t.Errorf("the colours are %v", colors)
	}
}

func TestAnActionRunsJustBeforeTheStepAfterItsOwn3D(t *testing.T) {
	s := build3D(t, mustLoad(t, "testdata/3D.json"), 0)
	for range 3 {
		s.Step()
	}
	ball, _ := s.Body("ball")
	if got, want := ball.Velocity().Y, -(10+10+20)/50.0; math.Abs(got-want) > 1e-5 {
		t.Errorf("the ball falls at %v, want %v", got, want)
	}
	if got := names3D(s); !slices.Equal(got, []string{"ground", "ball", "lift", "rock"}) {
		t.Errorf("after 3 steps there are %v", got)
	}
	s.Step()
	if got := names3D(s); !slices.Equal(got, []string{"ground", "ball", "rock"}) {
		t.Errorf("after 4 steps there are %v", got)
	}
}

func TestEveryBuildOfAFileRunsAlike3D(t *testing.T) {
	file := mustLoad(t, "testdata/3D.json")
	var hashes [2]uint64
	for i := range hashes {
		s := build3D(t, file, 1+i)
		for range 30 {
			s.Step()
		}
		hashes[i] = s.World().Hash()
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the hashes are %x", hashes)
	}
}

func TestAStepOfASceneAllocatesNothing3D(t *testing.T) {
	s := build3D(t, mustLoad(t, "testdata/3D.json"), 0)
	for range 500 {
		s.Step()
	}
	if got := testing.AllocsPerRun(20, s.Step); got != 0 {
		t.Errorf("%v allocations a step", got)
	}
}

func TestBadOptionsAreAnError3D(t *testing.T) {
	if _, err := mustLoad(t, "testdata/3D.json").Build3D(scene.Options{Workers: -1}); err == nil {
		t.Error("-1 workers were accepted")
	}
}
