//carom:derive

package tour

import (
	"fmt"
	"hash/fnv"
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

func noteAll[T any](t *tour, topic string, all iter.Seq[T]) {
	for value := range all {
		t.Note(topic, value)
	}
}

func (t *tour) noteEvents() {
	noteAll(t, "touches", t.Touches())
	noteAll(t, "impacts", t.Impacts())
	noteAll(t, "visits", t.Visits())
	noteAll(t, "breaks", t.Breaks())
	noteAll(t, "sleepers", t.FellAsleep())
	noteAll(t, "faults", t.Faults())
	noteAll(t, "blasts", t.Blasts())
}

// noteState notes the hash, and what is computed only when asked for.
func (t *tour) noteState() {
	t.Note("hash", t.Hash())
	noteAll(t, "moved", t.Moved())
	for b := range t.Bodies() {
		t.Note("bodies", b.Pose(), b.InterpolatedPose(0.3), b.VelocityAt(xy(1, 2)), b.AngularMomentum(), b.KineticEnergy(), b.Rotation().Angular())
		noteAll(t, "contacts", b.Contacts())
	}
	for j := range t.Joints() {
		t.Note("joints", j.Force(), j.Torque(), j.Angle(), j.Travel())
		if j.Type() == phys3.DistanceJoint {
			t.Note("joints", j.Length())
		}
	}
	for s := range t.ParticleSystems() {
		if s.Len() > 0 {
			t.Note("particles", s.AppendPositions(nil, xy(1, 2)), s.AppendVelocities(nil), s.AppendAges(nil), s.AppendSizes(nil), s.AppendColors(nil))
		}
	}
}

// resume notes the bytes of a snapshot, and goes on from them in a new world as well as in this one.
// Machines that agree on both can therefore resume each other's snapshots.
func (t *tour) resume(name string) {
	saved, sum := t.Snapshot(nil), fnv.New64a()
	sum.Write(saved)
	t.Note("snapshots", len(saved), sum.Sum64())

	resumed := phys3.NewWorld(phys3.WorldDef{})
	if err := resumed.Restore(saved); err != nil {
		panic(fmt.Errorf("3D %s: %w", name, err))
	}
	for range resumedSteps {
		t.Step(tick)
		resumed.Step(tick)
	}
	t.Note("resumed", resumed.Hash())
	if resumed.Hash() != t.Hash() {
		panic(fmt.Sprintf("3D %s: the restored world parted from the saved one", name))
	}
}

// ask puts every kind of query about the space round a point, every few steps.
func (t *tour) ask(center geom3.Vec, reach float64) {
	solids := everySolid()
	t.every(3, func() {
		from, to := center.Add(t.vec(reach)).Add(xy(0, reach)), center.Add(t.vec(reach)).Add(xy(0, -reach))
		solid, filter := solids[t.random.Int32N(int32(len(solids)))], phys3.QueryFilter{Sensors: t.within(1) > 0}
		pose := geom3.Pose{Position: from, Rotation: geom3.Turn(t.spin(2))}
		if hit, ok := t.CastRay(from, to, filter); ok {
			t.Note("rays", hit, t.CastRayAll(from, to, filter, nil))
			pose := geom3.Pose{Position: hit.Point, Rotation: pose.Rotation}
			t.Note("overlaps", t.OverlapShape(solid, pose, filter, nil), t.OverlapPoint(hit.Point.AddScaled(hit.Normal, -0.01), filter, nil))
			t.Note("overlaps", t.OverlapBounds(geom3.Bounds{Min: hit.Point, Max: hit.Point}.Grow(1), filter, nil))
		}
		if hit, ok := t.CastShape(solid, pose, to, filter); ok {
			t.Note("casts", hit)
		}
		if hit, ok := t.ClosestPoint(from, 2*reach, filter); ok {
			t.Note("nearest", hit)
		}
	})
}
