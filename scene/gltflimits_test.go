package scene_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/carom-physics/carom/scene"
	"github.com/carom-physics/carom/scene/internal/gltf"
)

func TestAGLTFFileReadsNothingOutsideItsFolder(t *testing.T) {
	folder, m := t.TempDir(), squareModel()
	at := func(name string) string { return filepath.Join(folder, name) }
	write := func(name, text string) error { return os.WriteFile(at(name), []byte(text), 0o600) }
	if err := errors.Join(os.Mkdir(at("art"), 0o700), write("other.bin", string(m.bin)), write("art/100%.bin", string(m.bin)),
		write("s", `{"carom": 1, "dimensions": 3, "bodies": [{"type": "static", "shapes": [{"type": "mesh", "file": "art/a.gltf"}]}]}`)); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(os.Symlink("../other.bin", at("art/link.bin")), os.Symlink("..", at("art/up"))); err != nil {
		t.Skip(err)
	}
	other := filepath.ToSlash(at("other.bin"))
	for uri, inside := range map[string]bool{
		"100%.bin": true, "./100%25.bin": true,
		"../other.bin": false, "%2e%2e%2fother.bin": false, `..\\other.bin`: false, other: false, "file://" + other: false, "link.bin": false, "up/other.bin": false,
	} {
		if err := write("art/a.gltf", m.named(uri, only(firstTwo))); err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"art/a.gltf", "s"} {
			_, onDisk := scene.Load(at(name))
			_, inFS := scene.LoadFS(os.DirFS(folder), name)
			if (onDisk == nil) != inside || (inFS == nil) != inside {
				t.Errorf("%s by way of %s: got %v and %v", uri, name, onDisk, inFS)
			}
		}
	}
}

// fanModel has a fan of some triangles as mesh 0, and some nodes.
func fanModel(triangles int, nodes string) string {
	m, points := &model{}, []float32{0, -1, 0}
	for i := range triangles + 1 {
		points = append(points, float32(i), 0, float32(i%2))
	}
	add(m, "VEC3", "", points...)
	m.accessor(`"componentType": 5126, "type": "VEC3", "count": 5000`)
	return m.glb(`"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6}]}], "nodes": [` + nodes + `]`)
}

func TestAGLTFFileThatMultipliesIsRefusedBeforeItsMemoryIsTaken(t *testing.T) {
	zeros := func(count int, keys string) string {
		m := squareModel()
		m.accessor(`"componentType": 5126, "type": "VEC3", "count": %d`, count)
		return m.glb(keys)
	}
	instanced := func(accessor int) string {
		return fmt.Sprintf(`{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": %d}}}}`, accessor)
	}
	asScene := func(data []byte) error { _, err := scene.Parse("m", data); return err }
	asMesh := func(data []byte) error { _, err := scene.ParseMesh("m", data, 1); return err }
	for _, c := range []struct {
		read       func([]byte) error
		data, want string
	}{
		{asScene, zeros(2e9, only(`"attributes": {"POSITION": 2}`)), "10000000 triangles"},
		{asScene, zeros(9e6, only(`"attributes": {"POSITION": 2}`)), "100 triangles for each of its bytes"},
		{asScene, zeros(2e9, firstMesh+`, "nodes": [`+instanced(2)+`]`), "100000 nodes and instances"},
		{asMesh, fanModel(1000, instanced(1)), "100 triangles for each of its bytes"},
		{asMesh, fanModel(20_000, repeat(501, `{"mesh": 0}`)), "10000000 triangles"},
		{asScene, fanModel(20_000, repeat(501, `{"mesh": 0, "scale": [1, 1, 1%d], "extras": {"shape": "hull"}}`)), "10000000 triangles"},
		{asScene, fanModel(20_000, `{"mesh": 0}, `+repeat(501, `{"mesh": 0, "scale": [1, 1, 1%de6]}`)), "10000000 triangles"},
		{asScene, fanModel(20_000, repeat(501, `{"mesh": 0, "matrix": [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}`)), "10000000 triangles"},
		{asScene, fanModel(20_000, repeat(501, `{"mesh": 0, "weights": []}`)), "10000000 triangles"},
	} {
		var err error
		taken := allocated(func() { err = c.read([]byte(c.data)) })
		if !strings.HasSuffix(fmt.Sprint(err), "more than the limit of "+c.want) || taken > 16<<20 {
			t.Errorf("%s: got %v, and %d bytes were taken", c.want, err, taken)
		}
	}
	if err := asScene([]byte(fanModel(1000, instanced(1)))); err != nil {
		t.Errorf("instances that share their geometry are refused: %v", err)
	}
}

