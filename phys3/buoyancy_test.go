//carom:derive

package phys3

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

func TestABoxFloatsAtItsDraughtAndSleeps(t *testing.T) {
	atEveryRate(t, func(t *testing.T, dt float64) {
		for _, density := range []float64{1, 100, 400, 800} {
			w, _ := seaWorld(Water{})
			raft := addFloater(w, geom3.Box{Size: xyz(3, 0.5, 2)}, density, BodyDef{Position: xy(0, 1), Rotation: turnedBy(0.3)})
			stepFor(w, dt, 20, nil)
			near(t, "the draught", 0.25-raft.Position().Y, 0.5*density/fresh, 0.002*density/fresh)
			near(t, "the list", space.Len(raft.Rotation().Angular()), 0, 0.002)
			if !raft.Asleep() {
				t.Errorf("at a density of %v it is still awake", density)
			}
		}
	})
}

// heave returns the period of a raft that is let go 5 cm above its draught, and the share of that swing which one period leaves.
func heave(dt, draught float64, water Water) (period, kept float64) {
	w, _ := seaWorld(water)
	raft := addFloater(w, geom3.Box{Size: xyz(4, 1, 4)}, draught*fresh, BodyDef{Position: xy(0, 0.55-draught), NoSleep: true})
	var times, heights []float64 // at which it turns round
	now, before := 0.0, 0.0
	stepFor(w, dt, 4, func() {
		speed := raft.Velocity().Y
		if before*speed < 0 {
			times, heights = append(times, now+dt*before/(before-speed)), append(heights, raft.Position().Y-0.5+draught)
		}
		now, before = now+dt, speed
	})
	return (times[4] - times[0]) / 2, heights[1] / 0.05
}

func TestABoxHeavesWithThePeriodOfItsDraught(t *testing.T) {
	const draught = 0.4
	want := 2 * math.Pi * math.Sqrt(draught/earthG)
	atEveryRate(t, func(t *testing.T, dt float64) {
		period, kept := heave(dt, draught, Water{Drag: Some(0)})
		near(t, "the period without drag", period, want, 0.005*want)
		near(t, "the swing that is kept without drag", kept, 1, 0.05)
		period, kept = heave(dt, draught, Water{})
		near(t, "the period", period, want, 0.02*want) // damping lengthens it
		near(t, "the swing that is kept", kept, 0.33, 0.05)
	})
}

// A box that is half under water has a metacentric height of width²/(6·height) - height/4.
func TestABoxStaysUprightOnlyIfItsMetacentreIsAboveItsCentre(t *testing.T) {
	edge := math.Sqrt(1.5)
	for _, width := range []float64{1.04 * edge, 0.96 * edge} {
		w, _ := seaWorld(Water{})
		box := addFloater(w, geom3.Box{Size: xyz(width, 1, 6)}, fresh/2, BodyDef{Rotation: turnedBy(0.05), NoSleep: true})
		runFor(w, 90)
		// Below the edge it lolls where the wall-sided formula gives no righting lever.
		radius := width * width / 6
		near(t, fmt.Sprintf("the heel at a width of %.3f m", width), math.Abs(zOf(box.Rotation().Angular())), math.Atan(math.Sqrt(max(2*(0.25-radius)/radius, 0))), 0.005)
	}
}

func TestBallastRightsAHullAndAHighLoadCapsizesIt(t *testing.T) {
	for height, want := range map[float64]float64{-1: 1, 1: -1} {
		w, _ := seaWorld(Water{})
		hull := addFloater(w, geom3.Box{Size: xyz(1, 0.6, 3)}, 100, BodyDef{Rotation: turnedBy(1.2)})
		hull.AddShape(geom3.Box{Size: xyz(0.2, 0.2, 3)}, ShapeDef{Position: xy(0, height), Density: Some(7800)})
		runUntilAsleep(t, w, 60)
		near(t, "the rise of its mast", hull.Rotation().Apply(xy(0, 1)).Y, want, 0.001)
		near(t, "the mass that it displaces", displaced(hull), hull.Mass(), 0.005*hull.Mass())
	}
}

