//carom:derive

package phys3

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/replica"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// A PublisherDef holds the settings of a [Publisher].
type PublisherDef struct {
	// Known is geometry that every replica has, and that is therefore only named.
	Known *Library
	// Exact sends every bit of a motion, in about three times the bytes. Otherwise each point of a body is rounded to a
	// millimetre, or to a quarter of a percent of its size if that is less.
	Exact bool
	// MaxBytes bounds a packet. What does not fit goes first in the next. A body whose new shapes or edits fit
	// no packet makes one longer by their size. The default is 1200, which one datagram carries on any network.
	MaxBytes int
}

// A Publisher tells replicas, on other machines, of the bodies, characters, vehicles, joints, fields and emitters of a world.
// It changes nothing in that world. It and its subscriptions are for one goroutine at a time.
type Publisher struct {
	world *World
	inner replica.Publisher
}

// NewPublisher returns a publisher of a world. It panics if def is invalid.
func NewPublisher(w *World, def PublisherDef) *Publisher {
	const defaultMaxBytes = 1200
	must("NewPublisher", check.Range("MaxBytes", float64(def.MaxBytes), 0, check.Unlimited))
	return &Publisher{w, replica.Publisher{World: &w.sim, Known: def.Known.orNil(), Exact: def.Exact, MaxBytes: cmp.Or(def.MaxBytes, defaultMaxBytes)}}
}

// Update takes in what has changed in the world. Call it after each step, before the packets of that tick.
func (p *Publisher) Update() { p.inner.Look() }

// An Interest says which bodies a replica is to have. It also has the ground, every field and particle system, and the joints
// and emitters whose bodies it has. The zero value is all of them.
type Interest struct {
	// Focus, such as the player's own body, is always of interest, and is sent ahead of its turn. The area is round it.
	Focus Body
	// Center is that of the area while there is no Focus.
	Center geom3.Vec
	// Radius, unless it is zero, leaves out the bodies that are farther off, but for static ones. In m.
	Radius float64
	// Where, unless it is nil, leaves out the bodies for which it returns false. It must not change the world.
	Where func(Body) bool
}

func (in *Interest) inner(call string, w *World) replica.Interest {
	must(call, cmp.Or(check.Vec("Center", in.Center, tuning.MaxLength), check.Range("Radius", in.Radius, 0, check.Unlimited)))
	inner := replica.Interest{Focus: in.Focus.in(w), Center: in.Center, Radius: in.Radius}
	if where := in.Where; where != nil {
		inner.Where = func(i int32) bool { return where(w.body(i)) }
	}
	return inner
}

// A Subscription is a publisher's end of the link to one [Replica]. To end it, drop it.
type Subscription struct {
	world *World
	inner *replica.Subscription
}

// Join begins a subscription. The welcome is for [NewReplica], and must reach it whole. It panics if interest is invalid.
func (p *Publisher) Join(interest Interest) (s *Subscription, welcome []byte) {
	inner, welcome := p.inner.Join(interest.inner("Join", p.world))
	return &Subscription{p.world, inner}, welcome
}

// SetInterest changes which bodies the replica is to have. It panics if interest is invalid.
func (s *Subscription) SetInterest(interest Interest) {
	s.inner.Interest = interest.inner("SetInterest", s.world)
}

// Packet appends to buffer a packet for [Replica.Apply], with the changes that the replica has not acknowledged.
// It may be lost, late, repeated or damaged on the way.
func (s *Subscription) Packet(buffer []byte) []byte { return s.inner.Append(buffer) }

// Acknowledge takes in a [Replica.Ack], which may come from anywhere. A damaged one gives an error, and changes nothing.
func (s *Subscription) Acknowledge(ack []byte) error {
	if err := s.inner.Acknowledge(ack); err != nil {
		return fmt.Errorf("phys3: the acknowledgement: %w", err)
	}
	return nil
}

// A Replica keeps a world in line with that of a [Publisher]. The game goes on stepping the world, and may add bodies of its own.
// Do not roll it back to before a packet that added, changed or removed anything: only motion is sent again.
type Replica struct {
	world *World
	inner *replica.Replica
}

// NewReplica makes a world what the welcome of [Publisher.Join] holds, as [World.Restore] does, and returns its replica.
// The library may be nil. After an error, which may be a [*MissingGeometryError], the world is as it was.
func NewReplica(w *World, welcome []byte, known *Library) (*Replica, error) {
	inner, err := replica.New(&w.sim, welcome, &snapshotRules, known.orNil())
	if err != nil {
		return nil, readError(err)
	}
	return &Replica{w, inner}, nil
}

// Apply applies a packet, which may come from anywhere, and keeps the contacts, warm starts and sleep of all that agrees with it.
// It reports false, and changes nothing, for a packet that is damaged or no later than the last. Only the first is an error.
// After a [*MissingGeometryError] the rest of the packet has been applied, and what is missing comes again until the library has it.
func (r *Replica) Apply(packet []byte) (applied bool, err error) {
	applied, err = r.inner.Apply(packet)
	if err != nil {
		return applied, readError(fmt.Errorf("the packet: %w", err))
	}
	return applied, nil
}

// Ack appends to buffer an acknowledgement of the latest packets, for [Subscription.Acknowledge]. Send one in each tick.
func (r *Replica) Ack(buffer []byte) []byte { return r.inner.AppendAck(buffer) }

// Step returns the publisher's [Stats.Steps] as of the last packet that was applied.
func (r *Replica) Step() int { return r.inner.Step }

// Born visits the bodies that the last Apply added: they are new, or have come into the area of interest.
func (r *Replica) Born() iter.Seq[Body] { return r.bodies(&r.inner.Born) }

// Removed visits the bodies that the last Apply removed.
func (r *Replica) Removed() iter.Seq[Body] { return r.bodies(&r.inner.Removed) }

// Corrected visits the bodies whose motion the last Apply changed. If the player's is one, repeat the moves since [Replica.Step].
func (r *Replica) Corrected() iter.Seq[Body] { return r.bodies(&r.inner.Corrected) }

func (r *Replica) bodies(list *[]slot.Handle) iter.Seq[Body] {
	return func(yield func(Body) bool) {
		for _, h := range *list {
			if !yield(Body{r.world, h}) {
				return
			}
		}
	}
}

// Body returns the replica's body for one of the publisher's, and reports whether it has that. Their IDs may differ.
func (r *Replica) Body(id BodyID) (Body, bool) {
	i, exists := r.inner.Bodies.Index(uint64(id))
	if !exists {
		return Body{}, false
	}
	return r.world.body(i), true
}

// ID undoes [Replica.Body]. It is zero for a body that the game added or that is gone.
func (r *Replica) ID(b Body) BodyID {
	if b.world != r.world || !b.Valid() {
		return 0
	}
	return BodyID(r.inner.Bodies.ID(b.slot.Index))
}

// Joint is [Replica.Body] for a joint.
func (r *Replica) Joint(id JointID) (Joint, bool) {
	i, exists := r.inner.Joints.Index(uint64(id))
	if !exists {
		return Joint{}, false
	}
	return r.world.joint(i), true
}
