package scene_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene"
)

// Every form of file below holds the same square, in the same two triangles.
var squareCorners = []geom3.Vec{{}, {X: 1.5}, {X: 1.5, Z: -2}, {}, {X: 1.5, Z: -2}, {Z: -2}}

const (
	squareVertices = "v 0 0 0\nv 1.5 0 0\nv 1.5 0 -2\nv 0 0 -2\n"
	squareOBJ      = squareVertices + "f 1 2 3\nf 1 3 4\n"
	tetrahedronOBJ = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
)

func textSTL(corners []geom3.Vec) string {
	text := "solid square\n"
	for triangle := range slices.Chunk(corners, 3) {
		text += "  facet normal 0 0 0\n    outer loop\n"
		for _, v := range triangle {
			text += fmt.Sprintf("      vertex %e %e %e\n", v.X, v.Y, v.Z)
		}
		text += "    endloop\n  endfacet\n"
	}
	return text + "endsolid square\n"
}

func binarySTL(header string, corners []geom3.Vec) string {
	data := binary.LittleEndian.AppendUint32(fmt.Appendf(nil, "%-80s", header), uint32(len(corners)/3))
	for triangle := range slices.Chunk(corners, 3) {
		for _, v := range append([]geom3.Vec{{Y: math.NaN()}}, triangle...) { // the normal is not read
			for _, x := range []float64{v.X, v.Y, v.Z} {
				data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(x)))
			}
		}
		data = append(data, 0, 0)
	}
	return string(data)
}

