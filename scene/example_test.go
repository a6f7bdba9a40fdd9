package scene_test

import (
	"fmt"
	"log"

	"github.com/carom-physics/carom/scene"
)

func Example() {
	file, err := scene.Parse("drop.json", []byte(`{
		"carom": 1,
		"dimensions": 3,
		"bodies": [
			{"type": "static", "shapes": [{"type": "plane", "normal": [0, 1, 0]}]},
			{"name": "ball", "position": [0, 4, 0], "shapes": [{"type": "sphere", "radius": 0.5}]}
		]
	}`))
	if err != nil {
		log.Fatal(err)
	}
	level, err := file.Build3D(scene.Options{})
	if err != nil {
		log.Fatal(err)
	}
	ball, _ := level.Body("ball")
	for range 120 {
		level.Step()
	}
	fmt.Printf("the ball rests at a height of %.2f m\n", ball.Position().Y)
	// Output: the ball rests at a height of 0.50 m
}

func ExampleParse_mistake() {
	_, err := scene.Parse("level.json", []byte(`{"carom": 1, "dimensions": 3,
"bodies": [{"shapes": [{"type": "sphere", "radius": -1}]}]}`))
	fmt.Println(err)
	// Output: level.json:2:53: bodies[0].shapes[0].radius: must be positive, got -1
}
