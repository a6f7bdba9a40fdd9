package scene_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene"
	"github.com/carom-physics/carom/scene/internal/gltf"
)

// squareModels all hold the square of squareCorners.
func squareModels() map[string]string {
	plain, all := squareModel(), map[string]string{}
	with := func(name string, keys func(m *model) string) {
		m := squareModel()
		all[name] = m.glb(keys(m))
	}
	positions := func(name, node string, accessor func(m *model) int) {
		with(name, func(m *model) string {
			return strings.Replace(only(`"attributes": {"POSITION": %d}, "indices": 1`, accessor(m)), `"mesh": 0`, `"mesh": 0`+node, 1)
		})
	}
	all["data URI"], all["GLB"] = plain.gltf(only(firstTwo)), plain.glb(only(firstTwo))
	all["marked, with CRLF"] = "\uFEFF" + strings.ReplaceAll(all["data URI"], "\n", "\r\n")
	all["floats for whole numbers"] = strings.NewReplacer(`"count": 4`, `"count": 4.0`, `"mesh": 0`, `"mesh": 0e0`).Replace(all["data URI"])
	all["padded with zeros"] = glbOf(plain.named("", only(firstTwo))+"\x00\x00\x00\x00"[len(plain.named("", only(firstTwo)))&3:], plain.bin) + "\x00"
	all["needs only drawing"] = plain.glb(only(firstTwo) + `, "extensionsRequired": ["KHR_texture_basisu", "KHR_materials_unlit"]`)
	all["Draco with a fallback"] = plain.glb(only(firstTwo + `, "extensions": {"KHR_draco_mesh_compression": {}}`))
	all["the named scene"] = plain.glb(firstMesh + `, "nodes": [{"mesh": 0, "translation": [9, 0, 0]}, {"mesh": 0}], "scenes": [{"nodes": [0]}, {"nodes": [1]}], "scene": 1`)
	all["beside lines"] = plain.glb(only(firstTwo + `}, {"mode": 1, ` + firstTwo))
	all["fan"] = plain.glb(only(`"attributes": {"POSITION": 0}, "mode": 6`))
	with("strip", func(m *model) string {
		return only(`"attributes": {"POSITION": 0}, "mode": 5, "indices": %d`, add[uint8](m, "SCALAR", "", 1, 2, 0, 3, 3))
	})
	with("32-bit indices", func(m *model) string {
		return only(`"attributes": {"POSITION": 0}, "indices": %d`, add[uint32](m, "SCALAR", "", 0, 1, 2, 0, 2, 3))
	})
	with("no indices", func(m *model) string {
		return only(`"attributes": {"POSITION": %d}`, add[float32](m, "VEC3", "", 0, 0, 0, 1.5, 0, 0, 1.5, 0, -2, 0, 0, 0, 1.5, 0, -2, 0, 0, -2))
	})
	positions("interleaved", "", func(m *model) int {
		view := m.view([]float32{7, 0, 0, 0, 7, 1.5, 0, 0, 7, 1.5, 0, -2, 7, 0, 0, -2}, `, "byteStride": 16`)
		return m.accessor(`"bufferView": %d, "byteOffset": 4, "componentType": 5126, "type": "VEC3", "count": 4`, view)
	})
	const sparse = `"componentType": 5126, "type": "VEC3", "count": 4, "sparse": {"count": %d, "indices": {"bufferView": %d, "componentType": 5121}, "values": {"bufferView": %d}}`
	positions("sparse over zeros", "", func(m *model) int {
		return m.accessor(sparse, 3, m.view([]uint8{1, 2, 3}, ""), m.view([]float32{1.5, 0, 0, 1.5, 0, -2, 0, 0, -2}, ""))
	})
	positions("sparse over a view", "", func(m *model) int {
		return m.accessor(sparse+`, "bufferView": %d`, 1, m.view([]uint8{2}, ""), m.view([]float32{1.5, 0, -2}, ""), m.view([]float32{0, 0, 0, 1.5, 0, 0, 7, 7, 7, 0, 0, -2}, ""))
	})
	const normalized = `, "normalized": true`
	positions("int16", `, "scale": [0.5, 0.5, 0.5]`, func(m *model) int { return add[int16](m, "VEC3", "", 0, 0, 0, 3, 0, 0, 3, 0, -4, 0, 0, -4) })
	positions("normalized int8", `, "scale": [1.5, 1, 2]`, func(m *model) int {
		return add[int8](m, "VEC3", normalized, 0, 0, 0, 127, 0, 0, 127, 0, -128, 0, 0, -127)
	})
	positions("normalized uint16", `, "scale": [1.5, 1, 2], "translation": [0, 0, -2]`, func(m *model) int {
		return add[uint16](m, "VEC3", normalized, 0, 0, 65535, 65535, 0, 65535, 65535, 0, 0, 0, 0, 0)
	})
	positions("flattened", `, "scale": [1, 0, 1]`, func(m *model) int { return add[float32](m, "VEC3", "", 0, 1, 0, 1.5, 2, 0, 1.5, 3, -2, 0, 4, -2) })
	for name, weights := range map[string][2]string{"morphed by its mesh": {"[0, 0.5]", "null"}, "morphed by its node": {"[1, 1]", "[0, 0.5]"}} {
		with(name, func(m *model) string {
			return fmt.Sprintf(`"nodes": [{"mesh": 0, "weights": %s}], "meshes": [{"weights": %s, "primitives": [{"indices": 1, "attributes": {"POSITION": %d}, "targets": [{"POSITION": 0}, {"POSITION": 0}]}]}]`,
				weights[1], weights[0], add[float32](m, "VEC3", "", 0, 0, 0, 0.75, 0, 0, 0.75, 0, -1, 0, 0, -1))
		})
	}
	with("skinned", func(m *model) string { // the joints lift it by 3 - 2 and by -1, and the node's own place does not count
		return fmt.Sprintf(`"nodes": [{"mesh": 0, "skin": 0, "translation": [9, 0, 0]}, {"translation": [0, 3, 0]}, {"translation": [0, -1, 0]}],
			"skins": [{"joints": [1, 2], "inverseBindMatrices": %d}], "meshes": [{"primitives": [{"indices": 1, "attributes": {"POSITION": 0, "JOINTS_0": %d, "WEIGHTS_0": %d}}]}]`,
			add[float32](m, "MAT4", "", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1),
			add(m, "VEC4", "", slices.Repeat([]uint8{0, 1, 0, 0}, 4)...), add(m, "VEC4", normalized, slices.Repeat([]uint8{127, 127, 0, 0}, 4)...))
	})
	return all
}

