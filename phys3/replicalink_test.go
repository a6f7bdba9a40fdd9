//carom:derive

package phys3

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A wire carries messages one way. A bad one loses a fifth, damages and repeats a twentieth each, and delays each by 3 to 9 ticks.
type wire struct {
	bad    *rand.Rand
	now    int
	parcel []parcel
}

type parcel struct {
	due     int
	data    []byte
	damaged bool
}

func (w *wire) send(data []byte) {
	if w.bad == nil {
		w.parcel = append(w.parcel, parcel{data: data})
		return
	}
	p := parcel{due: w.now + 3 + w.bad.IntN(7), data: data}
	switch fate := w.bad.IntN(20); {
	case fate < 4:
		return
	case fate == 4:
		p.data[w.bad.IntN(len(data))] ^= 1 << w.bad.IntN(8)
		p.damaged = true
	case fate == 5:
		w.parcel = append(w.parcel, parcel{due: p.due + 5, data: data})
	}
	w.parcel = append(w.parcel, p)
}

// deliver hands on what is due, and fails unless just the damaged gives an error.
func (w *wire) deliver(t testing.TB, take func([]byte) error) {
	t.Helper()
	w.now++
	w.parcel = slices.DeleteFunc(w.parcel, func(p parcel) bool {
		if p.due > w.now {
			return false
		}
		if err := take(p.data); (err != nil) != p.damaged {
			t.Fatalf("a message that is damaged (%v) gives the error %v", p.damaged, err)
		}
		return true
	})
}

// A client is a replica at the far end of two wires.
type client struct {
	*Replica
	w            *World
	subscription *Subscription
	down, up     wire
	bytes        int
	largest      int
}

func join(t testing.TB, p *Publisher, interest Interest, known *Library, bad *rand.Rand) *client {
	t.Helper()
	subscription, welcome := p.Join(interest)
	c := &client{w: NewWorld(WorldDef{}), subscription: subscription, down: wire{bad: bad}, up: wire{bad: bad}}
	replica, err := NewReplica(c.w, welcome, known)
	if err != nil {
		t.Fatal(err)
	}
	c.Replica = replica
	return c
}

// exchange is the traffic of one tick.
func (c *client) exchange(t testing.TB) {
	t.Helper()
	packet := c.subscription.Packet(nil)
	c.bytes, c.largest = c.bytes+len(packet), max(c.largest, len(packet))
	c.down.send(packet)
	c.down.deliver(t, func(data []byte) error {
		_, err := c.Apply(data)
		return err
	})
	c.up.send(c.Ack(nil))
	c.up.deliver(t, c.subscription.Acknowledge)
}

func (c *client) twin(t testing.TB, b Body) Body {
	t.Helper()
	twin, exists := c.Body(b.ID())
	if !exists || c.ID(twin) != b.ID() {
		t.Fatalf("the replica has no body %d", b.ID())
	}
	return twin
}

// serve runs a server and its clients for some ticks. Each client steps its own world too.
func serve(t testing.TB, p *Publisher, ticks int, clients ...*client) {
	t.Helper()
	for range ticks {
		p.world.Step(tick)
		p.Update()
		for _, c := range clients {
			c.w.Step(tick)
			c.exchange(t)
		}
	}
}
