//carom:derive

package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/level"
)

// wave returns a level of so many facets along x, whose height is a cosine with its crest at the origin.
func wave(facets int, width, height float64) Shape {
	var vertices []level.Point
	var corners [][3]int32
	for n := range int32(facets + 1) {
		x := width * (float64(n)/float64(facets) - 0.5)
		y := height * (math.Cos(2*math.Pi*x/width) - 1)
		vertices = append(vertices, pointOf(vecOf(level.Point{x, y, -0.4})), pointOf(vecOf(level.Point{x, y, 0.4})))
		switch {
		case n == 0:
		case facetCorners == 2:
			corners = append(corners, [3]int32{2*n - 2, 2 * n, 2 * n})
		default:
			corners = append(corners, [3]int32{2*n - 2, 2*n - 1, 2 * n}, [3]int32{2*n - 1, 2*n + 1, 2 * n})
		}
	}
	return Shape{Kind: Level, level: level.NewShell(facetKind, vertices, corners)}
}

func TestASweptSearchMissesNoNearPartAndBoundsTheGapToTheRest(t *testing.T) {
	random, ground, visits := rand.New(rand.NewPCG(1, 17)), wave(60, 12, 1), 0
	within := func(reach float64) vec {
		return vecOf(level.Point{2*random.Float64() - 1, 2*random.Float64() - 1, 2*random.Float64() - 1}).Scale(reach)
	}
	for range 400 {
		b := boxOf(within(1.5).Abs().Add(vecOf(level.Point{0.2, 0.2, 0.2})))
		if random.IntN(3) == 0 {
			b = NewShape(geom3.Capsule{Radius: 0.3, Length: 2})
		}
		at, sweep, margin := geom3.Pose{Position: within(2), Rotation: randomTurn(random)}, within(0.5), 0.3*random.Float64()-0.1
		visited := map[level.Part]bool{}
		gap := ground.VisitSwept(&geom3.Pose{}, &b, &at, sweep, margin, 1, func(part level.Part, _ float64) bool {
			visited[part] = true
			return true
		})
		visits += len(visited)
		for index := range level.Part(ground.level.Facets()) {
			var a Part
			ground.SetPart(&a, &geom3.Pose{}, index)
			for _, share := range []float64{0, 0.5, 1} {
				then := geom3.Pose{Position: at.Position.AddScaled(sweep, share), Rotation: at.Rotation}
				if distance := Distance(&a.Shape, &a.Pose, &b, &then).Distance; !visited[index] && distance < max(gap, margin)-1e-9 {
					t.Fatalf("part %d is %v away, with a margin of %v and a gap of %v", index, distance, margin, gap)
				}
			}
		}
	}
	if visits == 0 {
		t.Error("no part was ever near")
	}
}

func TestATiltedPlankRulesOutWhatIsOnlyInItsBox(t *testing.T) {
	ground, plank, visits := wave(100, 10, 0), boxOf(vecOf(level.Point{4, 0.1, 0.1})), 0
	turn := turnAboutZ(0.2)
	at := geom3.Pose{Position: vec{Y: -plank.Bounds(geom3.Pose{Rotation: turn}).Min.Y}, Rotation: turn}
	ground.VisitSwept(&geom3.Pose{}, &plank, &at, vec{}, 0.01, 0.01, func(level.Part, float64) bool {
		visits++
		return true
	})
	if most := 3 * (facetCorners - 1); visits == 0 || visits > most {
		t.Errorf("its end touches %d facets, want 1 to %d", visits, most)
	}
}

// A board lies on a crest, within the margin of many facets. Those that fall away more steeply than it can tilt need no manifold.
func TestACrestShieldsOnlyFacetsThatAShapeCannotTiltOnto(t *testing.T) {
	const slop, facets, width = 0.005, 40, 10.0
	board := Part{Shape: boxOf(vecOf(level.Point{2, 0.5, 0.5})), Pose: geom3.Pose{Position: vec{Y: 0.5}}}
	approach := Approach{Margin: 5 * slop, Slop: slop, Up: vec{Y: 1}}
	steepest := approach.tilt(&board) * width / (2 * math.Pi) // the height of a wave whose slope is nowhere more than the tilt
	for height, shielded := range map[float64]bool{0.9 * steepest: false, 30 * steepest: true} {
		var g Gatherer
		ground, crest := wave(facets, width, height), Manifold{Normal: vec{Y: 1}, Count: 1}
		g.findParts(&ground, &geom3.Pose{}, &board, &approach, approach.Margin)
		g.setParts(&ground, &geom3.Pose{})
		near := len(g.left)
		g.dropShielded(&geom3.Pose{}, &crest, &board, &approach)
		if left := len(g.left); near < 8 || (left < near) != shielded {
			t.Errorf("on a wave of height %v, %d of %d facets are left", height, left, near)
		}
	}
}
