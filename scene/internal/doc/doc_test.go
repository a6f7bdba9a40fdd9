package doc

import (
	"image/color"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

type ball struct {
	name   string
	radius float64
	angle  float64
	count  int
	solid  bool
	at     [2]float64
	color  color.NRGBA
}

// readBall reads {"balls": [{...}]}, and returns the last.
func readBall(text string) (b ball, err error) {
	d := Parse("f.json", []byte(text))
	root := d.Root().Object()
	for _, item := range root.Need("balls").Items() {
		o := item.Object()
		b = ball{
			name:   o.Get("name").Text(),
			radius: o.Need("radius").Number(),
			angle:  o.Get("angle").Angle(),
			count:  o.Get("count").Int(0, 9),
			solid:  o.Get("solid").Bool(),
			color:  o.Get("color").Color(),
		}
		o.Get("at").Fill(b.at[:], Value.Number)
		o.End()
	}
	root.End()
	return b, d.Err()
}

const sample = `{
  "balls": [
    {"name": "é球 // [", "radius": 0.5, "angle": "180deg", "count": 3, "solid": true, "at": [1, -2], "color": "#ffa500"}
  ]
}`

func utf16(order unicode.Endianness, mark unicode.BOMPolicy) string {
	text, _ := unicode.UTF16(order, mark).NewEncoder().String(sample)
	return text
}

func TestOrdinarySpellingsReadAlike(t *testing.T) {
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }
	want := ball{"é球 // [", 0.5, math.Pi, 3, true, [2]float64{1, -2}, color.NRGBA{255, 165, 0, 255}}
	for form, text := range map[string]string{
		"plain":           sample,
		"byte order mark": "\uFEFF" + sample,
		"UTF-16LE":        utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":        utf16(unicode.BigEndian, unicode.UseBOM),
		"CRLF":            with("\n", "\r\n"),
		"CR":              "// note\r" + with("\n", "\r"),
		"comments":        "// \"[\n" + with(`"radius"`, `/* " */ "radius"`) + " // no line end",
		"trailing commas": with("-2]", "-2,]", `"}`, `",},`),
		"letter case":     with("radius", "RADIUS", "deg", " Deg", "ffa", "FFA"),
		"quotes":          with("0.5", `" +.5 "`, "3,", `"3",`, "true", `"True"`),
		"exponents":       with("0.5", "5E-1", "3,", "3.0,"),
		"escapes":         with("é", `\u00e9`, "radius", `r\u0061dius`),
		"radians":         with(`"180deg"`, "3.141592653589793"),
		"degree sign":     with("deg", "°"),
		"colour name":     with("#ffa500", "Orange"),
	} {
		if got, err := readBall(text); err != nil || got != want {
			t.Errorf("%s: got %v, %v; want %v", form, got, err, want)
		}
	}
}

