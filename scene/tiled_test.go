package scene_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/scene"
)

// loadMap reads a map with tiles of 16 px and this content, beside the sample tileset.
func loadMap(t *testing.T, content string) (*scene.File, error) {
	files := neighbours(t)
	files["m"] = &fstest.MapFile{Data: []byte(`<map tilewidth="16" tileheight="16">` + content + `</map>`)}
	return scene.LoadFS(files, "m")
}

func buildMap(t *testing.T, content string) *scene.Scene2D {
	t.Helper()
	file, err := loadMap(t, content)
	if err != nil {
		t.Fatal(err)
	}
	return build2D(t, file, 0)
}

const (
	sampleTiles = `<tileset firstgid="1" source="tiles.tsx"/>`
	plainTiles  = `<tileset firstgid="1" tilewidth="16" tileheight="16"/>`
)

// row returns a layer of one row.
func row(tiles, properties string) string {
	return fmt.Sprintf(`<layer name="l" width="%d" height="1">%s<data encoding="csv">%s</data></layer>`, 1+strings.Count(tiles, ","), properties, tiles)
}

func property(name, value string) string {
	return `<properties><property name="` + name + `" value="` + value + `"/></properties>`
}

func objects(content string) string { return "<objectgroup>" + content + "</objectgroup>" }

