package geom3_test

import (
	"fmt"
	"math"

	"github.com/carom-physics/carom/geom3"
)

func ExamplePose() {
	turret := geom3.Pose{
		Position: geom3.V(10, 2, 0),
		Rotation: geom3.AxisAngle(geom3.V(0, 1, 0), math.Pi/2),
	}
	muzzle := turret.Apply(geom3.V(3, 0, 0))
	fmt.Printf("%.1f\n", muzzle)
	// Output: {10.0 2.0 -3.0}
}

func ExampleNewHull() {
	pyramid, err := geom3.NewHull([]geom3.Vec{
		{X: -1, Z: -1}, {X: 1, Z: -1}, {X: 1, Z: 1}, {X: -1, Z: 1},
		{Y: 2},
		{Y: 1}, // inside, so it is dropped
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(len(pyramid.Vertices()), "vertices,", len(pyramid.Faces()), "faces")
	// Output: 5 vertices, 5 faces
}
