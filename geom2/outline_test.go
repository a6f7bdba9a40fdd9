package geom2

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// encloses is the even-odd rule.
func encloses(loop []Vec, p Vec) (inside bool) {
	for i, a := range loop {
		if b := loop[(i+1)%len(loop)]; (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.Lerp(b, (p.Y-a.Y)/(b.Y-a.Y)).X {
			inside = !inside
		}
	}
	return inside
}

// skyline returns a row of towers on a grid, which has many collinear and repeated points.
func skyline(rng *rand.Rand, towers int) []Vec {
	outline := path(float64(towers), 0, 0, 0)
	for i := range towers {
		x, y := float64(i), float64(1+rng.IntN(4))
		outline = append(outline, V(x, y), V(x+1, y))
	}
	return outline
}

// maze returns a winding outline, made by reversing parts of a random tour until no sides cross.
func maze(rng *rand.Rand, count int) []Vec {
	tour := make([]Vec, count)
	for i := range tour {
		tour[i] = randomVec(rng)
	}
	for tangled := true; tangled; {
		tangled = false
		for i := range tour {
			for j := i + 2; j < min(count, i+count-1); j++ {
				if segmentsMeet(tour[i], tour[i+1], tour[j], tour[(j+1)%count]) {
					slices.Reverse(tour[i+1 : j+1])
					tangled = true
				}
			}
		}
	}
	return tour
}

func checkCover(t *testing.T, rng *rand.Rand, outline []Vec) {
	t.Helper()
	parts, err := SplitOutline(outline)
	if err != nil {
		t.Fatalf("%v: %v", outline, err)
	}
	var loops [][]Vec
	area, bounds := 0.0, boundsOf(outline...)
	for _, part := range parts {
		loops = append(loops, part.Vertices())
		area += doubleArea(part.Vertices())
	}
	if want := math.Abs(doubleArea(outline)); math.Abs(area-want) > 10*tolerance(outline)*bounds.Size().Len() {
		t.Fatalf("%v: the parts' area is %v, want %v", outline, area/2, want/2)
	}
	for range 100 {
		p, covers, want := bounds.Min.Add(randomVec(rng).Abs().Mul(bounds.Size())), 0, 0
		for _, loop := range loops {
			if encloses(loop, p) {
				covers++
			}
		}
		if encloses(outline, p) {
			want = 1
		}
		if covers != want {
			t.Fatalf("%v: %d parts cover %v, want %d", outline, covers, p, want)
		}
	}
}

func TestThePartsCoverAnOutlineExactly(t *testing.T) {
	for seed := range 600 {
		rng := newRand(seed)
		outline := maze(rng, 3+rng.IntN(50))
		if seed%2 == 0 {
			outline = skyline(rng, 1+rng.IntN(25))
		}
		if rng.IntN(2) == 0 {
			slices.Reverse(outline)
		}
		if rng.IntN(2) == 0 {
			outline = append(outline, outline[0])
		}
		pose := Pose{randomVec(rng).Scale(float64(rng.IntN(2)) * 1e6), Turn(float64(rng.IntN(3)))}
		for i, p := range outline {
			outline[i] = pose.Apply(p)
		}
		checkCover(t, rng, outline)
	}
}

func TestSimpleOutlinesSplitIntoFewParts(t *testing.T) {
	for want, outline := range map[int][]Vec{
		1: path(0, 0, 1, 0, 2, 0, 3, 1, 2, 2, 0, 2),
		2: path(0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2),
		3: path(0, 0, 3, 0, 3, 3, 2, 3, 2, 1, 1, 1, 1, 3, 0, 3),
	} {
		if parts, err := SplitOutline(outline); err != nil || len(parts) != want {
			t.Errorf("%v: got %d parts and %v, want %d", outline, len(parts), err, want)
		}
	}
}

func TestAnOutlineMustNotMeetItself(t *testing.T) {
	for cause, outline := range map[string][]Vec{
		"the side from {0 0} to {1 1} meets the side from {1 0} to {0 1}": path(0, 0, 1, 1, 1, 0, 0, 1),
		"crosses or touches":              path(0, 0, 4, 0, 4, 2, 2, 0, 0, 2),
		"touches itself":                  path(0, 0, 1, 1, 2, 0, 2, 2, 1, 1, 0, 2),
		"doubles back on itself at {3 0}": path(0, 0, 3, 0, 2, 0, 1, 1),
	} {
		_, err := SplitOutline(outline)
		wantError(t, err, cause)
	}
}

func BenchmarkSplitOutlineOf2000Points(b *testing.B) {
	outline := skyline(newRand(1), 999)
	for b.Loop() {
		if _, err := SplitOutline(outline); err != nil {
			b.Fatal(err)
		}
	}
}
