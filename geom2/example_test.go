package geom2_test

import (
	"fmt"
	"math"

	"github.com/carom-physics/carom/geom2"
)

func ExamplePose() {
	ship := geom2.Pose{Position: geom2.V(10, 5), Rotation: geom2.Turn(math.Pi / 2)}
	nose := ship.Apply(geom2.V(2, 0))
	fmt.Printf("%.1f\n", nose)
	// Output: {10.0 7.0}
}

func ExampleNewPolygon() {
	ramp, err := geom2.NewPolygon([]geom2.Vec{{X: 4, Y: 2}, {X: 0, Y: 0}, {X: 3, Y: 1}, {X: 4, Y: 0}})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(ramp.Vertices())
	// Output: [{0 0} {4 0} {4 2}]
}

func ExampleSplitOutline() {
	arrowhead := []geom2.Vec{{X: 0, Y: 3}, {X: 2, Y: 0}, {X: 0, Y: 1}, {X: -2, Y: 0}}
	parts, err := geom2.SplitOutline(arrowhead)
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, part := range parts {
		fmt.Println(part.Vertices())
	}
	// Unordered output:
	// [{-2 0} {0 1} {0 3}]
	// [{0 1} {2 0} {0 3}]
}
