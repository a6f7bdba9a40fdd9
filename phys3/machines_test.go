//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// addWeldedBlocks fills a box of cells from a corner with blocks of 10 kg, and welds each to its neighbours.
// It returns those at the low end of x. The plane has one cell along z.
func addWeldedBlocks(w *World, corner, size geom3.Vec, cells [3]int) (firstColumn []Body) {
	if dimensions == 2 {
		cells[2] = 1
	}
	blocks := map[[3]int]Body{}
	for n := range cells[0] * cells[1] * cells[2] {
		cell := [3]int{n % cells[0], n / cells[0] % cells[1], n / cells[0] / cells[1]}
		at := corner.Add(xyz(float64(cell[0])+0.5, float64(cell[1])+0.5, float64(cell[2])+0.5).Mul(size))
		block := addSolid(w, geom3.Box{Size: size}, BodyDef{Position: at, Mass: 10}, ShapeDef{Filter: Filter{Group: -1}})
		blocks[cell] = block
		for axis := range cell {
			before := cell
			before[axis]--
			if other, ok := blocks[before]; ok {
				w.AddWeld(other, block, other.Position().Lerp(at, 0.5), JointDef{})
			}
		}
		if cell[0] == 0 {
			firstColumn = append(firstColumn, block)
		}
	}
	return firstColumn
}

// holdsOutFromAWall checks that welded blocks, fixed at one end, never sag by 1% of their length.
func holdsOutFromAWall(t *testing.T, size geom3.Vec, cells [3]int) {
	t.Helper()
	w := NewWorld(earthDef())
	for _, block := range addWeldedBlocks(w, xy(0, 5), size, cells) {
		w.AddWeld(w.Ground(), block, block.Position().Sub(xy(size.X/2, 0)), JointDef{})
	}
	places, sag := placesNow(w), 0.0
	runGainingNoEnergy(t, w, 2, func() { sag = max(sag, places.greatestShift()) })
	near(t, "the greatest sag", sag, 0, 0.01*size.X*float64(cells[0]))
}

func TestAWeldedWallHoldsOutAtAnyHeight(t *testing.T) {
	for _, rows := range []int{2, 5, 9} {
		t.Run(fmt.Sprintf("%d rows", rows), func(t *testing.T) {
			holdsOutFromAWall(t, xyz(0.5, 0.15, 0.25), [3]int{16, rows, 1})
		})
	}
}

func TestAWeldedWallBridgesLoosePiersUnderALoad(t *testing.T) {
	w := flooredWorld()
	for _, x := range []float64{-2.7, 2.7} {
		addBrick(w, xyz(0.6, 0.5, 0.8), xy(x, 0.25), 20)
	}
	addWeldedBlocks(w, xyz(-3, 0.5, -0.25), xyz(0.5, 0.2, 0.5), [3]int{12, 6, 1})
	load := addBrick(w, xyz(0.8, 0.4, 0.4), xy(0.1, 1.9), 2000)
	standsFor(t, w, 3, 2.1)
	near(t, "the load's height", load.Position().Y, 1.9, 0.03)
}

// Friction round half a turn could hold one load against 6.6 times its weight.
func TestAChainOverAPoleHoldsUnequalLoadsStill(t *testing.T) {
	const radius, thickness, arcLinks, hangingLinks, link = 0.2, 0.03, 8, 7, 0.09
	w, middle := NewWorld(earthDef()), xy(0, 1.5)
	pole, turn := wheelOf(radius, 3)
	addSolid(w, pole, BodyDef{Type: Static, Position: middle}, ShapeDef{Rotation: turn})

	// The links round the pole touch it at their middles.
	reach := (radius + thickness/2) / math.Cos(math.Pi/arcLinks/2)
	var points []geom3.Vec
	for n := -hangingLinks; n <= arcLinks+hangingLinks; n++ {
		onArc := min(max(n, 0), arcLinks)
		point := turnedBy(math.Pi * float64(onArc) / arcLinks).Apply(xy(reach, 0))
		points = append(points, middle.Add(point).Sub(xy(0, link*math.Abs(float64(n-onArc)))))
	}
	end := points[len(points)-1]
	last := addBob(w, points[0].Sub(xy(0, 0.1)), 6)
	for n, from := range points[:len(points)-1] {
		along := points[n+1].Sub(from)
		def := BodyDef{Position: from.AddScaled(along, 0.5), Rotation: turnedBy(math.Atan2(-along.X, along.Y)), Mass: 0.06}
		next := addSolid(w, geom3.Capsule{Radius: thickness / 2, Length: along.Len()}, def, ShapeDef{})
		addPin(w, last, next, from, JointDef{})
		last = next
	}
	addPin(w, last, addBob(w, end.Sub(xy(0, 0.1)), 8), end, JointDef{})

	places := placesNow(w)
	runGainingNoEnergy(t, w, 6, nil)
	near(t, "the greatest shift", places.greatestShift(), 0, 0.03)
	near(t, "the widest gap", widestGap(w), 0, 0.003)
	near(t, "the greatest speed", greatestSpeed(w), 0, 0.05)
}