// sameTriangles reports whether two lists of corners make the same triangles in the same order, wound alike if that is asked.
func sameTriangles(got, want []geom3.Vec, wound bool) bool {
	const rounding = 1e-5
	for i := 0; i < len(want) && len(got) == len(want); i += 3 {
		for _, v := range want[i : i+3] {
			if !slices.ContainsFunc(got[i:i+3], func(g geom3.Vec) bool { return g.Dist(v) < rounding }) {
				return false
			}
		}
		normal := func(c []geom3.Vec) geom3.Vec { return c[i+1].Sub(c[i]).Cross(c[i+2].Sub(c[i])) }
		if wound && normal(got).Dot(normal(want)) <= 0 {
			return false
		}
	}
	return len(got) == len(want)
}

// expectCorners reads a file as one mesh, and as a scene.
func expectCorners(t *testing.T, what, data string, want []geom3.Vec) {
	t.Helper()
	mesh, err := scene.ParseMesh(what, []byte(data), 1)
	if err != nil {
		t.Error(err)
		return
	}
	if got := cornersOf(mesh); !sameTriangles(got, want, true) {
		t.Errorf("%s, as a mesh:\n got %.4g\nwant %.4g", what, got, want)
	}
	if got := worldCorners(buildModel(t, data)); !sameTriangles(got, want, false) {
		t.Errorf("%s, as a scene:\n got %.4g\nwant %.4g", what, got, want)
	}
}

func TestEveryFormOfGLTFGivesTheSameSquare(t *testing.T) {
	for name, data := range squareModels() {
		expectCorners(t, name, data, squareCorners)
	}
}

