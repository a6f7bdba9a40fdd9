//carom:derive

package phys3

import (
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

// addRagdoll adds a figure of ten parts, 1.6 m tall, with its hips at a point.
func addRagdoll(w *World, hips, velocity geom3.Vec, shape ShapeDef) {
	part := func(from, to geom3.Vec, radius, mass float64) Body {
		def := BodyDef{Position: hips.Add(from.Lerp(to, 0.5)), Rotation: space.FrameAlong(to.Sub(from)), Velocity: velocity, Mass: mass}
		return addSolid(w, geom3.Capsule{Radius: radius, Length: from.Dist(to) - radius}, def, shape)
	}
	stiff := JointDef{Limits: Between(-1, 1), Motor: Motor{MaxForce: 1}}
	trunk := part(origin, xy(0, 0.5), 0.1, 30)
	addPin(w, trunk, part(xy(0, 0.55), xy(0, 0.75), 0.1, 5), hips.Add(xy(0, 0.55)), stiff)
	for _, limb := range [][2]geom3.Vec{{xy(0.1, 0.45), xy(0.3, 0)}, {xy(-0.1, 0.45), xy(-0.3, 0)}, {xy(0.09, 0), xy(0.05, -0.4)}, {xy(-0.09, 0), xy(-0.05, -0.4)}} {
		root, middle := limb[0], limb[0].Add(limb[1])
		upper := part(root, middle, 0.05, 4)
		addPin(w, trunk, upper, hips.Add(root), stiff)
		addHinge(w, upper, part(middle, middle.Add(limb[1]), 0.05, 2), hips.Add(middle), stiff)
	}
}

func TestThrownRagdollsStayWholeAndComeToRest(t *testing.T) {
	for _, c := range []struct{ speed, restitution float64 }{{3, 0}, {30, 0}, {10, 0.5}} {
		w, random := NewWorld(earthDef()), gunner{rand.New(rand.NewPCG(1, 2))}
		addRoom(w, 10)
		for n := range 4 {
			addRagdoll(w, xyz(4+1.5*float64(n%2), 1.5+2*float64(n/2), 5), random.direction().Scale(c.speed), ShapeDef{Restitution: c.restitution})
		}
		start, gap, gained := totalEnergy(w), 0.0, 0.0
		runEach(w, 3, func() {
			gap, gained = max(gap, widestGap(w)), max(gained, totalEnergy(w)-start)
		})
		near(t, "the widest gap", gap, 0, 0.1) // the thickness of a limb
		near(t, "the energy gained", gained, 0, 0.01*start)
		runUntilAsleep(t, w, 15)
	}
}

// Joints that contradict each other, or that a kinematic body overpowers, must strain and no more.
func TestImpossibleJointsNeitherHangNorExplode(t *testing.T) {
	for seed := range uint64(40) {
		w, random := NewWorld(earthDef()), gunner{rand.New(rand.NewPCG(seed, 3))}
		addRoom(w, 10)
		middle := xyz(5, 5, 5)
		bodies := []Body{w.Ground(), w.AddBody(BodyDef{Type: Kinematic, Position: middle, Velocity: random.direction()})}
		for range 8 {
			def := BodyDef{Position: middle.AddScaled(random.direction(), 2), Mass: 0.1 + 10*random.Float64()}
			body := addSolid(w, cubeOf(0.4), def, ShapeDef{Restitution: float64(seed % 2)})
			for range 1 + seed%3 {
				other := bodies[random.IntN(len(bodies))]
				everyJoin[random.IntN(len(everyJoin))](w, other, body, def.Position.Add(random.direction()), JointDef{})
			}
			bodies = append(bodies, body)
		}
		fastest := 0.0
		runEach(w, 1, func() {
			if w.Stats().Steps%10 == 1 {
				aim := bodies[2+random.IntN(8)].Position()
				from := middle.AddScaled(random.direction(), 4)
				shoot(w, from, aim.Sub(from).Unit().Scale(100), 0.05, ShapeDef{})
			}
			for body := range w.Faults() {
				t.Fatalf("seed %d: body %d left the range of numbers", seed, body.ID())
			}
			for _, body := range bodies {
				fastest = max(fastest, body.Velocity().Len())
			}
		})
		near(t, "the greatest speed", fastest, 0, 100)
	}
}