// countSubmerged measures what is under water by asking about each point of a lattice, which is skewed so that no face lies along it.
func countSubmerged(w *World, b Body) (volume float64, center geom3.Vec) {
	const points, reach = 40000, 1.1
	steps := map[int]geom3.Vec{2: xy(0.7548776662466927, 0.5698402909980532), 3: xyz(0.8191725133961645, 0.6710436067037893, 0.5497004779019703)}[dimensions]
	var wet float64
	for s := range b.Shapes() {
		form, pose := &s.get("").Form, s.Pose()
		for n := range points {
			var at geom3.Vec
			for _, axis := range []geom3.Vec{xyz(1, 0, 0), xyz(0, 1, 0), xyz(0, 0, 1)} {
				_, part := math.Modf(float64(n) * steps.Dot(axis))
				at = at.AddScaled(axis, (part-0.5)*reach)
			}
			at = pose.Apply(at)
			if form.Contains(&pose, at) {
				if _, found := w.WaterAt(at); found {
					wet, center = wet+1, center.Add(at)
				}
			}
		}
	}
	return wet / points * math.Pow(reach, dimensions), center.Scale(1 / wet)
}

func TestTheSubmergedVolumeAndItsCentreAreTrueForEveryShape(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	waters := map[string]func(w *World){
		"a sea":           func(w *World) { addFloor(w, ShapeDef{Water: Water{Density: fresh}}) },
		"a pool's corner": func(w *World) { addPool(w, xy(-0.1, -0.3), xy(5, 0)) },
		"three pools": func(w *World) {
			addPool(w, xy(-5, -5), xy(0.1, 0))
			addPool(w, xy(0.1, -5), xy(5, 0))
			addPool(w, xy(-0.2, -0.1), xy(0.3, 0.2))
		},
	}
	for _, name := range []string{"a sea", "a pool's corner", "three pools"} {
		solids := everySolid(1)
		for n := range len(solids) + 1 {
			w := NewWorld(earthDef())
			waters[name](w)
			b := w.AddBody(BodyDef{Position: xy(0, 0.3*random.Float64()-0.15), Rotation: geom3.Turn(aboutXYZ(random.Float64(), random.Float64(), 3*random.Float64()))})
			if n < len(solids) {
				b.AddShape(solids[n], ShapeDef{})
			} else { // a compound of them all
				for k, solid := range solids {
					b.AddShape(solid, ShapeDef{Position: xy(1.5*float64(k-2), 0.1), Rotation: turnedBy(float64(k))})
				}
			}
			volume, center := b.Submerged()
			wantVolume, wantCenter := countSubmerged(w, b)
			near(t, fmt.Sprintf("the volume of shape %d in %s", n, name), volume, wantVolume, 0.005*b.Mass())
			nearVec(t, fmt.Sprintf("the centre of shape %d in %s", n, name), center, wantCenter, 0.005*max(1, 3*float64(n/len(solids))))
		}
	}
}

func TestAShapeUnderWaterDisplacesExactlyItsVolume(t *testing.T) {
	for n, solid := range everySolid(1) {
		for _, seam := range []float64{0.1, 4} {
			w := NewWorld(earthDef())
			addPool(w, xy(-9, -9), xy(seam, 0))
			addPool(w, xy(seam, -9), xy(9, 0))
			b := addFloater(w, solid, 1, BodyDef{Position: xy(0, -3), Rotation: turnedBy(0.7)})
			volume, center := b.Submerged()
			near(t, fmt.Sprint("the volume of shape ", n), volume, b.Mass(), 1e-9)
			nearVec(t, fmt.Sprint("the centre of shape ", n), center, b.CenterOfMass(), 1e-9)
		}
	}
}

func TestACubeSinksOrRisesAtItsTerminalSpeed(t *testing.T) {
	const size = 0.2
	coefficient := 4*tuning.PressureDrag + 4*dimensions*tuning.SkinDrag
	near(t, "a cube's drag coefficient", coefficient, 1.05, 0.02)
	atEveryRate(t, func(t *testing.T, dt float64) {
		for _, c := range [][2]float64{{7800, 1}, {2000, 1}, {2000, 4}, {1, 1}} {
			density, drag := c[0], c[1]
			w, _ := seaWorld(Water{Drag: Some(drag)})
			cube := addFloater(w, cubeOf(size), density, BodyDef{Position: xy(0, -100)})
			stepFor(w, dt, 4, nil)
			want := math.Sqrt(2 * earthG * size * math.Abs(density-fresh) / (fresh * coefficient * drag))
			near(t, "the speed", cube.Velocity().Y, math.Copysign(want, fresh-density), 0.015*want)
		}
	})
}

