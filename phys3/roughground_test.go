package phys3

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// addBowl adds bumpy ground that rises toward its border, and returns a function that gives its height.
func addBowl(w *World, rng *rand.Rand) (heightAt func(geom3.Vec) float64) {
	cell, bumps, phase := []float64{0.15, 0.4, 1.2}[rng.IntN(3)], []float64{0.03, 0.15, 0.4}[rng.IntN(3)], 6*rng.Float64()
	ground := w.Ground().AddShape(terrainOf(int(36/cell), cell, func(x, z float64) float64 {
		return bumps*math.Sin(1.4*x+phase)*math.Cos(1.1*z-0.3*x) + 0.015*((x-18)*(x-18)+(z-18)*(z-18))
	}), ShapeDef{})
	return func(at geom3.Vec) float64 {
		hit, _ := w.sim.Shapes[ground.slot.Index].CastRay(&geom3.Pose{}, geom3.V(at.X, 100, at.Z), xy(0, -200))
		return hit.Point.Y
	}
}

// throwPolytope adds a box, a plank, a rock or a log at random, and returns the corners of each of its shapes.
func throwPolytope(w *World, rng *rand.Rand) (Body, []geom3.Vec) {
	random := func(scale float64) geom3.Vec {
		return geom3.V(rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()).Scale(scale)
	}
	kind, size := rng.IntN(4), 0.3+rng.Float64()
	var corners []geom3.Vec
	for n := range 8 {
		corners = append(corners, geom3.V(float64(n&1)-0.5, float64(n>>1&1)-0.5, float64(n>>2)-0.5).Scale(size))
		if kind == 1 {
			corners[n] = corners[n].Mul(geom3.V(4, 0.3, 1.5))
		}
	}
	if kind == 2 {
		for range 12 {
			corners = append(corners, random(1).Unit().Scale(0.8*size))
		}
	}
	def := BodyDef{Position: geom3.V(18, 5, 18).Add(random(0.5)), Rotation: geom3.Turn(random(2)), Velocity: random(2), AngularVelocity: random(2)}
	def.Velocity.Y -= 12 * rng.Float64()
	body, hull := w.AddBody(def), made(geom3.NewHull(corners))
	for n := range 1 + 4*(kind/3) {
		body.AddShape(hull, ShapeDef{Position: xy(size*float64(n-2*(kind/3)), 0)})
	}
	return body, corners
}

// A tumble is how a thrown polytope fared, in its own sizes.
type tumble struct {
	gained        float64 // energy, as a height
	deepest, last float64
	asleep        bool
}

func tumbleOnRoughGround(seed uint64, steps int) (r tumble) {
	rng, w := rand.New(rand.NewPCG(seed, 17)), NewWorld(earthDef())
	heightAt := addBowl(w, rng)
	body, corners := throwPolytope(w, rng)
	least := totalEnergy(w)
	for ; steps > 0 && !r.asleep; steps-- {
		w.Step(tick)
		size := w.sim.Bodies[body.slot.Index].Size
		r.last, r.asleep, least = 0, w.Stats().AwakeBodies == 0, min(least, totalEnergy(w))
		for part := range body.Shapes() {
			for _, corner := range corners {
				at := part.Pose().Apply(corner)
				r.last = max(r.last, (heightAt(at)-at.Y)/size)
			}
		}
		r.gained, r.deepest = max(r.gained, (totalEnergy(w)-least)/(body.Mass()*earthG*size)), max(r.deepest, r.last)
	}
	return r
}

// The impact pass lets a body that does not bounce sink by a tenth of its size, and push-out then lifts it.
func TestPolytopesOnRoughGroundGainNoEnergyStayOnTopAndComeToRest(t *testing.T) {
	for seed := range uint64(40) {
		if r := tumbleOnRoughGround(seed, 900); !(r.gained < 0.05 && r.deepest < 0.11 && r.last < 0.005 && r.asleep) {
			t.Errorf("seed %d: %+v", seed, r)
		}
	}
}

// The middles of these planks come to lie behind the plane of a slope that their ends are over.
func TestTheFarSideOfASlopePullsNoPlankDown(t *testing.T) {
	for _, seed := range []uint64{147, 168, 214} {
		near(t, "the energy gained, as a height in sizes", tumbleOnRoughGround(seed, 150).gained, 0, 0.01)
	}
}

