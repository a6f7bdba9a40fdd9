package scene_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/scene"
	"github.com/carom-physics/carom/scene/internal/custom"
)

func parseMap(t *testing.T, text string) *scene.File {
	t.Helper()
	file, err := scene.Parse("m", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAGamesOwnPropertyNeverRefusesAMap(t *testing.T) {
	names := slices.Concat(custom.SceneKeys, custom.BodyKeys, custom.CharacterKeys, custom.ShapeKeys, strings.Fields("bodyType solid collides pixelsPerMeter shape"))
	for _, name := range names {
		for _, value := range []string{"Player", "-1", "0", "120", "1e300", "1, 2", "true", "dynamic", ","} {
			p := property(name, value)
			hero := strings.Replace(p, "<properties>", `<properties><property name="bodyType" value="character"/>`, 1)
			file, err := loadMap(t, p+`<tileset firstgid="1"><tile id="0">`+p+`</tile></tileset>`+row("1", p)+
				objects(`<object name="a" width="16" height="16">`+p+`</object><object width="8" height="16">`+hero+`</object>`))
			if err != nil {
				t.Errorf("%s=%s: %v", name, value, err)
				continue
			}
			s := build2D(t, file, 0)
			a, _ := s.Body("a")
			if got, _ := s.Property(a, name); got != value {
				t.Errorf("%s=%s is kept as %q", name, value, got)
			}
		}
	}
}

func TestAPropertyThatDoesNotFitWarnsOnceAndTheOthersStillCount(t *testing.T) {
	file, err := loadMap(t, objects(`<properties><property name="tag" value="Player"/><property name="friction" value="0.25"/>
<property name="group" value="enemies"/><property name="sensor" type="int" value="1"/><property name="bodyType" value="dinamic"/></properties>`+
		`<object id="7" name="a" width="16" height="16"/><object id="8" width="16" height="16"/>`))
	if err != nil {
		t.Fatal(err)
	}
	if !slices.EqualFunc(file.Warnings(), []string{
		`property "bodyType": is kept only as text: unknown body type "dinamic"; did you mean "dynamic"?`,
		`m:1:62: property "tag": is kept only as text: must be a whole number`, `m:2:1: property "group": is kept only as text`,
	}, strings.Contains) {
		t.Errorf("got %q", file.Warnings())
	}
	a, _ := build2D(t, file, 0).Body("a")
	if def := slices.Collect(a.Shapes())[0].Def(); a.Tag() != 7 || def.Friction.Or(0) != 0.25 || !def.Sensor {
		t.Errorf("the tag is %d, and the shape %+v", a.Tag(), def)
	}
}

func TestTheJSONOfTiled11ReadsAsTodays(t *testing.T) {
	file := parseMap(t, `{"tiledversion": "1.1.6", "tilewidth": 16, "tileheight": 16, "properties": {"gravity": "0, -3"}, "propertytypes": {"gravity": "string"},
		"tilesets": [{"firstgid": 1, "tileproperties": {"0": {"collides": true}, "2": {"color": "#80ff0000"}}, "tilepropertytypes": {"2": {"color": "color"}},
			"tiles": {"2": {"type": "ledge", "objectgroup": {"objects": [{"width": 16, "height": 16, "properties": {}}]}}}}],
		"layers": [{"name": "l", "width": 3, "height": 1, "data": [1, 2, 3]},
			{"type": "objectgroup", "objects": [{"name": "a", "properties": {"Hp": 3, "tag": 9}}]}]}`)
	s := build2D(t, file, 0)
	expectPicture(t, "tiles", s, 16, "#.#")
	a, _ := s.Body("a")
	hp, _ := s.Property(a, "Hp")
	class, _ := file.TileProperty("l", geom2.V(2.5, -0.5), "class")
	color, _ := file.TileProperty("l", geom2.V(2.5, -0.5), "color")
	if got := fmt.Sprintln(s.World().Gravity(), hp, a.Tag(), class, color); got != "{0 -3} 3 9 ledge #ff000080\n" {
		t.Errorf("got %s", got)
	}
}

func TestWholeNumbersMayBeWrittenAsFloats(t *testing.T) {
	s := build2D(t, parseMap(t, `{"tilewidth": 16.0, "tileheight": 16.0, "infinite": 1.0, "tilesets": [{"firstgid": 1.0}], "layers": [
		{"chunks": [{"x": 0.0, "y": 0.0, "width": 2.0, "height": 1.0, "data": [0.00, 2.147483649e9]}]},
		{"type": "objectgroup", "objects": [{"id": 7.0, "name": "door"}]}]}`), 0)
	expectPicture(t, "tiles", s, 16, ".#")
	if door, _ := s.Body("door"); door.Tag() != 7 {
		t.Errorf("the tag is %d", door.Tag())
	}
}

func TestAMapsPropertiesCanBeReadAndWritten(t *testing.T) {
	file := parseMap(t, `<map class="cave" tilewidth="8" tileheight="8">`+property("music", "drip.ogg")+`</map>`)
	text, _ := build2D(t, file, 0).Marshal()
	for _, file := range []*scene.File{file, parseMap(t, string(text))} {
		music, _ := file.Property("music")
		class, _ := file.Property("class")
		if _, has := file.Property("other"); has || music != "drip.ogg" || class != "cave" {
			t.Errorf("got %q and %q", music, class)
		}
	}
}

func TestTheTileAtAPointGivesItsProperties(t *testing.T) {
	file, err := loadMap(t, `<tileset firstgid="1"><tile id="0" type="spikes"/><tile id="2" class="ladder"/></tileset>`+row("2147483649,2,3,0", "")+row("3", "")+
		`<layer name="back" offsetx="16">`+property("solid", "false")+`<data encoding="csv"><chunk x="-2" y="-2" width="2" height="2">0,0,0,3</chunk></data></layer>`)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		layer string
		x, y  float64
		want  string
	}{
		{"l", 0.1, -0.9, "spikes"}, {"l", 1.5, -0.5, ""}, {"l", 2.5, -0.5, "ladder"}, {"l", 3.5, -0.5, ""}, {"l", 0.5, 0.5, ""}, {"l", math.NaN(), 0, ""},
		{"l#2", 0.5, -0.5, "ladder"}, {"back", 0.5, 0.5, "ladder"}, {"back", 2.5, 1.5, ""}, {"none", 0.5, -0.5, ""},
	} {
		if got, has := file.TileProperty(c.layer, geom2.V(c.x, c.y), "class"); got != c.want || has != (got != "") {
			t.Errorf("%v: got %q, %v", c, got, has)
		}
	}
}

func TestXMLIsReadInTheCharsetThatItDeclares(t *testing.T) {
	inMap := func(charset, title string) string {
		return `<?xml version="1.0" encoding="` + charset + `"?><map tilewidth="8" tileheight="8">` + property("title", title) + `</map>`
	}
	latin, _ := charmap.ISO8859_1.NewEncoder().String(inMap("ISO-8859-1", "Château"))
	sjis, _ := japanese.ShiftJIS.NewEncoder().String(inMap("Shift_JIS", "城"))
	for text, want := range map[string]string{
		latin: "Château", sjis: "城", utf16Of(inMap("UTF-16", "城")): "城", inMap("utf-16", "城"): "城", "\uFEFF" + inMap("ISO-8859-1", "城"): "城",
	} {
		if got := parseMap(t, text).Title(); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
	if _, err := scene.Parse("m", []byte(inMap("runes", ""))); !strings.Contains(fmt.Sprint(err), `the encoding "runes" is unknown`) {
		t.Errorf("got %v", err)
	}
}
