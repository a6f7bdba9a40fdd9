package scene_test

import (
	"encoding/json"
	"flag"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/carom-physics/carom/scene"
)

var (
	update     = flag.Bool("update", false, "write testdata/written again")
	exhaustive = flag.Bool("exhaustive", false, "try every extreme value in every place")
)

var number = regexp.MustCompile(`-?\d[\d.]*(e[-+]?\d+)?`)

// expectAlike compares texts line by line, and their numbers to the precision of a float32.
func expectAlike(t *testing.T, got, want string) {
	t.Helper()
	near := func(a, b string) bool {
		x, _ := strconv.ParseFloat(a, 64)
		y, _ := strconv.ParseFloat(b, 64)
		if len(a) > 16 && !strings.Contains(a, ".") { // a tag
			return a == b
		}
		return math.Abs(x-y) <= 1e-6*max(1, math.Abs(y))
	}
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	if len(gotLines) != len(wantLines) {
		t.Fatalf("\n got %s\nwant %s", got, want)
	}
	for i, a := range gotLines {
		b := wantLines[i]
		if number.ReplaceAllString(a, "") != number.ReplaceAllString(b, "") || !slices.EqualFunc(number.FindAllString(a, -1), number.FindAllString(b, -1), near) {
			t.Errorf("\n got %s\nwant %s", a, b)
		}
	}
}

// schemaKeys returns the keys of a kind of object, of whatever type.
func schemaKeys(t *testing.T, kind string) (keys []string) {
	t.Helper()
	var schema struct {
		Definitions map[string]struct{ Properties map[string]any }
	}
	if err := json.Unmarshal([]byte(scene.Schema()), &schema); err != nil {
		t.Fatal(err)
	}
	for name, definition := range schema.Definitions {
		if strings.HasPrefix(name+".", kind+".") {
			keys = slices.AppendSeq(keys, maps.Keys(definition.Properties))
		}
	}
	return keys
}
