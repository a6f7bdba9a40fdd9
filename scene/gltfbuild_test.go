package scene_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene"
)

// A model is a glTF file that is being written.
type model struct {
	bin              []byte
	views, accessors []string
}

// view adds a slice of numbers, and returns its index.
func (m *model) view(numbers any, keys string) int {
	start := len(m.bin)
	m.bin, _ = binary.Append(m.bin, binary.LittleEndian, numbers)
	m.views = append(m.views, fmt.Sprintf(`{"buffer": 0, "byteOffset": %d, "byteLength": %d%s}`, start, len(m.bin)-start, keys))
	m.bin = append(m.bin, make([]byte, -len(m.bin)&3)...)
	return len(m.views) - 1
}

func (m *model) accessor(format string, args ...any) int {
	m.accessors = append(m.accessors, "{"+fmt.Sprintf(format, args...)+"}")
	return len(m.accessors) - 1
}

// add adds an accessor of packed numbers, and returns its index.
func add[T int8 | uint8 | int16 | uint16 | uint32 | float32](m *model, kind, keys string, numbers ...T) int {
	component := map[string]int{"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}[fmt.Sprintf("%T", numbers[0])]
	count := len(numbers) / map[string]int{"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}[kind]
	return m.accessor(`"bufferView": %d, "componentType": %d, "type": %q, "count": %d%s`, m.view(numbers, ""), component, kind, count, keys)
}

// named returns the JSON with some more keys, and with its buffer at a URI unless that is "".
func (m *model) named(uri, keys string) string {
	if uri != "" {
		uri = `, "uri": "` + uri + `"`
	}
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "buffers": [{"byteLength": %d%s}],`+"\n"+`"bufferViews": [%s], "accessors": [%s],`+"\n%s}",
		len(m.bin), uri, strings.Join(m.views, ", "), strings.Join(m.accessors, ", "), keys)
}

func (m *model) gltf(keys string) string {
	return m.named("data:application/octet-stream;base64,"+base64.StdEncoding.EncodeToString(m.bin), keys)
}

func (m *model) glb(keys string) string { return glbOf(m.named("", keys), m.bin) }

func glbOf(text string, bin []byte) string {
	length := func(n int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }
	text += strings.Repeat(" ", -len(text)&3)
	chunks := length(len(text)) + "JSON" + text + length(len(bin)) + "BIN\x00" + string(bin)
	return "glTF" + length(2) + length(12+len(chunks)) + chunks
}

// only returns the keys of a file that shows one primitive.
func only(primitive string, args ...any) string {
	return `"nodes": [{"mesh": 0}], "meshes": [{"primitives": [{` + fmt.Sprintf(primitive, args...) + `}]}]`
}

// squareModel has the square of the other mesh files: its corners in accessor 0, and its triangles in accessor 1.
func squareModel() *model {
	m := &model{}
	add[float32](m, "VEC3", "", 0, 0, 0, 1.5, 0, 0, 1.5, 0, -2, 0, 0, -2)
	add[uint16](m, "SCALAR", "", 0, 1, 2, 0, 2, 3)
	return m
}

const (
	firstTwo  = `"attributes": {"POSITION": 0}, "indices": 1`
	firstMesh = `"meshes": [{"primitives": [{` + firstTwo + `}]}]`
)

// cubeModel has a cube from the origin to (1, 1, 1), in the same two accessors.
func cubeModel() *model {
	m := &model{}
	add[float32](m, "VEC3", "", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1)
	add[uint8](m, "SCALAR", "", 0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5)
	return m
}

func buildModel(t *testing.T, data string) *scene.Scene3D {
	t.Helper()
	file, err := scene.Parse("m", []byte(data))
	return started3D(t, file, err)
}

// worldCorners returns those of every mesh in a scene.
func worldCorners(s *scene.Scene3D) (corners []geom3.Vec) {
	for b := range s.World().Bodies() {
		for shape := range b.Shapes() {
			pose := b.Pose().Mul(geom3.Pose{Position: shape.Def().Position, Rotation: shape.Def().Rotation})
			for _, corner := range cornersOf(shape.Geometry().(*geom3.Mesh)) {
				corners = append(corners, pose.Apply(corner))
			}
		}
	}
	return corners
}
