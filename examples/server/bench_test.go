package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/coder/websocket"
)

// BenchmarkRoomsPerCore gives the full rooms that one core can tick at their rate.
// "rules" is the physics and its hash alone. "served" is the whole command: the node, its embedded NATS server and
// four WebSockets a room. Their far ends run on that core too, and send a move in each tick, but predict nothing.
func BenchmarkRoomsPerCore(b *testing.B) {
	const rooms = 100
	measure := func(b *testing.B, tick func(now int, inputs *[rooms][seats]input)) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		var inputs [rooms][seats]input
		random, now := rand.New(rand.NewPCG(1, 2)), 0
		for b.Loop() {
			for range logLength { // so that each round has its snapshots
				for n := range rooms * seats {
					inputs[n/seats][n%seats] = whim(inputs[n/seats][n%seats], random.IntN)
				}
				tick(now, &inputs)
				now++
			}
		}
		b.ReportMetric(float64(rooms*now)/hertz/b.Elapsed().Seconds(), "rooms/core")
	}

	b.Run("rules", func(b *testing.B) {
		var all [rooms]room
		for n := range all {
			all[n].world = newArena()
		}
		measure(b, func(_ int, inputs *[rooms][seats]input) {
			for n, r := range all {
				advance(r.world, inputs[n])
				r.world.Hash()
			}
		})
	})

	b.Run("served", func(b *testing.B) {
		f := newFixture(b, embedded(b)())
		var conns [rooms * seats]*websocket.Conn
		for n := range conns {
			conns[n], _ = f.dial(b, fmt.Sprint(n/seats))
		}
		measure(b, func(now int, inputs *[rooms][seats]input) {
			for n := range rooms {
				f.tick(fmt.Sprint(n))
			}
			for n, conn := range conns {
				_, _, err := conn.Read(b.Context())
				must(b, err)
				must(b, send(b.Context(), conn, move{Tick: now + lead, Input: inputs[n/seats][n%seats]}))
			}
		})
	})
}
