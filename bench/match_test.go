package main

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// A match is a 3D room in which some characters walk in circles among crates.
type match struct {
	world      *phys3.World
	characters []phys3.Character
}

func newMatch(players, crates int) *match {
	m := &match{world: phys3.NewWorld(phys3.WorldDef{Gravity: geom3.V(0, -9.81, 0), Workers: 1})}
	m.world.Ground().AddShape(geom3.Plane{Normal: geom3.V(0, 1, 0)}, phys3.ShapeDef{})
	for n := range crates {
		crate := m.world.AddBody(phys3.BodyDef{Position: geom3.V(float64(n/8)*2, 0.3, float64(n%8)*2)})
		crate.AddShape(geom3.Box{Size: geom3.V(0.6, 0.6, 0.6)}, phys3.ShapeDef{Density: phys3.Some(50)})
	}
	for n := range players {
		m.characters = append(m.characters, m.world.AddCharacter(phys3.CharacterDef{Position: geom3.V(float64(n/4)*6+1, 1, float64(n%4)*4+1)}))
	}
	return m
}

func (m *match) step() {
	const dt = 1.0 / 60
	for n, c := range m.characters {
		sin, cos := math.Sincos(float64(m.world.Stats().Steps)/40 + float64(n))
		c.Move(geom3.V(3*cos, c.Velocity().Y-9.81*dt, 3*sin), dt)
	}
	m.world.Step(dt)
}

// BenchmarkRoomsPerCore gives how many matches one core can run at 60 Hz: the moves and steps alone, and with a packet for each
// player in each tick. Sockets and the clients' work are left out. Each run is the first ten seconds, while the crates are in the way.
func BenchmarkRoomsPerCore(b *testing.B) {
	const ticks = 600
	for _, size := range [][2]int{{4, 25}, {32, 200}} {
		b.Run(fmt.Sprintf("%d_players_%d_crates", size[0], size[1]), func(b *testing.B) {
			var stepping, publishing time.Duration
			for b.Loop() {
				m := newMatch(size[0], size[1])
				link := newLink(b, m)
				for range ticks {
					start := time.Now()
					m.step()
					stepped := time.Now()
					link.send(b)
					stepping, publishing = stepping+stepped.Sub(start), publishing+time.Since(stepped)
					link.receive(b)
				}
			}
			seconds := float64(b.N) * ticks / 60
			b.ReportMetric(seconds/stepping.Seconds(), "stepped")
			b.ReportMetric(seconds/(stepping+publishing).Seconds(), "replicated")
		})
	}
}

// A link joins a match to a replica for each of its players.
type link struct {
	publisher *phys3.Publisher
	players   []player
}

type player struct {
	subscription *phys3.Subscription
	replica      *phys3.Replica
	packet, ack  []byte
}

func newLink(b *testing.B, m *match) *link {
	l := &link{publisher: phys3.NewPublisher(m.world, phys3.PublisherDef{})}
	for _, c := range m.characters {
		subscription, welcome := l.publisher.Join(phys3.Interest{Focus: c.Body()})
		replica, err := phys3.NewReplica(phys3.NewWorld(phys3.WorldDef{}), welcome, nil)
		if err != nil {
			b.Fatal(err)
		}
		l.players = append(l.players, player{subscription: subscription, replica: replica, ack: replica.Ack(nil)})
	}
	return l
}

func (l *link) send(b *testing.B) {
	l.publisher.Update()
	for n := range l.players {
		p := &l.players[n]
		if err := p.subscription.Acknowledge(p.ack); err != nil {
			b.Fatal(err)
		}
		p.packet = p.subscription.Packet(p.packet[:0])
	}
}

func (l *link) receive(b *testing.B) {
	for n := range l.players {
		p := &l.players[n]
		if _, err := p.replica.Apply(p.packet); err != nil {
			b.Fatal(err)
		}
		p.ack = p.replica.Ack(p.ack[:0])
	}
}