func TestAKeelTurnsASidePushIntoHeadway(t *testing.T) {
	leeway := func(keel bool) float64 {
		w, _ := seaWorld(Water{})
		sub := addFloater(w, geom3.Box{Size: xyz(0.3, 0.3, 0.3)}, fresh, BodyDef{Position: xy(0, -50), FixedRotation: true})
		if keel {
			sub.AddShape(boxOf(4, 0.01), ShapeDef{Position: xy(0, -0.5), Density: Some(fresh)})
		}
		runEach(w, 10, func() { sub.ApplyForce(xy(200, -200)) })
		return -sub.Velocity().Y / sub.Velocity().X
	}
	near(t, "the leeway without a keel", leeway(false), 1, 1e-6)
	near(t, "the leeway with one", leeway(true), 0, 0.15)
}

func TestAHullInSectionsHasTheDragOfOneInAPiece(t *testing.T) {
	speed := func(sections int, gap float64) float64 {
		w, _ := seaWorld(Water{})
		hull, length := w.AddBody(BodyDef{FixedRotation: true}), 5/float64(sections)
		for n := range sections {
			hull.AddShape(boxOf(length, 1), ShapeDef{Position: xy(float64(n)*(length+gap), 0), Density: Some(fresh / 2)})
			w.Step(tick) // so that it has been wet with fewer
		}
		runEach(w, 15, func() { hull.ApplyForce(xy(20000, 0)) })
		return hull.Velocity().X
	}
	whole := speed(1, 0)
	near(t, "its speed in five sections", speed(5, 0.001), whole, 0.01*whole)
	near(t, "its speed with water between them", speed(5, 0.1), whole/2, 0.05*whole)
}

// A blade is dragged through the water by a motor, which must bear the whole of its drag however light the blade is.
func TestAPaddleBitesFaceOnAndSlipsEdgeOn(t *testing.T) {
	const speed = 2
	atEveryRate(t, func(t *testing.T, dt float64) {
		pull := func(density, angle float64) float64 {
			w, _ := seaWorld(Water{})
			blade := addFloater(w, boxOf(0.01, 1), density, BodyDef{Position: xy(0, -5), Rotation: turnedBy(angle)})
			rail := w.AddSlider(w.Ground(), blade, blade.Position(), xy(1, 0), JointDef{Motor: Motor{Speed: speed, MaxForce: 1e6}})
			stepFor(w, dt, 1, nil)
			return math.Abs(rail.Force().X)
		}
		const plate = fresh * speed * speed / 2
		for _, density := range []float64{1, 700} {
			near(t, "the pull face on", pull(density, 0), 1.03*plate, 0.02*plate)
			near(t, "the pull edge on", pull(density, math.Pi/2), 0.035*plate, 0.01*plate)
		}
	})
}

func TestAPaddleWheelDrivesABoat(t *testing.T) {
	atEveryRate(t, func(t *testing.T, dt float64) {
		w, _ := seaWorld(Water{})
		hull := addFloater(w, geom3.Box{Size: xyz(5, 0.5, 2)}, 200, BodyDef{Position: xy(0, 0.15)})
		wheel := w.AddBody(BodyDef{Position: xy(-3.3, 0.35)})
		for n := range 3 {
			wheel.AddShape(boxOf(1.4, 0.03), ShapeDef{Rotation: turnedBy(float64(n) * math.Pi / 3), Density: Some(50)})
		}
		w.AddJoint(HingeJoint, hull, wheel, frameAboutZ(xy(-3.3, 0.2)), frameAboutZ(xy(0, 0)), JointDef{Motor: Motor{Speed: -4, MaxForce: 1e5}})
		stepFor(w, dt, 12, nil)
		if speed := hull.Velocity().X; speed < 1 || speed > 4*0.7 {
			t.Errorf("it makes %v m/s, and the tips of its paddles %v", speed, 4*0.7)
		}
	})
}

func TestAnyFloaterSettlesWithoutHopping(t *testing.T) {
	floaters := map[string]geom3.Geometry{
		"beach ball": ballOf(0.2), "plank": geom3.Box{Size: xyz(2, 0.02, 0.3)}, "sheet": boxOf(1, 0.002),
		"crumb": cubeOf(0.002), "bead": ballOf(0.002), "barge": geom3.Box{Size: xyz(200, 10, 40)},
	}
	atEveryRate(t, func(t *testing.T, dt float64) {
		for name, geometry := range floaters {
			for _, c := range [][2]float64{{1, 0}, {1, 30}, {500, 0}, {500, 30}} {
				density, speed := c[0], c[1]
				w, _ := seaWorld(Water{})
				b := addFloater(w, geometry, density, BodyDef{Rotation: geom3.Turn(aboutXYZ(0.2, 0, 0.4)), Velocity: xy(0, -speed)})
				b.SetPosition(xy(0, -1.1*shapeOf(b).Bounds().Min.Y))
				start, left := b.Position().Y+speed*speed/(2*earthG), 0
				for n := 0.0; n*dt < 100 && !b.Asleep(); n++ {
					w.Step(dt)
					for splash := range w.Splashes() {
						if !splash.Entered {
							left++
						}
					}
					if b.Position().Y > start {
						t.Fatalf("a %s of density %v was thrown out", name, density)
					}
				}
				near(t, fmt.Sprintf("the mass that a %s of density %v displaces", name, density), displaced(b), b.Mass(), b.Mass()*(0.005+0.05/density))
				if !b.Asleep() || left > 3 {
					t.Errorf("a %s of density %v at %v m/s left the water %d times, and sleeps: %v", name, density, speed, left, b.Asleep())
				}
			}
		}
	})
}

