package phys2_test

import (
	"fmt"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

func ExampleWorld_Rollback() {
	w := phys2.NewWorld(phys2.WorldDef{Gravity: geom2.V(0, -9.81)})
	ball := w.AddBody(phys2.BodyDef{Position: geom2.V(0, 4), Mass: 1})
	ball.AddShape(geom2.Circle{Radius: 0.5}, phys2.ShapeDef{})

	var history [8]phys2.Checkpoint
	kicks := map[int]geom2.Vec{}
	playTo := func(end int) {
		for tick := w.Stats().Steps; tick < end; tick++ {
			w.Checkpoint(&history[tick%len(history)])
			ball.ApplyImpulse(kicks[tick])
			w.Step(1.0 / 60)
		}
	}
	playTo(30)

	// Word comes late of a kick in tick 24.
	kicks[24] = geom2.V(1, 0)
	w.Rollback(&history[24%len(history)])
	playTo(30)
	fmt.Printf("%.2f m aside\n", ball.Position().X)
	// Output: 0.10 m aside
}

func ExampleWorld_Snapshot() {
	server := phys2.NewWorld(phys2.WorldDef{Gravity: geom2.V(0, -9.81)})
	id := server.AddBody(phys2.BodyDef{Position: geom2.V(0, 4)}).ID()
	data := server.Snapshot(nil)

	client := phys2.NewWorld(phys2.WorldDef{})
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
	// phys2: the 2D snapshot is cut short
}
