//carom:derive

package sample

import (
	"maps"
	"reflect"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/released/record"
	"github.com/carom-physics/carom/phys3"
)

const (
	exact   = record.Exact
	derived = record.Derived
	rough   = record.Rough
)

// Describe records the run's state, and then steps on to record what only shows in time. It reads nothing that
// comes of a snapshot's caches or of the solver. It fails on a fault or an unpaired event, and leaves the world empty.
func (r *Run) Describe() (*record.Record, error) {
	all := record.New()
	all.Open = maps.Clone(r.open)
	describeWorld(all, r.world)
	if r.scene != nil {
		r.describeScene(all)
	}
	r.describeFuture(all)
	r.checkRemovals()
	return all, r.err
}

func describeWorld(all *record.Record, w *phys3.World) {
	s, stats := all.Of("world"), w.Stats()
	s.Note("Def", exact, w.Def())
	s.Note("Steps", exact, stats.Steps)
	s.Note("WaveTime", exact, w.WaveTime())
	s.Note("Counts", exact, []int{stats.Bodies, stats.AwakeBodies, stats.Shapes, stats.Joints, stats.Particles})
	s.Note("Ground", exact, w.Ground())
	s.Note("Bodies", exact, slices.Collect(w.Bodies()))
	s.Note("Joints", exact, slices.Collect(w.Joints()))
	s.Note("Fields", exact, slices.Collect(w.Fields()))
	s.Note("Systems", exact, slices.Collect(w.ParticleSystems()))

	owners := map[geom3.Geometry]phys3.Shape{}
	for _, b := range bodies(w) {
		describeBody(all, b)
		describeVehicle(all, b)
		for shape := range b.Shapes() {
			describeShape(all.Of("shape", shape.ID()), w, shape, owners)
		}
	}
	for j := range w.Joints() {
		describeJoint(all.Of("joint", j.ID()), j)
	}
	for f := range w.Fields() {
		s, def := all.Of("field", f.ID()), f.Def()
		s.Note("Def", exact, def)
		if def.Region != nil {
			describeGeometry(s, def.Region)
		}
	}
	for system := range w.ParticleSystems() {
		describeParticles(all, system)
	}
}

// bodies returns the ground, and then the others.
func bodies(w *phys3.World) []phys3.Body {
	return slices.Compact(slices.AppendSeq([]phys3.Body{w.Ground()}, w.Bodies()))
}

func describeBody(all *record.Record, b phys3.Body) {
	s := all.Of("body", b.ID())
	s.Note("Def", exact, b.Def())
	s.Note("Shapes", exact, slices.Collect(b.Shapes()))
	s.Note("Joints", exact, slices.Collect(b.Joints()))
	s.Note("Ignored", exact, slices.Collect(b.Ignored()))
	s.Note("Inertia", derived, b.Inertia())
	s.Note("Mass", derived, b.Mass())
	s.Note("Center", derived, b.CenterOfMass())
	s.Note("Momentum", derived, b.AngularMomentum())

	c, ok := b.Character()
	if !ok {
		return
	}
	s = all.Of("character", b.ID())
	s.Note("Def", exact, c.Def())
	s.Note("Velocity", exact, c.Velocity())
	state := c.State()
	s.Note("Pushes", exact, []geom3.Vec{state.Stride, state.Lag, state.Knock})
	s.Note("Moved", exact, state.Moved)
	if crush, crushed := c.Crushed(); crushed {
		s.Note("Crusher", exact, crush.Shape)
		s.Note("Crush", exact, []geom3.Vec{crush.Point, crush.Normal})
	}
	if footing, standing := c.Footing(); standing {
		describeFooting(all.Of("footing", b.ID()), footing)
		s.Note("Cell", exact, footing.Cell)
	}
	for i, bump := range slices.Collect(c.Bumps()) {
		describeFooting(all.Of("bump", b.ID(), i), bump)
	}
}

func describeFooting(s record.Subject, f phys3.Footing) {
	s.Note("Shape", exact, f.Shape)
	s.Note("Point", exact, f.Point)
	s.Note("Normal", exact, f.Normal)
	s.Note("Velocity", derived, f.Velocity)
}

// describeShape spells out a shared geometry once, at its owner: the first shape that has it.
func describeShape(s record.Subject, w *phys3.World, shape phys3.Shape, owners map[geom3.Geometry]phys3.Shape) {
	s.Note("Def", exact, shape.Def())
	s.Note("Body", exact, shape.Body())
	describeMaterials(s, shape)
	geometry := shape.Geometry()
	if _, endless := geometry.(geom3.Plane); !endless {
		near := w.OverlapBounds(shape.Bounds(), phys3.QueryFilter{Sensors: true}, nil)
		s.Note("Hidden", exact, !slices.Contains(near, shape))
	}
	owner, shared := owners[geometry]
	s.Note("Shares", exact, owner)
	if shared {
		return
	}
	if reflect.TypeOf(geometry).Kind() == reflect.Pointer {
		owners[geometry] = shape
	}
	describeGeometry(s, geometry)
}

func describeGeometry(s record.Subject, geometry geom3.Geometry) {
	switch g := geometry.(type) {
	case geom3.Box:
		s.Note("Box", exact, g.Size)
	case geom3.Capsule:
		s.Note("Capsule", exact, []float64{g.Radius, g.Length})
	case geom3.Plane:
		s.Note("Plane", exact, g.Normal)
	case *geom3.Grid:
		cells := slices.SortedFunc(g.Cells(), compareCells) // their order is the grid's own affair
		s.Note("Grid.CellSize", exact, g.CellSize())
		s.Note("Grid.Cells", exact, cells)
	default:
		describeOwnGeometry(s, g)
	}
}

func describeJoint(s record.Subject, j phys3.Joint) {
	a, b := j.Bodies()
	onA, onB := j.Frames()
	s.Note("Type", exact, j.Type().String())
	s.Note("Def", exact, j.Def())
	s.Note("Bodies", exact, []phys3.Body{a, b})
	s.Note("Frames", derived, []geom3.Pose{onA, onB})
	s.Note("Angle", derived, j.Angle())
	s.Note("Travel", derived, j.Travel())
	s.Note("Speed", derived, j.Speed())
	switch j.Type() {
	case phys3.DistanceJoint:
		s.Note("Length", exact, j.Length())
	case phys3.GearJoint:
		first, second := j.Geared()
		s.Note("Geared", exact, []phys3.Joint{first, second})
		s.Note("Ratio", exact, j.Ratio())
	case phys3.PulleyJoint:
		overA, overB := j.Over()
		s.Note("Over", exact, []geom3.Vec{overA, overB})
		s.Note("Ratio", exact, j.Ratio())
		s.Note("Length", exact, j.Length())
	case phys3.TargetJoint:
		s.Note("HoldsRotation", exact, j.HoldsRotation())
	case phys3.GeneralJoint:
		s.Note("Axes", exact, j.Axes())
		s.Note("AboutZ", derived, j.AxisPosition(phys3.AboutZ))
	default:
		describeOwnJoint(s, j)
	}
}

func describeParticles(all *record.Record, system phys3.ParticleSystem) {
	s := all.Of("system", system.ID())
	s.Note("Def", exact, system.Def())
	s.Note("Len", exact, system.Len())
	s.Note("Emitters", exact, slices.Collect(system.Emitters()))
	for e := range system.Emitters() {
		all.Of("emitter", e.ID()).Note("Def", exact, e.Def())
	}
	for i := range system.Len() {
		all.Of("particle", system.ID(), i).Note("At", derived, system.At(i))
	}
}