// expectPicture probes the middles of squares of some pixels, from the map's top left. Spaces part the rows.
func expectPicture(t *testing.T, what string, s *scene.Scene2D, pixels float64, want string) {
	t.Helper()
	rows := strings.Fields(want)
	for y, row := range rows {
		got := bytes.Repeat([]byte("."), len(row))
		for x := range got {
			at := geom2.V(float64(x)+0.5, -float64(y)-0.51).Scale(pixels / 16)
			if len(s.World().OverlapPoint(at, phys2.QueryFilter{}, nil)) > 0 {
				got[x] = '#'
			}
		}
		rows[y] = string(got)
	}
	if got := strings.Join(rows, " "); got != want {
		t.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}

func TestBothFormatsOfAMapGiveOneScene(t *testing.T) {
	fromXML, _ := build2D(t, mustLoad(t, "testdata/tiled/map.tmx"), 0).Marshal()
	fromJSON, _ := build2D(t, mustLoad(t, "testdata/tiled/map.tmj"), 0).Marshal()
	if !bytes.Equal(fromXML, fromJSON) || !bytes.Contains(fromXML, []byte("ground")) {
		t.Errorf("TMX gives %s\nJSON gives %s", fromXML, fromJSON)
	}
}

func TestFullTilesBecomeAGridForEachMaterial(t *testing.T) {
	s := build2D(t, mustLoad(t, "testdata/tiled/map.tmx"), 0)
	ground, _ := s.Body("ground")
	var got []string
	for shape := range ground.Shapes() {
		if grid, is := shape.Geometry().(*geom2.Grid); is {
			got = append(got, fmt.Sprint(grid.Len(), grid.HasCell(geom2.Cell{X: 4, Y: -4}), shape.Def().Friction.Or(0.6)))
		} else {
			got = append(got, fmt.Sprintf("%T", shape.Geometry()))
		}
	}
	if want := []string{"4 false 0.6", "2 true 0", "geom2.Box", "*geom2.Polygon"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	isle, _ := s.Body("isle") // a chunk before the origin, in a hidden layer, with its own offset and its group's
	if got := slices.Collect(isle.Shapes())[0].Bounds(); got.Center().Dist(geom2.V(9, 1.5)) > 1e-3 {
		t.Errorf("the isle is at %v", got)
	}
}

func TestObjectsBecomeBodiesWithTheirProperties(t *testing.T) {
	s := build2D(t, mustLoad(t, "testdata/tiled/map.tmx"), 0)
	var got []string
	for name, b := range s.NamedBodies() {
		class, _ := s.Property(b, "class")
		got = append(got, fmt.Sprintf("%s %v %.3g %v %d %s", name, b.Type(), b.Position(), b.Mass(), b.Tag(), class))
	}
	if want := []string{
		"ground static {0 0} 0 0 ", "isle static {10 1} 0 0 ", "crate dynamic {1.5 -2.5} 5 1 box", "crate#2 dynamic {2.25 -2.75} 1 2 box",
		"exit static {5.18 -1.68} 0 4 door", "mark static {0.5 -0.5} 0 5 ", "hero kinematic {0.25 -3} 0 3 ",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	exit, _ := s.Body("exit")
	shape := slices.Collect(exit.Shapes())[0]
	level, _ := s.Property(exit, "to.level")
	if c, _ := s.Color(shape); c != (color.NRGBA{R: 255, A: 128}) || level != "2" || !shape.Def().Sensor || shape.Geometry() != (geom2.Circle{Radius: 0.5}) {
		t.Errorf("the exit is a %v of %v to level %q", shape.Geometry(), c, level)
	}
	if hero, _ := s.Character("hero"); hero.Def().Height != 1.5 || hero.Def().Radius != 0.25 || s.World().Gravity().Y != -20 {
		t.Errorf("the hero is %+v", hero.Def())
	}
}

func TestFlipsTurnATilesShapes(t *testing.T) {
	const x, y, diagonal, hexagonal = 1 << 31, 1 << 30, 1 << 29, 1 << 28
	for flips, want := range map[uint32]string{
		0: "##.. .... .... ....", hexagonal: "##.. .... .... ....", x: "..## .... .... ....", y: ".... .... .... ##..", x | y: ".... .... .... ..##",
		diagonal: "#... #... .... ....", diagonal | x: "...# ...# .... ....", diagonal | y: ".... .... #... #...", diagonal | x | y: ".... .... ...# ...#",
	} {
		expectPicture(t, fmt.Sprintf("layer %x", flips), buildMap(t, sampleTiles+row(fmt.Sprint(flips|2), "")), 4, want)
		expectPicture(t, fmt.Sprintf("object %x", flips), buildMap(t, sampleTiles+objects(fmt.Sprintf(`<object gid="%d" y="32" width="32" height="32"/>`, flips|2))), 8, want)
	}
}

func packed(compression string, tiles any) string {
	var out bytes.Buffer
	text := base64.NewEncoder(base64.StdEncoding, &out)
	zstandard, _ := zstd.NewWriter(text, zstd.WithEncoderConcurrency(1))
	w := map[string]io.WriteCloser{"": text, "zstd": zstandard, "zlib": zlib.NewWriter(text), "gzip": gzip.NewWriter(text)}[compression]
	_ = binary.Write(w, binary.LittleEndian, tiles) // a buffer does not fail
	w.Close()
	text.Close()
	return `<data encoding="base64" compression="` + compression + "\">\n  " + out.String() + "\n</data>"
}

func TestEveryEncodingGivesTheSameTiles(t *testing.T) {
	tiles := []uint32{1, 0, 0, 0, 1 | 1<<31, 1}
	for _, data := range []string{
		packed("", tiles), packed("zlib", tiles), packed("gzip", tiles), packed("zstd", tiles), "<data encoding=\"csv\">1,0,0,\r\n0,2147483649,1\r\n</data>",
		`<data encoding="csv">1.0, 0.0, 0, 0, 1, 1</data>`,
		`<data><tile gid="1"/><tile/><tile/><tile gid="0"/><tile gid="1"/><tile gid="1"/></data>`,
		`<data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="1" y="0" width="2" height="2">0,0,1,1</chunk></data>`,
	} {
		expectPicture(t, data, buildMap(t, plainTiles+`<layer width="3" height="2">`+data+`</layer>`), 16, "#.. .##")
	}
}

func TestWhatIsSolid(t *testing.T) {
	yes, no := property("solid", "true"), property("collides", "false")
	tileWith := func(shapes string) string {
		return `<tileset firstgid="1"><tile id="0">` + objects(shapes) + `</tile></tileset>`
	}
	parallax := func(factor, tiles string) string {
		return strings.Replace(row(tiles, ""), "name=", `parallaxx="`+factor+`" name=`, 1)
	}
	for _, c := range []struct{ what, content, want string }{
		{"all, if nothing is said", plainTiles + row("1,5", ""), "##"},
		{"only tiles with shapes, if any has", sampleTiles + row("1,5", ""), "#."},
		{"all of a solid layer", sampleTiles + row("1,5", yes), "##"},
		{"no other layer, then", plainTiles + row("1,0", yes) + row("0,1", ""), "#."},
		{"nothing of a layer that is not", sampleTiles + "<group>" + no + row("1,3", "") + "</group>", ".."},
		{"nor its objects, unless they say so", sampleTiles + objects(no+`<object gid="3" y="16"/><object x="16" width="16" height="16">`+yes+`</object>`), ".#"},
		{"a tile object with a bodyType", sampleTiles + objects(`<object gid="5" y="16"/><object gid="5" x="16" y="16">`+property("bodyType", "static")+`</object>`), ".#"},
		{"a switch may be a number", plainTiles + row("1,0", property("solid", "1")) + row("0,1", property("solid", "0")), "#."},
		{"no collision shape that says it is not", tileWith(`<object width="16" height="16">`+no+`</object><object x="16" width="16" height="16"/>`) + row("1,0", ""), ".#"},
		{"nor its tile, if it has no other", tileWith(`<object width="16" height="16">`+no+`</object>`) + row("1,0", yes) + objects(`<object gid="1" x="16" y="16"/>`), ".."},
		{"a layer whose parallax its group cancels", plainTiles + `<group parallaxx="0.333333">` + parallax("3", "1,0") + parallax("3.001", "0,1") + `</group>`, "#."},
		{"tiles of the second tileset", plainTiles + `<tileset firstgid="9" source="tiles.tsj"/>` + row("1,9", ""), ".#"},
	} {
		expectPicture(t, c.what, buildMap(t, c.content), 16, c.want)
	}
}

func TestTilesAreSolidWhereTiledDrawsThem(t *testing.T) {
	const second = `<layer width="1" height="2"><data encoding="csv">0,1</data></layer>`
	for _, c := range []struct{ attributes, children, content, want string }{
		{`tilewidth="24" tileheight="24"`, "", second, ".... ###. ###. ###."},
		{`tilewidth="64" tileheight="64" tilerendersize="grid"`, "", second, ".... .... ##.. ##.."},
		{`tilewidth="64" tileheight="32" tilerendersize="grid" fillmode="preserve-aspect-fit"`, "", objects(`<object gid="1" y="32" width="32" height="32"/>`), ".... #### #### ...."},
		{"", `<tileoffset x="8" y="-16"/>`, second, ".##. .##. .... ...."},
		{"", `<tile id="0"><image width="8" height="32"/></tile>`, second, "#... #... #... #..."},
		{`objectalignment="center"`, "", objects(`<object gid="1" x="16" y="16"/>`), ".... .##. .##. ...."},
		{"", `<tile id="0"><objectgroup><object x="2" y="-2" width="48" height="6" rotation="45"/></objectgroup></tile>`, objects(`<object gid="1" y="16"/>`), "#... .#.. ..#. ...#"},
		{"", "", objects(`<object gid="1" x="8" y="8" width="16" height="8" rotation="90"/>`), ".... .#.. .#.. ...."},
	} {
		set := `<tileset firstgid="1" ` + c.attributes + `>` + c.children + `</tileset>`
		expectPicture(t, set+c.content, buildMap(t, set+c.content), 8, c.want)
	}
}

func TestEveryKindOfObjectHasItsForm(t *testing.T) {
	for object, want := range map[string]string{
		`x="8" width="16" height="8">`:                            ".##. .... .... ....",
		`x="16" width="24" height="8" rotation="90">`:             ".#.. .#.. .#.. ....",
		`width="32" height="32"><ellipse/>`:                       ".##. #### #### .##.",
		`width="96" height="32"><ellipse/>`:                       "..########.. ############ ############ ..########..",
		`width="64" height="32"><capsule/>`:                       ".######. ######## ######## .######.",
		`x="8"><polygon points="0,0 8,0 8,16 24,16 24,24 0,24"/>`: ".#.. .#.. .### ....",
	} {
		expectPicture(t, object, buildMap(t, objects("<object "+object+"</object>")), 8, want)
	}
	for _, kind := range []string{"static", "dynamic"} {
		s := buildMap(t, property("pixelsPerMeter", "8")+objects(`<object y="8">`+property("bodyType", kind)+`<polyline points="0,0 16,16 32,0"/></object>`))
		if hit, _ := s.World().CastRay(geom2.V(3, 0), geom2.V(3, -9), phys2.QueryFilter{}); math.Abs(hit.Point.Y+2) > 1e-6 {
			t.Errorf("a %s line is met at %v", kind, hit.Point)
		}
	}
}

func TestABoxSlidesOverTilesAndLayersWithoutCatching(t *testing.T) {
	s := buildMap(t, sampleTiles+row("1,1,3,3,0,0,1,3,1,1", "")+row("0,0,0,0,1,1", ""))
	box := s.World().AddBody(phys2.BodyDef{Position: geom2.V(0.5, 0.25), Velocity: geom2.V(8, 0)})
	box.AddShape(geom2.Box{Size: geom2.V(0.5, 0.5)}, phys2.ShapeDef{Friction: phys2.Some(0)})
	for range 60 {
		s.Step()
		if box.Velocity().Dist(geom2.V(8, 0)) > 0.05 {
			t.Fatalf("at %v it moves at %v", box.Position(), box.Velocity())
		}
	}
}

func TestWhatCannotBeImportedIsNamed(t *testing.T) {
	file, err := loadMap(t, plainTiles+property("", "1")+`<imagelayer name="sky"/><hologram/><layer name="far" parallaxx="0.5"/>`+objects(
		`<object id="7"><text>Hi</text></object><object id="8" name="bow"><polygon points="0,0 9,9 9,0 0,9"/></object>`))
	if err != nil {
		t.Fatal(err)
	}
	if !slices.EqualFunc(file.Warnings(), []string{
		"property: one without a name", `imagelayer "sky": an image is left out`, "hologram: this kind of layer is unknown", `layer "far": a layer with parallax is left out`,
		"object 7: its text is left out", `object 8 "bow": the polygon is imported as a hollow line`,
	}, strings.Contains) {
		t.Errorf("got %q", file.Warnings())
	}
}

func TestMistakesInAMapAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		row("1", ""):                  `m:1:37: layer "l": no tileset has the tile 1`,
		plainTiles + row("1,x", ""):   `"x" is not the number of a tile`,
		`<layer>`:                     "this is not well-formed XML: element <layer> closed by </map>",
		objects(`<object x="1,5"/>`):  `object: x: must be a number`,
		strings.Repeat("<group>", 40): "nest deeper than the limit of 32",

		`<tileset firstgid="1" source="gone.tsx"/>`:                                       `tileset: "gone.tsx": file does not exist`,
		`<tileset firstgid="1" source="crate.tx"/>`:                                       `crate.tx:2:1: template: this is not a Tiled tileset`,
		`<tileset firstgid="1" source="../tiles.tsx"/>`:                                   "is outside the file system",
		objects(`<object template="/crate.tx"/>`):                                         "is outside the file system",
		`<layer width="2" height="2"><data>0</data></layer>`:                              "it has only 1 of its 2 by 2 tiles",
		`<layer width="1" height="1">` + packed("zlib", make([]byte, 1<<20)) + `</layer>`: "it has more than its 1 by 1 tiles",
		`<layer width="1" height="1"><data encoding="base64" compression="lz4"/></layer>`: `the compression is "lz4"`,
		`<layer width="1" height="1">` + packed("zstd", make([]byte, 1<<20)) + `</layer>`: "it has more than its 1 by 1 tiles",
		`<layer width="100000" height="100000"><data/></layer>`:                           "more than the limit of 33554432 tiles",
		`<tileset firstgid="1" tilewidth="160000" tileheight="160000"/>` + row("1", ""):   "more than the limit of 4000000 solid cells",

		objects(property("note", strings.Repeat("x", 1<<20)) + strings.Repeat("<object/>", 1000)): "larger than the limit of 64 MiB",
	} {
		if _, err := loadMap(t, content); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.200s\n got %v\nwant %s", content, err, want)
		}
	}
	for text, want := range map[string]string{
		`{"tilewidth": 8, "tileheight": 8, "orientation": "isometric"}`: `only orthogonal maps can be imported, and this one is "isometric"`,
		`{"tilewidth": 8, "type": "tileset"}`:                           "tileset: this is not a Tiled map",
		`<map tilewidth="8" tileheight="8">` + sampleTiles + `</map>`:   "a map that is given as bytes cannot name a file",
	} {
		if _, err := scene.Parse("m", []byte(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestAMapSetsTheLimitOnSubsteps(t *testing.T) {
	if got := buildMap(t, property("substepLimit", "64")).World().Def().SubstepLimit; got != 64 {
		t.Errorf("the limit is %d, want 64", got)
	}
}