func TestALightRaftBearsAHeavyLoadAtTheirDraught(t *testing.T) {
	atEveryRate(t, func(t *testing.T, dt float64) {
		for _, density := range []float64{1, 30} {
			w, _ := seaWorld(Water{})
			raft := addFloater(w, geom3.Box{Size: xyz(4, 0.5, 4)}, density, BodyDef{Position: xy(0, 0.25)})
			load := addSolid(w, cubeOf(0.8), BodyDef{Position: xy(0.1, 0.9), Mass: 0.3 * raft.Mass() / density * fresh}, ShapeDef{})
			stepFor(w, dt, 20, nil)
			near(t, "the mass that it displaces", displaced(raft), raft.Mass()+load.Mass(), 0.005*load.Mass())
			if !raft.Asleep() {
				t.Errorf("at a density of %v it is still awake", density)
			}
		}
	})
}

func TestARopeHoldsABeachBallUnderWithItsWholeBuoyancy(t *testing.T) {
	atEveryRate(t, func(t *testing.T, dt float64) {
		w, _ := seaWorld(Water{})
		ball := addFloater(w, ballOf(0.2), 1, BodyDef{Position: xy(0.5, -2)})
		rope := w.AddDistance(w.Ground(), ball, xy(0, -4), ball.Position(), JointDef{})
		stepFor(w, dt, 15, nil)
		want := (fresh - 1) * ball.Mass() * earthG
		near(t, "the tension", rope.Force().Len(), want, 0.01*want)
		nearVec(t, "its place", ball.Position(), xy(0, math.Hypot(2, 0.5)-4), 0.05)
	})
}

func TestAFieldPressesALightRaftDownByItsTrueForce(t *testing.T) {
	atEveryRate(t, func(t *testing.T, dt float64) {
		w, _ := seaWorld(Water{})
		w.AddField(FieldDef{Type: UniformField, Acceleration: xy(0, -earthG)})
		raft := addFloater(w, boxOf(2, 0.1), 1, BodyDef{Position: xy(0, 0.05)})
		stepFor(w, dt, 3, nil)
		near(t, "the mass that it displaces", displaced(raft), 2*raft.Mass(), 0.02*raft.Mass())
	})
}

func TestAChainOfPontoonsSettles(t *testing.T) {
	atEveryRate(t, func(t *testing.T, dt float64) {
		for _, density := range []float64{1, 300} {
			w, _ := seaWorld(Water{})
			var links []Body
			for n := range 6 {
				links = append(links, addFloater(w, boxOf(1, 0.1), density, BodyDef{Position: xy(float64(n), 0.5), Velocity: xy(0, -float64(n))}))
				if n > 0 {
					w.AddJoint(HingeJoint, links[n-1], links[n], frameAboutZ(xy(0.5, 0)), frameAboutZ(xy(-0.5, 0)), JointDef{})
				}
			}
			stepFor(w, dt, 15, nil)
			for _, link := range links {
				near(t, "a link's height", link.Position().Y, 0.05-0.1*density/fresh, 0.001)
			}
			if !links[0].Asleep() {
				t.Errorf("at a density of %v it is still awake", density)
			}
		}
	})
}

func TestLockedAxesStayLockedInWater(t *testing.T) {
	w, _ := seaWorld(Water{})
	buoy := addFloater(w, cubeOf(1), 2, BodyDef{Position: xy(0, -2), Rotation: turnedBy(0.3), FixedRotation: true, Locks: LockX})
	runUntilAsleep(t, w, 10)
	near(t, "its drift", buoy.Position().X, 0, 0)
	near(t, "its heel", zOf(buoy.Rotation().Angular()), 0.3, 1e-12)
	near(t, "the mass that it displaces", displaced(buoy), buoy.Mass(), 0.01*buoy.Mass())
}