func TestNodesPlaceTheirMeshThoughTheyMirrorAndShear(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	vector := func() geom3.Vec { return geom3.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()) }
	factor := func() float64 { return []float64{1, 1, 1, -1, 2, -0.5}[random.IntN(6)] }
	for range 200 {
		want, nodes := slices.Clone(squareCorners), []string(nil)
		for depth := range 3 { // from the mesh up to the root
			pose, scale := geom3.Pose{Position: vector(), Rotation: geom3.Turn(vector().Scale(3))}, geom3.V(factor(), factor(), factor())
			for i := range want {
				want[i] = pose.Apply(want[i].Mul(scale))
			}
			if scale.X*scale.Y*scale.Z < 0 {
				want[1], want[2], want[4], want[5] = want[2], want[1], want[5], want[4]
			}
			list := func(v geom3.Vec) string { return fmt.Sprintf("%v, %v, %v", v.X, v.Y, v.Z) }
			qx, qy, qz, qw := pose.Rotation.Quat()
			keys := fmt.Sprintf(`"translation": [%s], "scale": [%s], "rotation": [%v, %v, %v, %v]`, list(pose.Position), list(scale), qx, qy, qz, qw)
			if x, y, z := pose.Rotation.Axes(); random.IntN(2) == 0 {
				keys = fmt.Sprintf(`"matrix": [%s, 0, %s, 0, %s, 0, %s, 1]`, list(x.Scale(scale.X)), list(y.Scale(scale.Y)), list(z.Scale(scale.Z)), list(pose.Position))
			}
			nodes = append(nodes, "{"+keys+", "+[]string{`"mesh": 0`, `"children": [0]`, `"children": [1], "extras": {"bodyType": "static"}`}[depth]+"}")
		}
		keys := `"nodes": [` + strings.Join(nodes, ", ") + `]`
		expectCorners(t, keys, squareModel().glb(keys+", "+firstMesh), want)
	}
}

func instancedSquares() string {
	m := squareModel()
	return m.glb(fmt.Sprintf(`"nodes": [{"mesh": 0, "translation": [0, 5, 0], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": %d, "ROTATION": %d, "SCALE": %d}}}}], `,
		add[float32](m, "VEC3", "", 0, -5, 0, 1, 0, 0), add[int8](m, "VEC4", `, "normalized": true`, 0, 0, 0, 127, 0, 127, 0, 0), add[float32](m, "VEC3", "", 1, 1, 1, 2, 2, 2)) + firstMesh)
}

func TestInstancesAreShownWhereTheirAttributesSay(t *testing.T) {
	want := slices.Clone(squareCorners)
	for _, v := range squareCorners {
		want = append(want, geom3.V(1-2*v.X, 5, -2*v.Z))
	}
	expectCorners(t, "instances", instancedSquares(), want)
}

func TestNodesOfOneMeshShareItsGeometryUnlessTheyShearIt(t *testing.T) {
	turned := func(angle, shear float64) string { // as an exporter writes it, in float32
		c, s := float32(math.Cos(angle)), float32(math.Sin(angle))
		return fmt.Sprintf(`{"mesh": 0, "matrix": [%v, %v, 0, 0, %v, %v, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}`, c, s, -s+float32(shear), c)
	}
	for last, want := range map[string]int{turned(2.5, 0): 1, turned(0, 1e-5): 2} {
		s := buildModel(t, cubeModel().glb(firstMesh+`, "nodes": [{"mesh": 0}, `+turned(0.3, 0)+", "+turned(1, 0)+", "+last+"]"))
		geometries := map[geom3.Geometry]bool{}
		for b := range s.World().Bodies() {
			for shape := range b.Shapes() {
				geometries[shape.Geometry()] = true
			}
		}
		if len(geometries) != want {
			t.Errorf("%s: there are %d geometries, want %d", last, len(geometries), want)
		}
	}
}

