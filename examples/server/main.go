// Server is an authoritative game server with many rooms, and a client that predicts and rolls back.
// Its clients are bots, which roll their balls about at random.
//
//	go run ./server -rooms 50                              # then open http://localhost:7078/watch/
//	go run ./server -join ws://localhost:7078/rooms/0      # one more bot, in a process of its own
//
// The rules are in game.go, the server in room.go and server.go, and the rollback in client.go.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"time"
)

func main() {
	address := flag.String("listen", "localhost:7078", "the `address` to serve")
	rooms := flag.Int("rooms", 8, "how many rooms to fill with two bots each")
	watched := flag.String("watch", "0", "the `room` that the viewer shows")
	url := flag.String("join", "", "do not serve, but play in the room at this `URL`")
	flag.Parse()
	if *url != "" {
		log.Fatal(runBot(*url))
	}

	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	for n := range 2 * *rooms {
		go func() { log.Print(runBot(fmt.Sprintf("ws://%s/rooms/%d", listener.Addr(), n/2))) }()
	}
	log.Printf("watch room %s at http://%s/watch/", *watched, listener.Addr())
	log.Fatal((&http.Server{Handler: newServer(*watched), ReadHeaderTimeout: time.Minute}).Serve(listener))
}

func runBot(url string) error {
	ctx := context.Background()
	c, err := join(ctx, url)
	if err != nil {
		return err
	}
	defer c.leave()
	for in := (input{}); ; in = whim(in, rand.IntN) {
		m, err := c.update(ctx, in)
		if err == nil {
			err = send(ctx, c.conn, m)
		}
		if err != nil {
			return err
		}
	}
}

// whim returns a bot's next input, which is mostly its last.
func whim(last input, below func(n int) int) input {
	if below(15) > 0 {
		return last
	}
	return input{X: int8(below(201) - 100), Z: int8(below(201) - 100), Jump: below(4) == 0}
}