// growingModels make a file of some items, which grows in one way each.
var growingModels = map[string]func(n int) string{
	"triangles": func(n int) string { return fanModel(10*n, `{"mesh": 0}`) },
	"nodes": func(n int) string {
		return fanModel(2, repeat(n, `{"name": "a", "mesh": 0, "translation": [0, %d, 0]}`))
	},
	"depth": func(n int) string {
		return fanModel(2, `{}, `+repeat(n, `{"mesh": 0, "translation": [0, 1, 0], "children": [%[1]d], "extras": {"tag": %[1]d, "own%[1]d": 1}}`))
	},
	"nodes and their mesh": func(n int) string {
		return fanModel(n, repeat(n, `{"mesh": 0, "translation": [0, %[1]d, 0], "scale": [1, 1, 1%[1]d]}`))
	},
	"meshes and materials": func(n int) string {
		return squareModel().glb(`"nodes": [` + repeat(n, `{"mesh": %[1]d, "translation": [0, %[1]d, 0]}`) + `], "materials": [{}, ` + repeat(n, `{"extras": {"tag": %d}}`) +
			`], "meshes": [` + repeat(n, `{"primitives": [{`+firstTwo+`}, {`+firstTwo+`, "material": %d}]}`) + `]`)
	},
}

func TestTenTimesTheGLTFFileTakesTenTimesTheMemory(t *testing.T) {
	for name, write := range growingModels {
		var taken [2]uint64
		for i, n := range []int{100, 1000} {
			data := write(n)
			taken[i] = allocated(func() { buildModel(t, data) })
		}
		if taken[1] > 15*taken[0] { // lists grow in steps
			t.Errorf("%s: %d bytes, and then %d", name, taken[0], taken[1])
		}
	}
}

// BenchmarkLoadGLTF reads files that grow in one way each. Its ns/item should hardly grow with them.
func BenchmarkLoadGLTF(b *testing.B) {
	for name, write := range growingModels {
		for _, n := range []int{2000, 20_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				data := []byte(write(n))
				b.ReportAllocs()
				for b.Loop() {
					if _, err := scene.Parse("m", data); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/item")
			})
		}
	}
}

// FuzzGLTF changes the JSON and the binary chunk apart, so that the container still fits, and also the container.
func FuzzGLTF(f *testing.F) {
	seeds := slices.Concat(slices.Sorted(maps.Values(squareModels())), slices.Sorted(maps.Values(brokenModels())), []string{room(), track(`"friction": 0`, `"shape": "hull"`), instancedSquares()})
	for _, data := range seeds {
		if source, err := gltf.Unpack("", []byte(data)); err == nil && source.Binary != nil {
			f.Add(source.Document.Text(), source.Binary, []byte{})
		} else {
			f.Add([]byte(data), []byte{}, []byte{})
		}
	}
	f.Fuzz(func(t *testing.T, data, bin, edits []byte) {
		for edit := range slices.Chunk(edits[:min(len(edits)/2, 4)*2], 2) {
			data = replace(data, int(edit[0]), int(edit[1]))
		}
		if len(bin) > 0 {
			data = []byte(glbOf(string(data), bin))
		}
		_, asMesh := scene.ParseMesh("m", data, 1)
		file, asScene := scene.Parse("m", data)
		for _, err := range []error{asMesh, asScene} {
			if err != nil && !strings.HasPrefix(err.Error(), "m:") {
				t.Fatalf("the error does not name the file: %v", err)
			}
		}
		if asScene == nil && file.Dimensions() == 3 {
			started3D(t, file, nil).Step()
		}
	})
}
