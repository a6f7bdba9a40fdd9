package geom2

import (
	"flag"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

var cutRounds = flag.Int("cuts", 1, "how many times over to run the seeded tests of cuts")

func rectangle(left, bottom, right, top float64) Outline {
	return Outline{Points: path(left, bottom, right, bottom, right, top, left, top)}
}

func (o Outline) moved(pose Pose, scale float64) Outline {
	loops := convertLoops[Vec](o.loops())
	for _, loop := range loops {
		for i, p := range loop {
			loop[i] = pose.Apply(p.Scale(scale))
		}
	}
	return Outline{loops[0], loops[1:]}
}

// winds reports whether a loop winds round a point.
func winds(loop []Vec, p Vec) bool {
	turns := 0
	for i, a := range loop {
		if b := loop[(i+1)%len(loop)]; (a.Y > p.Y) != (b.Y > p.Y) && (side(a, b, p) > 0) == (b.Y > a.Y) {
			turns += side(a, b, p)
		}
	}
	return turns != 0
}

func (o Outline) holds(p Vec) bool {
	return winds(o.Points, p) && !slices.ContainsFunc(o.Holes, func(hole []Vec) bool { return winds(hole, p) })
}

func mustCut(t testing.TB, outlines []Outline, cut Outline) []Outline {
	t.Helper()
	left, err := CutOutlines(outlines, cut)
	if err != nil {
		t.Fatal(err)
	}
	return left
}

func areaOf(outlines []Outline) (area float64) {
	for _, o := range outlines {
		area += o.Area()
	}
	return area
}

// checkUsable requires that each loop of some pieces is simple, and that their chains and convex parts can be made.
func checkUsable(t *testing.T, pieces []Outline) {
	t.Helper()
	for _, piece := range pieces {
		for i, loop := range piece.loops() {
			if _, err := simpleLoop(loop); err != nil || (doubleArea(loop) > 0) != (i == 0) {
				t.Fatalf("loop %d of %v is wound the wrong way, or: %v", i, piece, err)
			}
		}
		if chains, err := piece.Chains(); err != nil || len(chains) != 1+len(piece.Holes) {
			t.Fatalf("%v: %d chains, %v", piece, len(chains), err)
		}
		parts, err := piece.Split()
		area, size := 0.0, boundsOf(piece.Points...).Size().LenSq()
		for _, part := range parts {
			area += doubleArea(part.Vertices()) / 2
		}
		if err != nil || math.Abs(area-piece.Area()) > 1e-6*size {
			t.Fatalf("%v: the parts' area is %v, want %v: %v", piece, area, piece.Area(), err)
		}
	}
}

func TestCutsThatTouchOrShareSidesLeaveTheRightPiecesAtAnyAngle(t *testing.T) {
	ring := Outline{rectangle(0.5, 0.5, 3.5, 3.5).Points, [][]Vec{rectangle(1, 1, 3, 3).Points}}
	for name, c := range map[string]struct {
		cut           Outline
		pieces, holes int
		area          float64
	}{
		"apart":               {rectangle(5, 5, 6, 6), 1, 0, 16},
		"at a corner":         {rectangle(4, 4, 6, 6), 1, 0, 16},
		"along a side":        {rectangle(4, 1, 6, 3), 1, 0, 16},
		"the same":            {rectangle(0, 0, 4, 4), 0, 0, 0},
		"vast":                {rectangle(-1e6, 1, 1e6, 1e6), 1, 0, 4},
		"inside":              {rectangle(1, 1, 2, 2), 1, 1, 15},
		"a flush notch":       {rectangle(1, 3, 2, 4), 1, 0, 15},
		"flush across":        {rectangle(1, 0, 2, 4), 2, 0, 12},
		"touching the rim":    {Outline{Points: path(2, 0, 3, 1, 1, 1)}, 1, 1, 15},
		"touching every side": {Outline{Points: path(2, 0, 4, 2, 2, 4, 0, 2)}, 4, 0, 8},
		"a bow tie":           {Outline{Points: path(1, 1, 3, 3, 3, 1, 1, 3)}, 1, 2, 14},
		"a ring":              {ring, 2, 1, 11},
		"a line":              {Outline{Points: path(-1, 1, 5, 2, 2, 1.5)}, 1, 0, 16},
	} {
		for seed := range 40 * *cutRounds {
			rng := newRand(seed)
			pose, scale := Pose{randomVec(rng).Scale(float64(seed%3) * 1e4), Turn(float64(seed))}, []float64{1, 1e-3, 1e5, 0.3}[seed%4]
			left := mustCut(t, []Outline{rectangle(0, 0, 4, 4).moved(pose, scale)}, c.cut.moved(pose, scale))
			holes := 0
			for _, piece := range left {
				holes += len(piece.Holes)
			}
			if area := areaOf(left) / (scale * scale); len(left) != c.pieces || holes != c.holes || math.Abs(area-c.area) > 1e-5 {
				t.Fatalf("%s, seed %d: %d pieces, %d holes and an area of %v: %v", name, seed, len(left), holes, area, left)
			}
			checkUsable(t, left)
		}
	}
}

func TestFeaturesAreKeptDownToTheStatedSize(t *testing.T) {
	for gap, holes := range map[float64]int{1e-7: 0, 1e-6: 1} {
		if left := mustCut(t, []Outline{rectangle(0, 0, 1, 1)}, rectangle(0.25, 0.5, 0.75, 1-gap)); len(left[0].Holes) != holes {
			t.Errorf("under a lid of %v there is %v", gap, left)
		}
	}
}

func TestCutsOnAGridLeaveTheAreaOfItsCells(t *testing.T) {
	const cells = 24
	for seed := range 10 * *cutRounds {
		rng, pose := newRand(seed), Pose{Rotation: Turn(float64(seed))}
		left, gone := []Outline{rectangle(0, 0, cells, cells).moved(pose, 1)}, map[[2]int]bool{}
		for range 120 {
			x, y, width, height := rng.IntN(cells), rng.IntN(cells), 1+rng.IntN(3), 1+rng.IntN(3)
			for i := range width * height {
				gone[[2]int{min(x+i%width, cells-1), min(y+i/width, cells-1)}] = true
			}
			left = mustCut(t, left, rectangle(float64(x), float64(y), float64(x+width), float64(y+height)).moved(pose, 1))
			if want := float64(cells*cells - len(gone)); math.Abs(areaOf(left)-want) > 1e-3 {
				t.Fatalf("seed %d: the area is %v, want %v", seed, areaOf(left), want)
			}
		}
		checkUsable(t, left)
		// A hair that was left between two cuts would add to the length of the sides.
		length, want := 0.0, 0.0
		for _, piece := range left {
			for _, loop := range piece.loops() {
				for i, p := range loop {
					length += p.Dist(loop[(i+1)%len(loop)])
				}
			}
		}
		solid := func(x, y int) bool { return min(x, y) >= 0 && max(x, y) < cells && !gone[[2]int{x, y}] }
		for i := range (cells + 1) * (cells + 1) {
			x, y := i%(cells+1), i/(cells+1)
			for _, beside := range []bool{solid(x-1, y), solid(x, y-1)} {
				if beside != solid(x, y) {
					want++
				}
			}
		}
		if math.Abs(length-want) > 1e-2 {
			t.Fatalf("seed %d: the sides are %v long, want %v", seed, length, want)
		}
	}
}

// scribble returns a loop on a small grid, so that its sides cross, overlap and meet in points. Some are then just off.
func scribble(rng *rand.Rand, jitter float64) (loop []Vec) {
	for range 3 + rng.IntN(8) {
		loop = append(loop, V(float64(rng.IntN(6)), float64(rng.IntN(6))).AddScaled(randomVec(rng), jitter))
	}
	return loop
}

func TestWhatIsCutAndWhatIsLeftMakeTheWhole(t *testing.T) {
	for seed := range 600 * *cutRounds {
		rng, jitter := newRand(seed), []float64{0, 1e-7, 2e-6, 1e-5, 0.3}[seed%5]
		shape, cut := Outline{scribble(rng, jitter), [][]Vec{scribble(rng, jitter)}}, Outline{Points: scribble(rng, jitter)}
		everything := rectangle(-1, -1, 7, 7).Points
		whole := mustCut(t, []Outline{shape}, Outline{everything, [][]Vec{everything}})
		left, taken := mustCut(t, whole, cut), mustCut(t, whole, Outline{everything, [][]Vec{cut.Points}})
		if math.Abs(areaOf(left)+areaOf(taken)-areaOf(whole)) > 1e-4 {
			t.Fatalf("seed %d: %v and %v do not make %v", seed, areaOf(left), areaOf(taken), areaOf(whole))
		}
		checkUsable(t, left)
		for range 30 {
			p := randomVec(rng).Abs().Scale(5)
			if slices.ContainsFunc(left, func(o Outline) bool { return o.holds(p) }) != (shape.holds(p) && !cut.holds(p)) {
				t.Fatalf("seed %d: wrong at %v", seed, p)
			}
		}
	}
}

func crater(rng *rand.Rand) Outline {
	return CircleOutline(V(rng.Float64()*200, rng.Float64()*8), 0.3+rng.Float64()*0.6, 8)
}

func TestThousandsOfCratersLeaveWhatNoneCovers(t *testing.T) {
	for seed := range *cutRounds {
		rng, ground := newRand(seed), rectangle(0, 0, 200, 8)
		var left []Outline
		for x := 0.0; x < 200; x += 5 {
			left = append(left, rectangle(x, 0, x+5, 8))
		}
		for range 2000 {
			cut, before := crater(rng), areaOf(left)
			left, ground.Holes = mustCut(t, left, cut), append(ground.Holes, cut.Points)
			if lost := before - areaOf(left); lost < -1e-3 || lost > cut.Area()+1e-3 {
				t.Fatalf("a crater of %v took %v", cut.Area(), lost)
			}
		}
		checkUsable(t, left)
		if atOnce := areaOf(mustCut(t, []Outline{ground}, rectangle(-1, -1, 0, 0))); math.Abs(areaOf(left)-atOnce) > 1e-3 {
			t.Errorf("one by one they leave %v, and all at once %v", areaOf(left), atOnce)
		}
		for range 100 {
			p := randomVec(rng).Abs().Mul(V(200, 8))
			if slices.ContainsFunc(left, func(o Outline) bool { return o.holds(p) }) != ground.holds(p) {
				t.Fatalf("seed %d: wrong at %v", seed, p)
			}
		}
	}
}

func TestTheSameCutAgainChangesNothing(t *testing.T) {
	cut := CircleOutline(V(3.3, 4.1), 1.7, 24)
	once := mustCut(t, []Outline{{Points: path(0, 0, 9, 0, 9, 4.7, 0, 3.1)}}, cut)
	if twice := mustCut(t, once, cut); !reflect.DeepEqual(once, twice) {
		t.Errorf("%v became %v", once, twice)
	}
}

func TestABadOutlineIsNamed(t *testing.T) {
	good, star := rectangle(0, 0, 1, 1), Outline{}
	_, err := CutOutlines([]Outline{good, {good.Points, [][]Vec{path(0, 0, 1, 1)}}}, good)
	wantError(t, err, "outlines[1]: hole 0: needs at least 3 points")
	_, err = CutOutlines(nil, CircleOutline(Vec{}, math.NaN(), 8))
	wantError(t, err, "cut: point 0 must be finite")
	_, err = Outline{good.Points, [][]Vec{good.Points}}.Split()
	wantError(t, err, "no area")
	for i := range 3001 {
		star.Points = append(star.Points, Turn(float64(i)*math.Pi*3000/3001).Apply(V(1, 0)))
	}
	_, err = star.Split()
	wantError(t, err, "more than the limit")
}

func BenchmarkCraterInAnOutlineOf1000Points(b *testing.B) {
	ground, cut := []Outline{{Points: skyline(newRand(1), 499)}}, CircleOutline(V(250, 2), 3, 24)
	for b.Loop() {
		mustCut(b, ground, cut)
	}
}
