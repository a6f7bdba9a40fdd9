package scene_test

import (
	"fmt"

	"github.com/carom-physics/carom/scene"
)

func ExampleParseMesh() {
	const millimetres = "v 0 0 0\nv 500 0 0\nv 500 0 250\nv 0 0 250\nf 1 2 3 4\n"
	mesh, err := scene.ParseMesh("shelf.obj", []byte(millimetres), 0.001)
	if err != nil {
		panic(err)
	}
	fmt.Println(mesh.Vertices(), mesh.Triangles())
	// Output: [{0 0 0} {0.5 0 0} {0.5 0 0.25} {0 0 0.25}] [[0 1 2] [0 2 3]]
}
