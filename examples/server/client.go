package main

import (
	"context"
	"fmt"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/carom-physics/carom/phys3"
)

// lead is how many ticks a client runs ahead of the server's latest frame. It must cover the round trip,
// or moves come late. A real game would measure that.
const lead = 6

// A client shows its player's moves at once, and puts its guesses right when the server's word comes.
type client struct {
	conn  *websocket.Conn
	seat  int
	world *phys3.World // the prediction, which is what a game draws

	confirmed int          // the ticks that the server has spoken for
	latest    [seats]input // what everyone did in the last of those
	guesses   [lead]guess  // the ticks since, each at its number modulo lead
	rollbacks int
}

// A guess is a tick that was played before the server spoke.
type guess struct {
	before phys3.Checkpoint
	inputs [seats]input
	hash   uint64 // afterwards
}

func join(ctx context.Context, url string) (*client, error) {
	conn, _, err := websocket.Dial(ctx, url, nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(1 << 24)
	c := &client{conn: conn, world: phys3.NewWorld(phys3.WorldDef{})}
	var hello welcome
	err = wsjson.Read(ctx, conn, &hello)
	if err == nil {
		err = c.world.Restore(hello.Snapshot)
	}
	if err != nil {
		c.leave()
		return nil, err
	}
	c.seat, c.confirmed = hello.Seat, c.now()
	for range lead {
		c.predict(input{})
	}
	return c, nil
}

func (c *client) leave()   { _ = c.conn.CloseNow() }
func (c *client) now() int { return c.world.Stats().Steps }

// update waits for the server's next frame, and plays one more tick. It returns the move to send.
func (c *client) update(ctx context.Context, own input) (move, error) {
	var f frame
	if err := wsjson.Read(ctx, c.conn, &f); err != nil {
		return move{}, err
	}
	if err := c.confirm(f); err != nil {
		return move{}, err
	}
	m := move{Tick: c.now(), Input: own}
	c.predict(own)
	return m, nil
}

// predict plays a tick in which the others do what they were last known to.
func (c *client) predict(own input) {
	inputs := c.latest
	inputs[c.seat] = own
	c.play(inputs)
}

func (c *client) play(inputs [seats]input) {
	g := &c.guesses[c.now()%lead]
	c.world.Checkpoint(&g.before)
	advance(c.world, inputs)
	g.inputs, g.hash = inputs, c.world.Hash()
}

// confirm holds the oldest guess against the truth. If it was wrong, it plays that tick and all since again.
func (c *client) confirm(f frame) error {
	oldest := &c.guesses[c.confirmed%lead]
	c.latest = f.Inputs
	if oldest.inputs != f.Inputs {
		reached := c.now()
		c.world.Rollback(&oldest.before)
		c.rollbacks++
		for c.play(f.Inputs); c.now() < reached; {
			c.predict(c.guesses[c.now()%lead].inputs[c.seat])
		}
	}
	c.confirmed++
	if oldest.hash != f.Hash {
		return fmt.Errorf("tick %d: the world differs from the server's: do both run the same release?", c.confirmed)
	}
	return nil
}