// These logs spin on fine ground. They have more footholds than contacts, and the deepest all lie round one corner.
func TestASpinningLogIsHeldAtTheCornerThatItLandsOn(t *testing.T) {
	for _, seed := range []uint64{169, 303, 391} {
		near(t, "the depth, in sizes", tumbleOnRoughGround(seed, 60).deepest, 0, 0.02)
	}
}

// tubeOf returns a tube along z, of so many sides and rings. Only one that is wound alike is smooth ground.
func tubeOf(radius, length float64, sides, rings int, woundAlike bool) geom3.Geometry {
	var vertices []geom3.Vec
	var triangles [][3]int
	for n := range sides * (rings + 1) {
		vertices = append(vertices, turnedBy(2*math.Pi*float64(n%sides)/float64(sides)).Apply(xyz(radius, 0, length*(float64(n/sides)/float64(rings)-0.5))))
		if next := n/sides*sides + (n+1)%sides; n >= sides {
			triangles = append(triangles, [3]int{n, next, n - sides}, [3]int{next, next - sides, n - sides})
			if last := &triangles[len(triangles)-1]; !woundAlike {
				last[0], last[1] = last[1], last[0]
			}
		}
	}
	return made(geom3.NewMesh(vertices, triangles))
}

// The tube is straight along the way, so every edge that a crate crosses is an internal one.
func TestACrateSlidesAlongATubeInsideOrOnTopWithoutCatching(t *testing.T) {
	for _, speed := range []float64{0.5, 5, 40, 110} {
		for _, height := range []float64{-1.6, 2.26} {
			for n, yaw := range []float64{0, 0, 0.3, 0.3} {
				w := NewWorld(earthDef())
				w.Ground().AddShape(tubeOf(2, 200, 26, 333, n%2 == 0), ShapeDef{Friction: Some(0)})
				crate := addSolid(w, geom3.Box{Size: xyz(0.9, 0.5, 0.9)}, BodyDef{Position: xyz(0, height, -90), Rotation: geom3.Turn(aboutXYZ(0, yaw, 0))}, ShapeDef{})
				runFor(w, 0.4)
				crate.SetVelocity(xyz(0, 0, speed))
				runFor(w, 1.5)
				near(t, fmt.Sprint("the speed at height ", height, " and yaw ", yaw), crate.Velocity().Z, speed, 1e-3*speed)
			}
		}
	}
}

func TestCratesStayInATurningTube(t *testing.T) {
	w := NewWorld(earthDef())
	w.AddBody(BodyDef{Type: Kinematic, AngularVelocity: aboutZ(1.5)}).AddShape(tubeOf(2, 40, 20, 30, true), ShapeDef{})
	var crates []Body
	for n := range 12 {
		crates = append(crates, addSolid(w, geom3.Box{Size: xyz(0.3+0.1*float64(n), 0.4, 0.6)}, BodyDef{Position: xyz(0, -1, 2*float64(n-6))}, ShapeDef{}))
	}
	farthest := 0.0
	runEach(w, 10, func() {
		for n, crate := range crates {
			for _, corner := range []geom3.Vec{{X: 1, Y: 1, Z: 1}, {X: -1, Y: 1, Z: -1}, {X: 1, Y: -1, Z: -1}, {X: -1, Y: -1, Z: 1}} {
				at := crate.Pose().Apply(corner.Mul(xyz(0.15+0.05*float64(n), 0.2, 0.3)))
				farthest = max(farthest, math.Hypot(at.X, at.Y))
			}
		}
	})
	near(t, "the farthest corner from the axis", farthest, 2, 0.04) // a tenth of a crate's size
}

// The planes of the mounds' sides cross the crate's way, but the mounds are beside it.
func TestACrateSlidesPastMoundsOnFlatGround(t *testing.T) {
	for seed := range uint64(30) {
		rng, w := rand.New(rand.NewPCG(seed, 5)), NewWorld(earthDef())
		w.Ground().AddShape(terrainOf(160, 0.25, func(x, z float64) float64 {
			if math.Abs(z-20) < 0.6 {
				return 0
			}
			return 0.06 * rng.Float64()
		}), ShapeDef{Friction: Some(0)})
		speed := 5 + 55*rng.Float64()
		crate := addSolid(w, geom3.Box{Size: xyz(0.8, 0.5, 0.8+0.19*rng.Float64())}, BodyDef{Position: xyz(1, 0.25, 20), Velocity: xy(speed, 0)}, ShapeDef{})
		runFor(w, 0.6)
		nearVec(t, fmt.Sprint("seed ", seed, ": the velocity"), crate.Velocity(), xy(speed, 0), 1e-3*speed)
	}
}
