package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/time/rate"
)

const (
	// silence is how long a room may say nothing before its players' nodes try for its lease.
	silence = 100 * time.Millisecond
	// moveRate is how many moves are read from a player in a second, so that none can crowd the others out of the inbox.
	moveRate = 8 * hertz
)

// A guest is one player's connection to a node. It passes moves to the room's owner, and frames back from the feed.
type guest struct {
	*server
	id        string
	room, key string
	ticket    string
}

// play serves one player for as long as it stays.
func (s *server) play(w http.ResponseWriter, request *http.Request) {
	g := guest{server: s, id: rand.Text(), room: request.PathValue("name")}
	g.key = keyOf(g.room)
	if ticket := request.URL.Query().Get("ticket"); ticket != "" {
		g.ticket = keyOf(ticket)
	}
	if !s.enter(g.key) {
		http.Error(w, "the server is full", http.StatusServiceUnavailable)
		return
	}
	defer s.exit(g.key)
	ctx, hangUp := context.WithCancel(request.Context())
	defer hangUp()
	defer context.AfterFunc(s.running, hangUp)()
	mayReturn := g.ticket != ""
	defer func() {
		if !mayReturn && s.running.Err() == nil {
			g.tell(note{Leave: true})
		}
	}()

	var a answer
	feed, err := s.nats.SubscribeSync(feedOf(g.key))
	if err == nil {
		defer func() { _ = feed.Unsubscribe() }()
		a, err = g.join(ctx)
	}
	if err != nil {
		http.Error(w, "the room does not answer", http.StatusServiceUnavailable)
		return
	}
	if a.Welcome.Seat < 0 {
		http.Error(w, "the room is full", http.StatusConflict)
		return
	}
	conn, err := websocket.Accept(w, request, nil)
	if err != nil {
		mayReturn = mayReturn && a.Returning // a refused request holds no new seat
		return                               // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	go func() {
		defer hangUp()
		g.passMoves(ctx, conn)
	}()
	if send(ctx, conn, a.Welcome) == nil {
		g.passFrames(ctx, conn, feed, a.Sequence)
	}
}

// tell sends a note to the owner. If it is lost, a join is repeated, a move is as if late, and a seat is freed after its grace.
func (g *guest) tell(n note) {
	n.Guest = g.id
	_ = publish(g.nats, inboxOf(g.key), n)
}

// join asks for a seat until an owner answers. It waits long enough for the lease of a dead one to expire.
func (g *guest) join(ctx context.Context) (a answer, err error) {
	ctx, cancel := context.WithTimeout(ctx, g.term+grace*time.Second)
	defer cancel()
	answers, err := g.nats.SubscribeSync("carom.guest." + g.id)
	if err != nil {
		return a, err
	}
	defer func() { _ = answers.Unsubscribe() }()
	for ctx.Err() == nil {
		g.claim(g.room)
		g.tell(note{Join: answers.Subject, Ticket: g.ticket})
		m, err := answers.NextMsg(silence)
		if err == nil {
			err = json.Unmarshal(m.Data, &a)
		}
		if !errors.Is(err, nats.ErrTimeout) {
			return a, err
		}
	}
	return a, ctx.Err()
}

func (g *guest) passMoves(ctx context.Context, conn *websocket.Conn) {
	for limiter := rate.NewLimiter(moveRate, moveRate); limiter.Wait(ctx) == nil; {
		var m move
		if err := wsjson.Read(ctx, conn, &m); err != nil {
			if websocket.CloseStatus(err) == websocket.StatusNormalClosure {
				g.tell(note{Leave: true})
			}
			return
		}
		g.tell(note{Move: &m})
	}
}

// passFrames sends the ticks that follow an entry, whoever writes them. It ends if the player misses one or loses its seat.
func (g *guest) passFrames(ctx context.Context, conn *websocket.Conn, feed *nats.Subscription, last uint64) {
	for told := time.Now(); ctx.Err() == nil; {
		if time.Since(told) > time.Second {
			told = time.Now()
			g.tell(note{})
		}
		m, err := feed.NextMsg(silence)
		if errors.Is(err, nats.ErrTimeout) {
			g.claim(g.room)
			continue
		} else if err != nil {
			return // the player has fallen behind by more than the horizon
		}
		sequence, _ := strconv.ParseUint(m.Header.Get(jetstream.SequenceHeader), 10, 64)
		previous, _ := strconv.ParseUint(m.Header.Get(jetstream.LastSequenceHeader), 10, 64)
		if sequence <= last {
			continue
		}
		var e struct { // of an entry, what needs decoding here
			Frame   json.RawMessage
			Players *roster
		}
		if previous != last || json.Unmarshal(m.Data, &e) != nil || e.Players != nil && e.Players.seatOf(g.id) < 0 {
			return
		}
		if e.Frame != nil && send(ctx, conn, e.Frame) != nil {
			return
		}
		last = sequence
	}
}

func send(ctx context.Context, conn *websocket.Conn, message any) error {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	return wsjson.Write(ctx, conn, message)
}