func TestARagdollsJointsStayWithinTwoCentimetresInAHardFall(t *testing.T) {
	for _, fall := range []float64{4, 10, 20} {
		for _, lean := range []float64{0, 0.6, math.Pi / 2, 2.8} {
			t.Run(fmt.Sprintf("from %v m leaning %.1f rad", fall, lean), func(t *testing.T) {
				// It starts just above the floor, at the speed of that fall.
				w := flooredWorld()
				addRagdoll(w, origin, xyz(2, -math.Sqrt(2*earthG*fall), 1), ShapeDef{})
				placed := geom3.Pose{Position: xy(0, 1), Rotation: geom3.Turn(aboutXYZ(0.3*lean, 0, lean))}
				for b := range w.Bodies() {
					if b.Type() == Dynamic {
						b.SetPose(placed.Mul(b.Pose()))
					}
				}
				gap := 0.0
				runGainingNoEnergy(t, w, 2, func() { gap = max(gap, widestGap(w)) })
				near(t, "the widest gap", gap, 0, 0.02)
				runUntilAsleep(t, w, 15)
			})
		}
	}
}

// addLooseChain pins six bars of 0.2 m end to end along x.
func addLooseChain(w *World, from geom3.Vec) (links []Body) {
	for n := range 6 {
		links = append(links, addBrick(w, xyz(0.16, 0.05, 0.05), from.Add(xy(0.2*float64(n)+0.1, 0)), 0.4))
		if n > 0 {
			addPin(w, links[n-1], links[n], from.Add(xy(0.2*float64(n), 0)), JointDef{})
		}
	}
	return links
}

// gentleSpeed, in m/s, would close the gap that a teleport of 2 m leaves in a fifth of a second.
const gentleSpeed = 10

func TestATeleportedLinkDrawsItsChainWithoutViolence(t *testing.T) {
	for _, moved := range []int{0, 3} {
		t.Run(fmt.Sprintf("link %d", moved), func(t *testing.T) {
			w := NewWorld(WorldDef{})
			link := addLooseChain(w, origin)[moved]
			w.Step(tick)
			link.SetPosition(link.Position().Add(xyz(-0.8, 1.7, 0.5)))
			fastest := 0.0
			runEach(w, 2, func() { fastest = max(fastest, greatestSpeed(w)) })
			near(t, "the greatest speed", fastest, 0, gentleSpeed)
			near(t, "the widest gap after 2 s", widestGap(w), 0, 0.005)
		})
	}
}

func TestAChainFallsBackToTheFloorAfterALinkIsTeleported(t *testing.T) {
	w := flooredWorld()
	links := addLooseChain(w, xy(0, 0.025))
	runFor(w, 1)
	links[0].SetPosition(links[0].Position().Add(xy(0, 2)))
	fastest := 0.0
	runEach(w, 4, func() { fastest = max(fastest, greatestSpeed(w)) })
	near(t, "the greatest speed", fastest, 0, gentleSpeed+math.Sqrt(2*earthG*2))
	near(t, "the widest gap", widestGap(w), 0, 0.005)
	for _, link := range links {
		near(t, "a link's height", link.Position().Y, 0.025, 0.2) // one may lie on another
	}
	runUntilAsleep(t, w, 10) // a link may be slow to topple
}

func TestAHangingChainFollowsItsTeleportedHook(t *testing.T) {
	w := NewWorld(earthDef())
	hook := w.AddBody(BodyDef{Type: Kinematic})
	last := hook
	for n := range 5 {
		link := addBrick(w, xyz(0.05, 0.25, 0.05), xy(0, -0.3*float64(n)-0.15), 1)
		addPin(w, last, link, xy(0, -0.3*float64(n)), JointDef{})
		last = link
	}
	runFor(w, 1)
	hook.SetPosition(xy(2, 0))
	fastest := 0.0
	runEach(w, 2, func() { fastest = max(fastest, greatestSpeed(w)) })
	near(t, "the greatest speed", fastest, 0, gentleSpeed+math.Sqrt(2*earthG*1.5)) // it may also swing down by its length
	near(t, "the widest gap after 2 s", widestGap(w), 0, 0.005)
}