// brokenModels are by the end of their errors.
func brokenModels() map[string]string {
	good := squareModel().gltf(only(firstTwo))
	glb := squareModel().glb(only(firstTwo))
	with := func(from, to string) string { return strings.Replace(good, from, to, 1) }
	nan := &model{}
	add(nan, "VEC3", "", 0, 0, 0, 1, 0, 0, 0, float32(math.NaN()), 0)
	return map[string]string{
		`m:1:23: asset.version: only glTF 2 can be read, and this is "1.0": export it again`:          with(`"2.0"`, `"1.0"`),
		`the file needs glTF "2.1", and only 2.0 can be read`:                                         with(`"2.0"`, `"2.1", "minVersion": "2.1"`),
		`needs the extension "EXT_meshopt_compression", which cannot be read: export it without`:      with(`"nodes"`, `"extensionsRequired": ["EXT_meshopt_compression"], "nodes"`),
		`needs the extension "KHR_draco_mesh_compression", which cannot be read: export it without`:   strings.Replace(with(`"bufferView": 0,`, ""), `"indices"`, `"extensions": {"KHR_draco_mesh_compression": {}}, "indices"`, 1),
		`m:3:20: nodes[0].mesh: there is no meshes[1]: the file has 1`:                                with(`"mesh": 0`, `"mesh": 1`),
		`nodes: some are their own ancestors`:                                                         with(`"mesh": 0`, `"mesh": 0, "children": [0]`),
		`nodes[1].children[1]: nodes[0] already has a parent`:                                         with(`{"mesh": 0}`, `{"mesh": 0}, {"children": [0, 0]}`),
		`nodes[0] is not a root: it is a child of nodes[1]`:                                           with(`{"mesh": 0}]`, `{"mesh": 0}, {"children": [0]}], "scenes": [{"nodes": [0]}]`),
		`nodes[0]: its position and scale in the world must be finite, and at most 1e12`:              with(`{"mesh": 0}`, `{"mesh": 0, "scale": [1e9, 1, 1]}, {"children": [0], "scale": [1e9, 1, 1]}`),
		`accessors[0]: ends at byte 60 of a view that has 48`:                                         with(`"count": 4`, `"count": 5`),
		`accessors[0]: its elements of 12 bytes overlap, as the view's stride is 4`:                   with(`"byteOffset": 0`, `"byteStride": 4`),
		`accessors[0]: the key "count" is missing`:                                                    with(`, "count": 4`, ""),
		`bufferViews[1]: ends at byte 61 of a buffer that has 60`:                                     with(`"byteOffset": 48`, `"byteOffset": 49`),
		`buffers[0]: has only 60 of its 64 bytes`:                                                     with(`"byteLength": 60`, `"byteLength": 64`),
		`buffers[0]: has no uri, and is not the binary chunk of a GLB file`:                           squareModel().named("", only(firstTwo)),
		`primitives[0]: there is no vertex 3: it has 3`:                                               with(`"count": 4`, `"count": 3`),
		`POSITION: must be an accessor of VEC3, and this one is of "SCALAR"`:                          with(`"POSITION": 0`, `"POSITION": 1`),
		`indices: must be an accessor of unsigned whole numbers`:                                      with("5123", "5122"),
		`indices: must be unsigned, rise, and stay below the accessor's count of 4`:                   with(`"count": 4`, `"count": 4, "sparse": {"count": 4, "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0}}`),
		`primitives[0]: vertex 2 must be finite, and at most 1e12`:                                    nan.glb(only(`"attributes": {"POSITION": 0}`)),
		fmt.Sprintf("m: this GLB file is cut short: it has %d of its %d bytes", len(glb)-1, len(glb)): glb[:len(glb)-1],
		`m:1:1: this is XML or HTML, and not glTF`:                                                    glbOf("<html>", nil),
		`m: only GLB 2 can be read, and this is version 1: export it again`:                           "glTF\x01" + glb[5:],
	}
}

func TestABrokenGLTFFileGetsItsPlaceAndTheCause(t *testing.T) {
	for want, data := range brokenModels() {
		_, asMesh := scene.ParseMesh("m", []byte(data), 1)
		_, asScene := scene.Parse("m", []byte(data))
		if !strings.HasSuffix(fmt.Sprint(asMesh), want) || !strings.HasSuffix(fmt.Sprint(asScene), want) {
			t.Errorf("got  %v\nand  %v\nwant %s", asMesh, asScene, want)
		}
	}
}

func TestAllScalesOfAMeshShareItAndItsMaterialsUpToAMillionfold(t *testing.T) {
	source, _ := gltf.Unpack("", []byte(track(`"friction": 0.1`, "")))
	for scale, shared := range map[float64]bool{-3: true, 2e6: true, 2.1e6: false} {
		nodes := fmt.Sprintf(`"nodes": [{"mesh": 0, "scale": [2, 2, 2]}, {"mesh": 0, "scale": [%v, 2, 2]}, {"name": "a",`, scale)
		s := buildModel(t, glbOf(strings.Replace(string(source.Document.Text()), `"nodes": [{"mesh": 0,`, nodes, 1), source.Binary))
		var bases []*geom3.Mesh
		for b := range s.World().Bodies() {
			for shape := range b.Shapes() {
				base, _ := shape.Geometry().(*geom3.Mesh).Unscaled()
				bases = append(bases, base)
				if shape.MaterialAt(0, geom3.Cell{}).Friction.Or(0) != 0.1 || shape.MaterialAt(1, geom3.Cell{}).Friction.Or(0) == 0.1 {
					t.Errorf("%v: the materials are wrong", scale)
				}
			}
		}
		if corner := worldCorners(s)[7]; (bases[0] == bases[1]) != shared || corner != geom3.V(1.5*scale, 0, 0) {
			t.Errorf("%v: shared is %v, and a corner is at %v", scale, bases[0] == bases[1], corner)
		}
	}
}
