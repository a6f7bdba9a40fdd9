//carom:derive

package replica

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/snapshot"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/d3/water"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/envelope"
	"github.com/carom-physics/carom/internal/optional"
	"github.com/carom-physics/carom/internal/packet"
	"github.com/carom-physics/carom/internal/simd"
)

// A welcome holds the mark of its release with the number of its subscription, and a deflated snapshot.
var welcome = envelope.Format{Name: "3D welcome", Magic: [8]byte([]byte("\x89Join 3D")), Version: 1, Sections: 2}

func releaseMark() []byte {
	var h digest.Hash
	for _, plan := range []interface{ Fingerprint() uint64 }{bodyLayout(), jointLayout(), fieldLayout(), systemLayout(), emitterLayout()} {
		h.Word(plan.Fingerprint())
	}
	return binary.LittleEndian.AppendUint64(nil, h.Sum())
}

func sessionOf(sections [][]byte) packet.Session {
	return packet.Session(crc32.Update(crc32.ChecksumIEEE(sections[0]), crc32.IEEETable, sections[1]))
}

// deflate shrinks a snapshot, whose bodies mostly repeat each other's settings.
func deflate(data []byte) []byte {
	var deflated bytes.Buffer
	// The level is valid, and a buffer takes all.
	w, _ := flate.NewWriter(&deflated, flate.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return deflated.Bytes()
}

// Join begins a subscription, and returns what its replica is to start from: the world without the bodies that are of no interest.
func (p *Publisher) Join(interest Interest) (*Subscription, []byte) {
	p.Look()
	s := &Subscription{Interest: interest, publisher: p, number: 1}
	s.follow()
	own := s.welcomeWorld()
	for class := range s.links {
		for i := range s.links[class] {
			l := &s.links[class][i]
			l.piece, l.has = 0, l.defined
			// The motions of other bodies stay due, as a removal may have woken them.
			if packet.Class(class) != packet.Body || l.id != 0 && own.Bodies[i].Type == store.Static {
				l.motion = 0
			}
		}
	}
	s.number, p.joined = 0, p.joined+1

	sections := [][]byte{binary.AppendUvarint(releaseMark(), p.joined), deflate(snapshot.Options{Known: p.Known, WithoutCaches: true}.Append(nil, own))}
	s.session = sessionOf(sections)
	return s, welcome.Append(nil, envelope.Bytes(sections[0]), envelope.Bytes(sections[1]))
}

// welcomeWorld returns a copy of the world with only what the replica is to have, and with joints that do not break.
func (s *Subscription) welcomeWorld() *sim.Sim {
	saved, own := new(sim.Sim), new(sim.Sim)
	s.publisher.World.SaveTo(saved)
	own.Init(saved.Settings, simd.Go, 1)
	own.Become(saved)
	for i := range own.BodySlots.All {
		if s.links[packet.Body][i].id == 0 {
			own.RemoveBody(i)
		}
	}
	for i := range own.Particles.EmitterSlots.All {
		if s.links[packet.Emitter][i].id == 0 {
			own.Particles.EmitterSlots.Free(i)
		}
	}
	for i := range own.Joints.Slots.All {
		def := &own.Joints.All[i].Def
		def.BreakForce, def.BreakTorque = optional.Float{}, optional.Float{}
	}
	forgetRemoved(own)
	return own
}

// forgetRemoved drops what a world remembers of the things that have left it, which would tell a replica of those that it is not to have.
func forgetRemoved(w *sim.Sim) {
	w.Events.Touches, w.Events.Visits, w.Water.Splashes = event.Log[event.Touch]{}, event.Log[event.Touch]{}, event.Log[water.Splash]{}
	for i := range int32(len(w.Bodies)) {
		if !w.BodySlots.Used(i) {
			w.Bodies[i].Tag = 0
		}
	}
	for i := range int32(len(w.Shapes)) {
		if !w.ShapeSlots.Used(i) {
			w.Shapes[i].Tag = 0
		}
	}
	for i := range int32(len(w.Joints.All)) {
		if !w.Joints.Slots.Used(i) {
			w.Joints.All[i].Def.Tag = 0
		}
	}
}

// largestState, in bytes, is the most of a snapshot that is inflated. It holds about a million bodies.
const largestState = 256 << 20

var errRelease = errors.New("the welcome is from another release of Carom")

// New makes a world what a welcome holds, and returns its replica. After an error the world is as it was.
func New(w *sim.Sim, data []byte, rules *snapshot.Rules, known *snapshot.Library) (*Replica, error) {
	_, sections, err := welcome.Open(data)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(sections[0], releaseMark()) {
		return nil, errRelease
	}
	state, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(sections[1])), largestState))
	if err != nil {
		return nil, fmt.Errorf("the welcome is invalid: %w", err)
	}
	restored, _, err := snapshot.Read(state, rules, known)
	if err != nil {
		return nil, err
	}
	w.Become(restored)
	return &Replica{Target: snapshot.NewTarget(w, rules, known), Session: sessionOf(sections)}, nil
}
