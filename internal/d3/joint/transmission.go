//carom:derive

package joint

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/direct"
	"github.com/carom-physics/carom/internal/d3/impact"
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
	js.All[i].Geared, js.All[i].Ratio = geared, ratio
	js.mesh(i)
	return i
}

// Geared returns the joints of a gear, and none for another type.
func (js *Set) Geared(i int32) []int32 {
	if js.All[i].Type != Gear {
		return nil
	}
	return js.All[i].Geared[:]
}

// Reeve runs a new pulley's rope, taut, over two points of the world.
func (js *Set) Reeve(i int32, over [2]geom3.Vec, ratio float64) {
	js.All[i].Over, js.All[i].Ratio = over, ratio
	js.All[i].Length = js.RopeInUse(i)
}

// SetRatio changes that of a gear, which meshes anew where its joints are.
func (js *Set) SetRatio(i int32, ratio float64) {
	if j := &js.All[i]; ratio != j.Ratio {
		j.Ratio = ratio
		js.mesh(i)
		js.Forget(i)
		js.Wake(i)
	}
}

// mesh has a gear go on from where its joints are.
func (js *Set) mesh(i int32) {
	j := &js.All[i]
	j.Phase = js.Coordinate(j.Geared[1]) - float64(j.Ratio*js.Coordinate(j.Geared[0]))
}

// RopeInUse returns the length of a pulley's first side plus Ratio times that of its second, in m.
func (js *Set) RopeInUse(i int32) float64 {
	j := &js.All[i]
	a, b := js.Frames(i)
	return a.Position.Dist(j.Over[0]) + float64(j.Ratio*b.Position.Dist(j.Over[1]))
}

// eachGear calls do for those that turn with a joint, which may remove that one.
func (js *Set) eachGear(i int32, do func(js *Set, gear int32)) {
	if !js.All[i].Type.HasCoordinate() {
		return
	}
	for n := len(js.followed) - 1; n >= 0; n-- {
		if gear := js.followed[n]; js.All[gear].Type == Gear && slices.Contains(js.All[gear].Geared[:], i) {
			do(js, gear)
		}
	}
}

// Describe returns the legs of a gear or a pulley. It reports false if one of their bodies is out of play.
func (js *Set) Describe(i int32) (t impact.Transmission, inPlay bool) {
	all, j, own := js.deps.Store.Bodies, &js.All[i], js.Mounts[i].Bodies
	t.Length, inPlay = j.Length, true
	for n := range t.Legs {
		leg := &t.Legs[n]
		if ground := &all[store.Ground]; j.Type == Pulley {
			over := geom3.Pose{Position: ground.CenterPose().Unapply(j.Over[n])}
			*leg = direct.Leg{A: store.Ground, B: own[n], Frames: [2]geom3.Pose{over, js.CenteredFrames(i)[n]}, Along: direct.Spanning, Share: [...]float64{-1, -j.Ratio}[n]}
		} else {
			bodies := js.Mounts[j.Geared[n]].Bodies
			*leg = direct.Leg{A: bodies[0], B: bodies[1], Frames: js.CenteredFrames(j.Geared[n]), Share: [...]float64{-j.Ratio, 1}[n], Swapped: bodies[0] == own[n]}
			if js.All[j.Geared[n]].Type == Slider {
				leg.Along = direct.Sliding
			}
		}
		inPlay = inPlay && all[leg.A].InPlay && all[leg.B].InPlay
	}
	return t, inPlay
}

// prepareTransmissions gives the solver the rows of the gears and pulleys that are awake.
func (js *Set) prepareTransmissions() {
	js.deps.Solver.ClearTransmissions()
	for _, i := range js.followed {
		j := &js.All[i]
		if !j.Type.Transmits() || !j.Engaged || !js.deps.Store.Bodies[js.DynamicBody(i)].Awake() {
			continue
		}
		if whole, inPlay := js.Describe(i); inPlay {
			t := solver.Transmission{Joint: i, Legs: whole.Legs}
			js.enrol(&t)
			if j.Type == Pulley {
				size := js.sizeOf(i)
				t.Value, t.Tolerance, t.PushSpeed = j.Length-js.RopeInUse(i), size*tuning.SlopPerSize, size*tuning.PushSpin
			} else {
				js.measureMesh(&t)
			}
			js.deps.Solver.AddTransmission(&t)
		}
	}
}

// enrol lists the bodies of a transmission's legs, and has the legs name them by their places there.
func (js *Set) enrol(t *solver.Transmission) {
	st := js.deps.Store
	var listed [len(t.Bodies)]int32
	for n := range t.Legs {
		for _, end := range [...]*int32{&t.Legs[n].A, &t.Legs[n].B} {
			body, place := *end, slices.Index(listed[:t.Count], *end)
			if place < 0 {
				place, listed[t.Count], t.Count = t.Count, body, t.Count+1
				t.Bodies[place] = solver.Member{Row: st.Row(body), Pose: st.Bodies[body].CenterPose()}
			}
			// Only a dynamic body of the gear's own ties the rest of its joint into the island.
			if st.IsDynamic(body) && st.IsDynamic(js.Mounts[t.Joint].Bodies[n]) {
				t.Bodies[place].Moves = true
			}
			*end = int32(place)
		}
	}
}

// sizeOf returns that of a joint's smaller dynamic body, in m.
func (js *Set) sizeOf(i int32) float64 {
	all, bodies := js.deps.Store.Bodies, js.Mounts[i].Bodies
	return fmath.Min(dynamicSize(&all[bodies[0]]), dynamicSize(&all[bodies[1]]))
}

// measureMesh finds how far a gear is out of mesh, and how far it may be.
func (js *Set) measureMesh(t *solver.Transmission) {
	j := &js.All[t.Joint]
	t.Value = -j.Phase
	for n, i := range j.Geared {
		length, share := 1.0, t.Legs[n].Share
		if t.Legs[n].Along == direct.Sliding {
			length = js.sizeOf(t.Joint)
		}
		coordinate := js.Coordinate(i)
		if js.All[i].Type == Hinge && !js.All[i].Engaged {
			js.deps.Solver.SetJointTwist(i, coordinate) // the solver does not count its turns
		}
		t.Value += float64(share * coordinate)
		scale := math.Abs(share) * length
		t.Tolerance, t.PushSpeed = fmath.Max(t.Tolerance, scale*tuning.SagAngle), fmath.Max(t.PushSpeed, scale*tuning.PushSpin)
	}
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
