package phys3_test

import (
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

func ExampleWorld_Rollback() {
	w := phys3.NewWorld(phys3.WorldDef{Gravity: geom3.V(0, -9.81, 0)})
	ball := w.AddBody(phys3.BodyDef{Position: geom3.V(0, 4, 0), Mass: 1})
	ball.AddShape(geom3.Sphere{Radius: 0.5}, phys3.ShapeDef{})

	var history [8]phys3.Checkpoint
	kicks := map[int]geom3.Vec{}
	playTo := func(end int) {
		for tick := w.Stats().Steps; tick < end; tick++ {
			w.Checkpoint(&history[tick%len(history)])
			ball.ApplyImpulse(kicks[tick])
			w.Step(1.0 / 60)
		}
	}
	playTo(30)

	// Word comes late of a kick in tick 24.
	kicks[24] = geom3.V(1, 0, 0)
	w.Rollback(&history[24%len(history)])
	playTo(30)
	fmt.Printf("%.2f m aside\n", ball.Position().X)
	// Output: 0.10 m aside
}

func ExampleWorld_Snapshot() {
	server := phys3.NewWorld(phys3.WorldDef{Gravity: geom3.V(0, -9.81, 0)})
	id := server.AddBody(phys3.BodyDef{Position: geom3.V(0, 4, 0)}).ID()
	data := server.Snapshot(nil)

	client := phys3.NewWorld(phys3.WorldDef{})
	if err := client.Restore(data); err != nil {
		fmt.Println(err)
	}
	server.Step(0.5)
	client.Step(0.5)
	ball, _ := client.Body(id)
	fmt.Printf("%.2f m up, alike: %v\n", ball.Position().Y, client.Hash() == server.Hash())
	fmt.Println(client.Restore(data[:100]))
	// Output:
	// 2.77 m up, alike: true
	// phys3: the 3D snapshot is cut short
}
