//carom:derive

package joint

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Transmission is what only a gear or a pulley has.
type Transmission struct {
	Ratio  float64
	Geared [2]int32     // a gear's joints
	Phase  float64      // a gear's second coordinate, less Ratio times its first
	Over   [2]geom3.Vec // a pulley's points in the world
}

// Transmits reports whether a type is a gear or a pulley.
func (t Type) Transmits() bool { return t == Gear || t == Pulley }

// HasCoordinate reports whether a type moves in only one way, so that it may have a gear or a ratchet.
func (t Type) HasCoordinate() bool { return t == Hinge || t == Slider }

// Coordinate returns a hinge's angle or a slider's travel.
func (js *Set) Coordinate(i int32) float64 {
	if js.All[i].Type == Hinge {
		return js.Angle(i)
	}
	return js.Travel(i)
}

// AddGear gears two different joints together. It joins a body of each, so that all that it moves is one island.
func (js *Set) AddGear(geared [2]int32, ratio float64, def *Def) int32 {
	st := js.deps.Store
	var ends [2]int32
	for n, i := range geared {
		bodies := js.Mounts[i].Bodies
		ends[n] = 2*i + 1
		if !st.IsDynamic(bodies[1]) && st.IsDynamic(bodies[0]) {
			ends[n]--
		}
	}
	if js.Other(ends[0]^1) == js.Other(ends[1]^1) {
		if st.IsDynamic(js.Other(ends[1])) {
			ends[1] ^= 1
		} else {
			ends[0] ^= 1
		}
	}
	var bodies [2]int32
	var frames [2]geom3.Pose
	for n, end := range ends {
		bodies[n] = js.Other(end ^ 1)
		frames[n] = st.Bodies[bodies[n]].Pose.Mul(js.Mounts[end/2].Frames[end%2])
	}
	i := js.Add(Gear, bodies, frames, def)
	js.All[i].Geared = geared
	js.SetRatio(i, ratio)
	return i
}

// Reeve runs a new pulley's rope, taut, over two points of the world.
func (js *Set) Reeve(i int32, over [2]geom3.Vec, ratio float64) {
	js.All[i].Over, js.All[i].Ratio = over, ratio
	js.All[i].Length = js.RopeInUse(i)
}

// SetRatio changes that of a gear, which meshes anew where its joints are.
func (js *Set) SetRatio(i int32, ratio float64) {
	if j := &js.All[i]; ratio != j.Ratio {
		j.Ratio, j.Phase = ratio, js.Coordinate(j.Geared[1])-float64(ratio*js.Coordinate(j.Geared[0]))
		js.Forget(i)
		js.Wake(i)
	}
}

// RopeInUse returns the length of a pulley's first side plus Ratio times that of its second, in m.
func (js *Set) RopeInUse(i int32) float64 {
	j := &js.All[i]
	a, b := js.Frames(i)
	return a.Position.Dist(j.Over[0]) + float64(j.Ratio*b.Position.Dist(j.Over[1]))
}

// removeGears removes those that turn with a joint.
func (js *Set) removeGears(i int32) {
	for n := len(js.followed) - 1; n >= 0; n-- {
		if gear := js.followed[n]; js.All[gear].Type == Gear && slices.Contains(js.All[gear].Geared[:], i) {
			js.Remove(gear)
		}
	}
}

// prepareTransmissions gives the solver the rows of the gears and pulleys that are awake.
func (js *Set) prepareTransmissions() {
	js.deps.Solver.ClearTransmissions()
	for _, i := range js.followed {
		j := &js.All[i]
		if !j.Type.Transmits() || !j.Engaged || !js.deps.Store.Bodies[js.DynamicBody(i)].Awake() {
			continue
		}
		t := solver.Transmission{Joint: i}
		if j.Type == Pulley {
			js.describePulley(&t)
		} else if !js.describeGear(&t) {
			continue
		}
		js.deps.Solver.AddTransmission(&t)
	}
}

// termOf returns a body's term in a transmission, and adds it if there is none.
func (js *Set) termOf(t *solver.Transmission, body int32, moves bool) *solver.Term {
	st := js.deps.Store
	b, row := &st.Bodies[body], st.Row(body)
	n := slices.IndexFunc(t.Terms[:t.Count], func(term solver.Term) bool { return term.Row == row })
	if n < 0 {
		n, t.Terms[t.Count].Row = t.Count, row
		t.Count++
	}
	term := &t.Terms[n]
	if moves && b.Type == store.Dynamic {
		term.Moves, term.InverseMass = true, b.Locks.Linear(space.Uniform(b.InverseMass))
		b.Inertia.SetInverse(&term.InverseInertia, b.LeastMoment(), b.Pose.Rotation, b.Locks)
	}
	return term
}