func utf16Of(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

var squareFiles = map[string]string{
	"triangles.obj":        squareOBJ,
	"quad.obj":             squareVertices + "f 1 2 3 4",
	"negative.obj":         squareVertices + "f -4 -3 -2 -1\nv 9 9 9\n",
	"texture.obj":          squareVertices + "vt 0 0\nf 1/1 2/1 3/1 4/1\n",
	"normals.obj":          squareVertices + "vn 0 1 0\nf 1//1 2//1 3//1 4//1\n",
	"both.obj":             squareVertices + "vt 0 0\nvn 0 1 0\nf 1/1/1 2/1/1 3/-1/-1 -1/1/1\n",
	"objects.obj":          "o a\nv 0 0 0\nv 1.5 0 0\nv 1.5 0 -2\nf 1 2 3\no b\ng top\nv 0 0 0\nv 1.5 0 -2\nv 0 0 -2\nf 4 5 -1\n",
	"drawing.obj":          "# made by hand\nmtllib a.mtl\n\n" + squareVertices + "usemtl b\ns off\nl 1 2\np 1\nvp 0.5\nf 1 2 3 4 # the top\n",
	"colours.obj":          strings.ReplaceAll(squareVertices, "\n", " 1 0.5 0.5\n") + "f 1 2 3 4\n",
	"degenerate.obj":       squareVertices + "v 3 0 0\nf 1 1 2\nf 1 2 5\nf 1 2 2 3 4 1\n",
	"continued.obj":        squareVertices + "f 1 2 \\\n 3\\\r\n 4\n",
	"continued unread.obj": "vt 0.5 \\\n 0.5 \\ \n 1\n# C:\\art\\\n" + strings.Replace(squareOBJ, "\n", " \\\n1 1 1\n", 1),
	"collapsed.obj":        squareOBJ + "f 1 2\nf 3\n",
	"crlf.obj":             strings.ReplaceAll(squareOBJ, "\n", "\r\n"),
	"cr.obj":               strings.ReplaceAll(squareOBJ, "\n", "\r"),
	"tabs.obj":             strings.ReplaceAll(squareOBJ, " ", " \t"),
	"mark.obj":             "\uFEFF" + squareOBJ + "\x1a",
	"utf16.obj":            utf16Of(squareOBJ),
	"no extension":         squareOBJ,
	"text.stl":             textSTL(squareCorners),
	"CAPITALS.STL":         strings.ToUpper(textSTL(squareCorners)),
	"crlf.stl":             strings.ReplaceAll(textSTL(squareCorners), "\n", "\r\n"),
	"solids.stl":           textSTL(squareCorners[:3]) + textSTL(squareCorners[3:]),
	"degenerate.stl":       textSTL(append(make([]geom3.Vec, 3), squareCorners...)),
	"binary.stl":           binarySTL("exported", squareCorners),
	"binary solid.stl":     binarySTL("solid square\nfacet normal", squareCorners),
	"binary padded.stl":    binarySTL("solid", squareCorners) + "\x00\x00\n",
	"binary misnamed.obj":  binarySTL("", squareCorners),
	"binary with flat.stl": binarySTL("", append(make([]geom3.Vec, 3), squareCorners...)),
}

func cornersOf(m *geom3.Mesh) (corners []geom3.Vec) {
	for part := range m.Triangles() {
		a, b, c := m.Triangle(part)
		corners = append(corners, a, b, c)
	}
	return corners
}

func TestEveryFormOfMeshFileGivesTheSameWeldedMesh(t *testing.T) {
	for name, text := range squareFiles {
		mesh, err := scene.ParseMesh(name, []byte(text), 1)
		if err != nil {
			t.Error(err)
		} else if got := cornersOf(mesh); !slices.Equal(got, squareCorners) || len(mesh.Vertices()) != 4 {
			t.Errorf("%s: got %v, of %d vertices", name, got, len(mesh.Vertices()))
		}
	}
}

// combOBJ is one concave face with an area of 11, which starts at any of its corners.
func combOBJ(first int) string {
	outline, text, face := [][2]int{{0, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}, "", "f"
	for i, p := range outline {
		text += fmt.Sprintf("v %d 0 %d\n", p[0], p[1])
		face += fmt.Sprint(" ", 1+(first+i)%len(outline))
	}
	return text + face
}

func TestAConcaveFaceKeepsItsNotches(t *testing.T) {
	for first := range 12 {
		mesh, err := scene.ParseMesh("comb.obj", []byte(combOBJ(first)), 1)
		if err != nil {
			t.Fatal(err)
		}
		area := 0.0
		for v := range slices.Chunk(cornersOf(mesh), 3) {
			area += v[1].Sub(v[0]).Cross(v[2].Sub(v[0])).Len() / 2
		}
		if area != 11 {
			t.Errorf("from corner %d the area is %v", first, area)
		}
	}
}

func TestAMeshFileIsScaled(t *testing.T) {
	mesh, err := scene.ParseMesh("a.obj", []byte(squareOBJ), 0.5)
	if err != nil || cornersOf(mesh)[2] != geom3.V(0.75, 0, -1) {
		t.Errorf("got %v, %v", mesh, err)
	}
	for _, scale := range []float64{0, math.NaN(), math.Inf(1)} {
		if _, err := scene.ParseMesh("a.obj", []byte(squareOBJ), scale); !strings.HasPrefix(fmt.Sprint(err), "a.obj: scale: must be") {
			t.Errorf("a scale of %v gives %v", scale, err)
		}
	}
}

// The error begins with the file's name.
var brokenMeshFiles = []struct{ text, want string }{
	{"", `a.obj: there is no vertex in the file`},
	{"<html>\n", `a.obj: there is no vertex in the file`},
	{squareVertices, `a.obj: mesh: no triangle has an area`},
	{"v 0 0 0\r\n\r\nv 1 0\r\n", `a.obj:3: a vertex needs 3 numbers, got 2`},
	{"v 0,5 0 0", `a.obj:1: "0,5" is not a number: write decimals with a point`},
	{"v 0 nan 0", `a.obj:1: "nan" is not a finite number`},
	{"v 0 0 1e13", `a.obj:1: "1e13" is not a finite number of at most 1e12`},
	{"v 0 0\x00 0", `a.obj: this is not text`},
	{squareVertices + "1 2 3", `a.obj:5: a line must begin with a word`},
	{squareVertices + "f 0 1 2", `a.obj:5: there is no vertex 0: they count from 1`},
	{squareVertices + "f 1 2 5", `a.obj:5: there is no vertex 5: the file has 4 so far`},
	{squareVertices + "f 1 2 \\\n-5", `a.obj:6: there is no vertex -5`},
	{squareVertices + "f 1 2 /3", `a.obj:5: "/3" is not the number of a vertex`},
	{squareVertices + "f" + strings.Repeat(" 1 2 3", 3334), `a.obj:5: a face has more than the limit of 10000 corners`},
	{squareVertices + "surf 0 1 0 1 1 2 3 4", `a.obj:5: free-form surfaces cannot be read`},
	{"ply", `a.ply: .ply files cannot be read: export the mesh as glTF, OBJ or STL`},
	{"solid\nfacet\nvertex 0 0 0\nendloop", `a.stl:4: a facet needs 3 vertices, got 1`},
	{"solid\nfacet\nvertex 0 0 0\nendfacet", `a.stl:4: expected "endloop" after the vertices, got "endfacet"`},
	{"solid\nfacet\nvertx 0 0 0", `a.stl:3: "vertx" is not a word of an STL file`},
	{strings.TrimSuffix(textSTL(squareCorners), "endsolid square\n"), `a.stl:15: the file ends without "endsolid"`},
	{"\x00\x01", `a.stl: this is not text, and too short for a binary STL file`},
	{binarySTL("solid", squareCorners)[:150], `a.stl: the header of this binary STL promises 2 triangles, but the file ends after 1`},
	{binarySTL("", nil), `a.stl: the header of this binary STL says that it has no triangles`},
	{binarySTL("", []geom3.Vec{{}, {}, {Y: math.Inf(1)}}), `a.stl: triangle 1: +Inf is not a finite number`},
}

func TestABrokenMeshFileGetsItsLineAndTheCause(t *testing.T) {
	for _, c := range brokenMeshFiles {
		name, _, _ := strings.Cut(c.want, ":")
		if _, err := scene.ParseMesh(name, []byte(c.text), 1); !strings.HasPrefix(fmt.Sprint(err), c.want) {
			t.Errorf("got  %v\nwant %s", err, c.want)
		}
	}
}
