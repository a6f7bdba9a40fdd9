// Server is an authoritative game server with many rooms, and a client that predicts and rolls back.
// Its clients are bots, which roll their balls about at random.
//
//	go run ./server -rooms 50                              # then open http://localhost:7078/watch/
//	go run ./server -join ws://localhost:7078/rooms/0      # one more bot, in a process of its own
//	go run ./server -nats nats://localhost:4222            # one node of many: see docs/server.md
//
// The rules are in game.go, a room in room.go, and the rollback in client.go. A node (server.go) serves players (guest.go)
// and runs rooms (owner.go) under leases (lease.go) that are kept in NATS JetStream (store.go).
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

var (
	address  = flag.String("listen", "localhost:7078", "the `address` to serve")
	rooms    = flag.Int("rooms", 8, "how many rooms to fill with two bots each")
	watched  = flag.String("watch", "0", "the `room` that the viewer shows")
	joined   = flag.String("join", "", "do not serve, but play in the room at this `URL`; commas part its URLs on several nodes")
	natsURL  = flag.String("nats", "", "share the rooms with all nodes that use the NATS server at this `URL`")
	term     = flag.Duration("lease", 3*time.Second, "how long the rooms of a dead node wait for another")
	replicas = flag.Int("replicas", 1, "how many servers of a NATS cluster keep each log")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills
	var err error
	if *joined != "" {
		err = runBot(ctx, strings.Split(*joined, ",")...)
	} else {
		err = serve(ctx)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func serve(ctx context.Context) error {
	if *term < time.Second {
		return errors.New("-lease must be at least 1s")
	}
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		return err
	}
	options := storeOptions{term: *term, replicas: *replicas, storage: jetstream.FileStorage}
	var dial []nats.Option
	if *natsURL == "" {
		embedded, stop, err := embedNATS()
		if err != nil {
			return err
		}
		defer stop()
		dial, options.storage = append(dial, embedded), jetstream.MemoryStorage
	}
	shared, err := openStore(ctx, *natsURL, options, dial...)
	if err != nil {
		return err
	}
	s, err := newServer(shared, *watched)
	if err != nil {
		return err
	}
	defer s.stop()

	for n := range 2 * *rooms {
		go func() {
			if err := runBot(ctx, fmt.Sprintf("ws://%s/rooms/%d", listener.Addr(), n/2)); err != nil {
				log.Printf("a bot of room %d: %v", n/2, err)
			}
		}()
	}
	log.Printf("watch room %s at http://%s/watch/", *watched, listener.Addr())
	web := &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = web.Close() })
	if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// runBot plays until the context ends.
func runBot(ctx context.Context, urls ...string) error {
	c, err := join(ctx, urls...)
	if err != nil {
		return err
	}
	defer c.leave()
	for in := (input{}); ctx.Err() == nil; in = whim(in, rand.IntN) {
		if err := c.step(ctx, in); err != nil && ctx.Err() == nil {
			return err
		}
	}
	return nil
}

// whim returns a bot's next input, which is mostly its last.
func whim(last input, below func(n int) int) input {
	if below(15) > 0 {
		return last
	}
	return input{X: int8(below(201) - 100), Z: int8(below(201) - 100), Jump: below(4) == 0}
}