// sizeOf returns that of a joint's smaller dynamic body, in m.
func (js *Set) sizeOf(i int32) float64 {
	all, bodies := js.deps.Store.Bodies, js.Mounts[i].Bodies
	return fmath.Min(dynamicSize(&all[bodies[0]]), dynamicSize(&all[bodies[1]]))
}

func (js *Set) describePulley(t *solver.Transmission) {
	j, m, size := &js.All[t.Joint], &js.Mounts[t.Joint], js.sizeOf(t.Joint)
	t.Rope, t.Value = true, j.Length-js.RopeInUse(t.Joint)
	t.Tolerance, t.PushSpeed = size*tuning.SlopPerSize, size*tuning.PushSpin
	for side, share := range [...]float64{1, j.Ratio} {
		b, end := &js.deps.Store.Bodies[m.Bodies[side]], js.termOf(t, m.Bodies[side], true)
		anchor := b.Pose.Apply(m.Frames[side].Position)
		end.Arm, end.Span, end.Share = movingArm(b, anchor.Sub(b.Center)), j.Over[side].Sub(anchor), share
		end.Aim()
	}
	t.OnB.Linear = t.Terms[1].Jacobian.Linear
}

// describeGear reports false if a body of the gear's joints is out of play.
func (js *Set) describeGear(t *solver.Transmission) bool {
	st, j, own := js.deps.Store, &js.All[t.Joint], js.Mounts[t.Joint].Bodies
	t.Value = -j.Phase
	for n, share := range [...]float64{-j.Ratio, 1} {
		i := j.Geared[n]
		onA, onB := js.Frames(i)
		unit, length := solver.Velocity{}, 1.0
		if js.All[i].Type == Hinge {
			unit.Angular, _ = space.Swung(onA.Rotation, onB.Rotation)
		} else {
			unit.Linear, length = onA.Rotation.Apply(geom3.Vec{Y: 1}), js.sizeOf(t.Joint)
		}
		for side, sign := range [...]float64{-share, share} {
			body := js.Mounts[i].Bodies[side]
			b := &st.Bodies[body]
			if !b.InPlay {
				return false
			}
			// Only a dynamic body of the gear's own ties the rest of its joint into the island.
			term, part := js.termOf(t, body, st.IsDynamic(own[n])), solver.Velocity{Linear: unit.Linear.Scale(sign), Angular: space.Scale(unit.Angular, sign)}
			turn := space.Add(part.Angular, movingArm(b, onB.Position.Sub(b.Center)).Cross(part.Linear))
			term.Jacobian = solver.Velocity{Linear: term.Jacobian.Linear.Add(part.Linear), Angular: space.Add(term.Jacobian.Angular, turn)}
			if n == 1 && body == own[1] {
				t.OnB = part
			}
		}
		coordinate := js.Coordinate(i)
		if js.All[i].Type == Hinge && !js.All[i].Engaged {
			js.deps.Solver.SetJointTwist(i, coordinate) // the solver does not count its turns
		}
		t.Value += float64(share * coordinate)
		scale := math.Abs(share) * length
		t.Tolerance, t.PushSpeed = fmath.Max(t.Tolerance, scale*tuning.SagAngle), fmath.Max(t.PushSpeed, scale*tuning.PushSpin)
	}
	return true
}

func (t *Transmission) hash(h *digest.Hash) {
	h.Ints(t.Geared[0], t.Geared[1])
	h.Floats(t.Ratio, t.Phase)
	space.HashVec(h, t.Over[0])
	space.HashVec(h, t.Over[1])
}

// MaxRatio bounds a ratio, and its inverse. The solver's float32 would lose the slower side of a greater one.
const MaxRatio = 1e6

// CheckRatio returns an error if a gear or a pulley cannot have a ratio. That of a gear may be negative.
func CheckRatio(t Type, ratio float64) error {
	if t == Gear && ratio < 0 {
		return check.Range("ratio", ratio, -MaxRatio, -1/MaxRatio)
	}
	return check.Range("ratio", ratio, 1/MaxRatio, MaxRatio)
}
