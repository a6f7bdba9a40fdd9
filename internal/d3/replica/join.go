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

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/snapshot"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/envelope"
	"github.com/carom-physics/carom/internal/optional"
	"github.com/carom-physics/carom/internal/packet"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
)

// An Interest says which bodies a replica is to have. The public type documents its fields.
type Interest struct {
	Focus  slot.Handle
	Center geom3.Vec
	Radius float64
	Where  func(body int32) bool
}

// lingering times the radius is where a body leaves the area. One that moves along its edge would otherwise be born again and again.
const lingering = 1.125

// holds reports whether a replica is to have a body, which it may have already.
func (in *Interest) holds(st *store.Store, i int32, has bool) bool {
	b, center, radius := &st.Bodies[i], in.Center, in.Radius
	if i == store.Ground || in.Focus == st.BodySlots.Handle(i) {
		return true
	}
	if st.BodySlots.Holds(in.Focus) {
		center = st.Bodies[in.Focus.Index].Pose.Position
	}
	if has {
		radius *= lingering
	}
	return (radius == 0 || b.Type == store.Static || reaches(st, i, center, radius)) && (in.Where == nil || in.Where(i))
}

// reaches reports whether a body's origin, or a ball round one of its shapes, is within a radius of a point.
func reaches(st *store.Store, body int32, center geom3.Vec, radius float64) bool {
	distance := st.Bodies[body].Pose.Position.Dist(center)
	for i := range st.ShapesOf.All(body) {
		if s := &st.Shapes[i]; distance <= radius+s.Def.Pose.Position.Len()+s.Form.Reach(geom3.Vec{}) {
			return true
		}
	}
	return distance <= radius
}

// A welcome holds the mark of its release with the number of its subscription, and a deflated snapshot.
var welcome = envelope.Format{Name: "3D welcome", Magic: [8]byte([]byte("\x89Join 3D")), Version: 1, Sections: 2}

func releaseMark() []byte {
	return binary.LittleEndian.AppendUint64(nil, bodyLayout().Fingerprint()^jointLayout().Fingerprint()>>1)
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
	s.listDue()

	saved, own := new(sim.Sim), new(sim.Sim)
	p.World.SaveTo(saved)
	own.Init(saved.Settings, simd.Go, 1)
	own.Become(saved)
	for i := range own.BodySlots.All {
		// Motions stay due, as a removal may wake the neighbours.
		l := &s.bodies[i]
		l.piece = 0
		if l.id == 0 {
			own.RemoveBody(i)
		} else if own.Bodies[i].Type == store.Static {
			l.motion = 0
		}
	}
	for i := range own.Joints.Slots.All {
		j := &own.Joints.All[i]
		s.joints[i].piece, j.Def.BreakForce, j.Def.BreakTorque = 0, optional.Float{}, optional.Float{}
	}
	s.number, p.joined = 0, p.joined+1

	sections := [][]byte{binary.AppendUvarint(releaseMark(), p.joined), deflate(snapshot.Options{Known: p.Known, WithoutCaches: true}.Append(nil, own))}
	s.session = sessionOf(sections)
	return s, welcome.Append(nil, envelope.Bytes(sections[0]), envelope.Bytes(sections[1]))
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
	r := &Replica{Session: sessionOf(sections)}
	r.Target = snapshot.Target{
		World: w, Rules: rules, Known: known,
		Bodies: slot.NewTranslation(&w.BodySlots), Shapes: slot.NewTranslation(&w.ShapeSlots), Joints: slot.NewTranslation(&w.Joints.Slots),
	}
	return r, nil
}
