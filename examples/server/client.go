package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/carom-physics/carom/phys3"
)

// lead is how many ticks a client runs ahead of the server's latest frame. It must cover the round trip,
// or moves come late. A real game would measure that.
const lead = 6

var errOutOfStep = errors.New("the world differs from the server's: do both run the same release?")

// A client shows its player's moves at once, and puts its guesses right when the server's word comes.
type client struct {
	urls     []string      // of the room, on each node
	node     int           // which of them is in use
	ticket   string        // a secret that brings it back to its seat
	patience time.Duration // with a silent node

	conn  *websocket.Conn
	seat  int
	world *phys3.World // the prediction, which is what a game draws

	confirmed int         // the ticks that the server has spoken for
	latest    frame       // its word on the last of those
	guesses   [lead]guess // the ticks since, each at its number modulo lead
	rollbacks int
}

// A guess is a tick that was played before the server spoke.
type guess struct {
	before phys3.Checkpoint
	inputs [seats]input
	hash   uint64 // afterwards
}

// join enters a room through the first of its URLs that lets it in.
func join(ctx context.Context, urls ...string) (*client, error) {
	c := &client{urls: urls, ticket: rand.Text(), patience: 5 * time.Second, world: phys3.NewWorld(phys3.WorldDef{})}
	var errs []error
	for _, address := range urls {
		err := c.connect(ctx, address, time.Minute)
		if err == nil {
			return c, nil
		}
		errs = append(errs, err)
		c.node++
	}
	return nil, errors.Join(errs...)
}

// rejoin tries the nodes in turn, for as long as the seat may be kept.
func (c *client) rejoin(ctx context.Context) error {
	_ = c.conn.CloseNow()
	for start := time.Now(); ; time.Sleep(silence) {
		c.node = (c.node + 1) % len(c.urls)
		err := c.connect(ctx, c.urls[c.node], c.patience)
		if err == nil || ctx.Err() != nil || time.Since(start) > 2*grace*time.Second {
			return err
		}
	}
}

// connect shows the ticket at a node, and starts anew from the snapshot in its welcome.
func (c *client) connect(ctx context.Context, address string, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	target, err := url.Parse(address)
	if err != nil {
		return err
	}
	query := target.Query()
	query.Set("ticket", c.ticket)
	target.RawQuery = query.Encode()
	conn, _, err := websocket.Dial(ctx, target.String(), nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		return err
	}
	conn.SetReadLimit(1 << 24)
	var hello welcome
	err = wsjson.Read(ctx, conn, &hello)
	if err == nil {
		err = c.world.Restore(hello.Snapshot)
	}
	if err != nil {
		_ = conn.CloseNow()
		return err
	}
	c.conn, c.seat, c.confirmed, c.latest = conn, hello.Seat, c.now(), frame{Hash: c.world.Hash()}
	for range lead {
		c.predict(input{})
	}
	return nil
}

// leave gives up the seat, which a connection that merely breaks does not.
func (c *client) leave() { _ = c.conn.Close(websocket.StatusNormalClosure, "") }

func (c *client) now() int { return c.world.Stats().Steps }

// step plays a tick and sends its move. If the node has gone or fallen silent, it rejoins instead.
func (c *client) step(ctx context.Context, own input) error {
	// A read that is cut short breaks the connection, and so would leave no way to give up the seat.
	soon, cancel := context.WithTimeout(context.WithoutCancel(ctx), c.patience)
	defer cancel()
	m, err := c.update(soon, own)
	if err == nil {
		err = send(soon, c.conn, m)
	}
	if err == nil || errors.Is(err, errOutOfStep) {
		return err
	}
	return c.rejoin(ctx)
}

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
	inputs := c.latest.Inputs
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
	c.latest = f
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
		return fmt.Errorf("tick %d: %w", c.confirmed, errOutOfStep)
	}
	return nil
}
