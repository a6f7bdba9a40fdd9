package wire

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
)

var goodRequests = []string{
	`{"kind":"drawn","camera":{"focus":[1,2,3],"reach":5},"overlays":127}`,
	`{"kind":"hold","controls":{"primary":true,"stick":[-1,1],"tilt":[0.5,0]},"ray":{"from":[0,0,9],"to":[0,0,-9],"point":[0,0,0]}}`,
	`{"kind":"grab","value":3,"ray":{"from":[1e11,0,0]}}`,
	`{"kind":"set","label":"Größe","value":-1e308}`,
	`{"kind":"speed","value":0.25}`,
	`{"kind":"step"} `,
}

// badRequests gives what each one's error must mention.
var badRequests = map[string]string{
	``:                               "EOF",
	`[]`:                             "cannot unmarshal",
	`null`:                           "kind: unknown",
	`{"kind":"launch"}`:              `kind: unknown, got "launch"`,
	`{"kind":"step","colour":1}`:     `unknown field "colour"`,
	`{"kind":"step"}{"kind":"step"}`: "more after",
	`{"kind":"speed"}`:               "value: must be from",
	`{"kind":"speed","value":1e9}`:   "value: must be from",
	`{"kind":"set","value":1e999}`:   "cannot unmarshal number",
	`{"kind":"drawn","overlays":-1}`: "cannot unmarshal number",

	`{"kind":"click","ray":{"to":[0,-2e12,0]}}`:                  "ray.to: must be within",
	`{"kind":"hold","controls":{"tilt":[1.5,0]}}`:                "controls.tilt: must be within 1",
	`{"kind":"drawn","camera":{"reach":-1}}`:                     "camera.reach: must not be negative",
	`{"kind":"set","label":"` + strings.Repeat("x", 3000) + `"}`: "may have 2048 bytes",
}

func TestGoodRequestsAreRead(t *testing.T) {
	for _, text := range goodRequests {
		if r, err := Parse([]byte(text)); err != nil || !strings.Contains(text, `"`+string(r.Kind)+`"`) {
			t.Errorf("%s: got %+v and %v", text, r, err)
		}
	}
}

func TestBadRequestsAreRefusedWithTheirCause(t *testing.T) {
	for text, want := range badRequests {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range goodRequests {
		f.Add([]byte(text))
	}
	for text := range badRequests {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := Parse(data)
		if err != nil {
			return
		}
		var again Request
		if written, err := json.Marshal(r); err != nil || json.Unmarshal(written, &again) != nil || again != r {
			t.Errorf("accepted %+v, which does not survive being written: %v", r, err)
		}
	})
}

func TestAHeaderSurvivesNumbersThatAreNotFinite(t *testing.T) {
	if got, err := json.Marshal(Vec{math.NaN(), math.Inf(-1), 1.5}.Point()); string(got) != "[0,0,1.5]" {
		t.Errorf("got %s and %v", got, err)
	}
}