func TestNullIsAnAbsentKey(t *testing.T) {
	if got, err := readBall(`{"balls": [{"radius": 1, "name": null, "at": null}]}`); err != nil || got != (ball{radius: 1}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestShortColoursAndAlpha(t *testing.T) {
	for text, want := range map[string]color.NRGBA{
		"#f80": {255, 136, 0, 255}, "#f808": {255, 136, 0, 136}, "#01020304": {1, 2, 3, 4},
	} {
		if got := Parse("", []byte(`"`+text+`"`)).Root().Color(); got != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestAMistakeIsPlacedAndNamed(t *testing.T) {
	one := func(keys string) string { return "{\"balls\": [{\"radius\": 1},\r\n{" + keys + "}]}" }
	for text, want := range map[string]string{
		" \n":                               `1:1: the file is empty`,
		"{\"balls\": [\n  {":                `2:4: the file ends too soon`,
		"[]":                                `1:1: must be an object, got a list of 0`,
		"{}":                                `1:1: the key "balls" is missing`,
		"{} {}":                             `1:4: invalid character '{' after top-level value`,
		`{"balls": {}}`:                     `1:11: balls: must be a list, got an object`,
		`{"balls": [null]}`:                 `1:12: balls[0]: must be an object, got null`,
		one(`"name": "é球" "radius": 1`):     `2:15: invalid character '"' after object value`,
		one(`"name": "é球", "radius": true`): `2:26: balls[1].radius: must be a finite number, got true`,
		one("\"name\": \"\xe9\""):           `2:11: this is not text in a known encoding`,
		one(`"name": "a\q"`):                `2:10: this string is left open`,
		one(`/*,]*/ "at": [1,], "a": tru`):  `2:26: tru is not a number`,
		one(`"at": [,]`):                    `2:9: invalid character ','`,
		one(`“radius”: 1`):                  `2:2: invalid character '“'`,
		one(`radius: 1`):                    `2:2: radius is not a number, true, false or a string in double quotes`,
		one(`"radius": 1e999`):              `2:12: balls[1].radius: must be a finite number, got 1e999`,
		one(`"radius": "nan"`):              `2:12: balls[1].radius: must be a finite number, got "nan"`,
		one(`"radius": "1,5"`):              `2:12: balls[1].radius: must be a finite number, got "1,5"`,
		one(`"radius": "1_0"`):              `2:12: balls[1].radius: must be a finite number, got "1_0"`,
		one(`"radius": 1, "Radius": 1`):     `2:15: balls[1]: the key "radius" is given twice`,
		one(`"size": 1`):                    `2:1: balls[1]: the key "radius" is missing`,
		one(`"size": 1, "raduis": 1`):       `2:13: balls[1]: unknown key "raduis"; did you mean "radius"?`,
		one(`"radius": 1, "colour": "red"`): `2:15: balls[1]: unknown key "colour"; did you mean "color"?`,
		one(`"radius": 1, "\u001b": 1`):     `2:15: balls[1]: unknown key "\x1b"; the choices are name, radius,`,
		one(`"count": 1.5`):                 `2:11: balls[1].count: must be a whole number from 0 to 9, got 1.5`,
		one(`"count": 1e30`):                `2:11: balls[1].count: must be a whole number from 0 to 9, got 1e30`,
		one(`"angle": "1 turn"`):            `2:11: balls[1].angle: must be an angle`,
		one(`"solid": 1`):                   `2:11: balls[1].solid: must be true or false, got 1`,
		one(`"color": "#12345"`):            `2:11: balls[1].color: must be a colour`,
		one(`"at": [1, 2, 3]`):              `2:8: balls[1].at: must be a list of 2 numbers, got a list of 3`,
		one(`"at": [1, null]`):              `2:12: balls[1].at[1]: must be a finite number, got null`,
	} {
		if _, err := readBall(text); err == nil || !strings.HasPrefix(err.Error(), "f.json:"+want) {
			t.Errorf("%q:\n got %v\nwant f.json:%s", text, err, want)
		}
	}
}

func TestAFilePastALimitIsRefused(t *testing.T) {
	for want, text := range map[string]string{
		"larger than the limit of 64 MiB": strings.Repeat(" ", MaxBytes+1),
		"deeper than the limit of 32":     strings.Repeat("[", MaxDepth+1),
		"the limit of 4000000 values":     "[" + strings.Repeat(",", MaxValues),
	} {
		if err := Parse("", []byte(text)).Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBracketsInStringsAndCommentsDoNotNest(t *testing.T) {
	open := strings.Repeat("[", MaxDepth)
	text := open + `"\"[" /*/[*/ //[` + "\n" + strings.Repeat("]", MaxDepth)
	if err := Parse("", []byte(text)).Err(); err != nil {
		t.Error(err)
	}
}

func TestAMessageStaysShort(t *testing.T) {
	long := strings.Repeat("x", 10000)
	for _, text := range []string{long, `{"balls": "` + long + `"}`, `{"balls": [], "` + long + `": 1}`} {
		if _, err := readBall(text); err == nil || len(err.Error()) > 200 {
			t.Errorf("got %.300v", err)
		}
	}
}

func TestUTF16WithoutAMarkIsToldHowToSave(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		if _, err := readBall(utf16(order, unicode.IgnoreBOM)); err == nil || !strings.Contains(err.Error(), "save the file as UTF-8, or as UTF-16 with a byte order mark") {
			t.Errorf("got %v", err)
		}
	}
}
