package decompose

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

var unitCube = block(Vec{}, Vec{1, 1, 1})

// A result is a decomposition, with what the tests ask of it.
type result struct {
	shells        []*shell
	volume, bound float64
}

func (m model) decompose(t *testing.T, options Options) (r result) {
	t.Helper()
	if options.MaxParts == 0 {
		options.MaxParts = 64
	}
	parts, bound, err := Mesh(m.vertices, m.triangles, options)
	if err != nil || len(parts) > options.MaxParts {
		t.Fatalf("%d parts of at most %d: %v", len(parts), options.MaxParts, err)
	}
	for _, p := range parts {
		r.shells, r.volume = append(r.shells, new(wrapper).shellOf(p.Points)), r.volume+p.Volume
	}
	r.bound = bound
	return r
}

// holds reports whether a point is in a part, or within margin of its faces' planes.
func (r result) holds(p Vec, margin float64) bool {
	return slices.ContainsFunc(r.shells, func(s *shell) bool {
		return !slices.ContainsFunc(s.flats, func(f flat) bool { return f.height(p) > margin })
	})
}

// top returns the height of the highest part over a place.
func (r result) top(x, z float64) float64 {
	top := math.Inf(-1)
	for _, s := range r.shells {
		if in := s.clip(ray{Vec{x, 0, z}, axes[1], -100, 100}); in.from < in.to {
			top = max(top, in.to)
		}
	}
	return top
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, within)
	}
}

// stray returns how far random points on the parts are from a closed model that is wound outwards, by brute force.
func (r result) stray(m model) (most float64) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		faces := r.shells[random.IntN(len(r.shells))].triangles(nil)
		p := rayFrom(&faces[random.IntN(len(faces))], random).origin
		least, angle := math.Inf(1), 0.0
		for i := range m.triangles {
			least, angle = min(least, m.triangle(i).nearest(p).distSq(p)), angle+m.triangle(i).solidAngle(p)
		}
		if math.Abs(angle) < 2*math.Pi {
			most = max(most, math.Sqrt(least))
		}
	}
	return most
}

func TestPartsStayWithinTheErrorThatIsReported(t *testing.T) {
	for name, m := range map[string]model{"cup": cup().tilted(), "torus": torus(1, 0.3, 24, 8), "knot": knot(48, 6)} {
		for _, options := range []Options{{MaxParts: 1}, {MaxParts: 5}, {Tolerance: 0.02 * m.size()}} {
			r := m.decompose(t, options)
			if stray := r.stray(m); stray > r.bound || options.Tolerance > 0 && r.bound > options.Tolerance {
				t.Errorf("%s, %+v: strays by %v, and reports %v", name, options, stray, r.bound)
			}
			for i := range m.triangles {
				if p := m.triangle(i).center(); !r.holds(p, r.bound) {
					t.Fatalf("%s, %+v: %v is in no part", name, options, p)
				}
			}
			near(t, name+"'s volume", r.volume, m.volume(), 0.02*m.volume())
		}
	}
}

func TestAMeshInAnyStateGivesTheSameSolid(t *testing.T) {
	m := torus(1, 0.3, 16, 8)
	for name, state := range map[string]model{
		"clean": m, "inside out": m.reversed(), "wound at random": m.soup(0), "cracked": m.soup(0.002), "twice": together(m, m),
		"two-sided": together(m, m.reversed()), "holed": m.without(func(c Vec) bool { return c.distSq(Vec{1.3, 0, 0}) < 0.1 }),
		"with a stray line": together(m, model{[]Vec{{1e6, 0, 0}, {2e6, 0, 0}}, [][3]int{{0, 0, 1}}}),
	} {
		r := state.decompose(t, Options{Tolerance: 0.06})
		near(t, name+": volume", r.volume, m.volume(), 0.015*m.volume())
		if r.holds(Vec{}, 0) || r.holds(Vec{0.6, 0, 0}, 0) || !r.holds(Vec{-1, 0, 0}, 1e-4) || len(r.shells) > 16 {
			t.Errorf("%s: %d parts, which fill the hole or leave the ring empty", name, len(r.shells))
		}
	}
}

func TestSizeAndPlaceDoNotMatter(t *testing.T) {
	for _, c := range []struct{ scale, away float64 }{{1e-7, 0}, {1e9, 0}, {1, 1e7}} {
		m := chair().moved(func(p Vec) Vec { return p.scale(c.scale).add(Vec{c.away, -c.away, c.away}) })
		parts, _, err := Mesh(m.vertices, m.triangles, Options{MaxParts: 64})
		if err != nil || len(parts) != 6 {
			t.Fatalf("%+v: %d parts, %v", c, len(parts), err)
		}
		volume := 0.0
		for _, p := range parts {
			volume += p.Volume / (c.scale * c.scale * c.scale)
		}
		near(t, "volume", volume, chair().volume(), 1e-5)
	}
}

func TestVolumeIsThatOfTheUnion(t *testing.T) {
	twice := surface(49, 8, func(u, v float64) Vec { return round(1+round(0.3, 0, v).X, round(0.3, 0, v).Z, 2*u) })
	inner := block(Vec{0.1, 0.1, 0.1}, Vec{0.9, 0.9, 0.9})
	for _, c := range []struct {
		name   string
		model  model
		volume float64
	}{
		{"crossing", together(unitCube, block(Vec{0.5, 0.5, 0.5}, Vec{1.5, 1.5, 1.5}).reversed()), 1.875},
		{"sharing a face", together(unitCube, block(Vec{1, 0, 0}, Vec{2, 1, 1}), block(Vec{0, 1, 0}, Vec{1, 2, 1})), 3},
		{"apart", together(unitCube, block(Vec{5, 0, 0}, Vec{6, 1, 1})), 2},
		{"one in another", together(unitCube, inner), 1},
		{"cavity", together(unitCube, inner.reversed()), 1 - 0.512},
		{"cavity, inside out", together(unitCube.reversed(), inner), 1 - 0.512},
		{"round twice", twice, twice.volume() / 2},
	} {
		near(t, c.name, c.model.decompose(t, Options{MaxParts: 4, Tolerance: 0.1}).volume, c.volume, 0.015*c.volume)
	}
}

func TestSmallOpeningsAreClosedAndLargeOnesLeaveASheet(t *testing.T) {
	for _, height := range []float64{0.5, 0.3} { // the opening is 0.33 and 0.45 of the area
		tray := block(Vec{}, Vec{1, height, 1}).without(func(c Vec) bool { return c.Y > 0.99*height })
		want, r := height, tray.decompose(t, Options{})
		if height < 0.4 {
			want = (1 + 4*height) * defaultThickness * tray.size()
		}
		near(t, "volume", r.volume, want, 0.01*want)
		if r.holds(Vec{0.5, height / 2, 0.5}, 0) != (height > 0.4) {
			t.Errorf("a tray %v high is wrongly filled or empty", height)
		}
	}
}

func TestACutThroughAnOpeningLosesNoSolid(t *testing.T) {
	vase := lathe(16, [2]float64{0.5, 0}, [2]float64{0.3, 0.6}, [2]float64{1, 1.2}, [2]float64{0, 0.9})
	closed := together(vase, lathe(16, [2]float64{0, 0}, [2]float64{0.5, 0}))
	near(t, "volume", vase.decompose(t, Options{}).volume, closed.volume(), 0.01*closed.volume())
}

func TestASingleSurfaceCanBeAContainer(t *testing.T) {
	crate := unitCube.without(func(c Vec) bool { return c.Y > 0.99 })
	for thickness, r := range map[float64]result{
		0.04:                            crate.decompose(t, Options{Thickness: 0.04}),
		defaultThickness * crate.size(): together(crate, crate.reversed()).decompose(t, Options{}),
	} {
		near(t, "volume", r.volume, 5*thickness, 1e-6)
		near(t, "floor", r.top(0.5, 0.4), thickness/2, 1e-6)
		if len(r.shells) != 5 {
			t.Errorf("%d parts, want 5", len(r.shells))
		}
	}
}

func TestOneTriangleIsAPlate(t *testing.T) {
	r := model{[]Vec{{}, {3, 0, 0}, {0, 0, 4}}, [][3]int{{0, 1, 2}}}.decompose(t, Options{})
	near(t, "volume", r.volume, 6*5*defaultThickness, 1e-9)
	near(t, "top", r.top(1, 1), 5*defaultThickness/2, 1e-9)
}

func TestFlatFacesStayInPlace(t *testing.T) {
	// The foot is bevelled by less than simplifying may lose, and the floor runs into the wall by a fillet.
	mug := lathe(32, [2]float64{0, 0}, [2]float64{0.498, 0}, [2]float64{0.5, 0.002}, [2]float64{0.5, 0.6}, [2]float64{0.44, 0.6},
		[2]float64{0.44, 0.09}, [2]float64{0.432, 0.068}, [2]float64{0.41, 0.06}, [2]float64{0, 0.06})
	r := mug.decompose(t, Options{})
	below := result{}
	for _, s := range r.shells {
		below.shells = append(below.shells, new(wrapper).shellOf(model{vertices: s.points}.moved(func(p Vec) Vec { return p.scale(-1) }).vertices))
	}
	for i := range 100 {
		p := round(0.0035*float64(i), 0, 0.618*float64(i))
		near(t, "floor", r.top(p.X, p.Z), 0.06, 1e-6)
		near(t, "base", below.top(p.X, p.Z), 0, 1e-6)
	}
}

func TestASlightlyRoughCubeIsOnePart(t *testing.T) {
	if r := unitCube.soup(0.001).decompose(t, Options{}); len(r.shells) != 1 {
		t.Errorf("%d parts", len(r.shells))
	}
}

func TestMorePiecesThanPartsAreGathered(t *testing.T) {
	var m model
	for i := range 24 {
		at := Vec{float64(i%2*20 + i/2%3*2), float64(i / 6 * 2), 0}
		m = together(m, block(at, at.add(Vec{1, 1, 1})))
	}
	r := m.decompose(t, Options{MaxParts: 2})
	near(t, "volume", r.volume, 24, 0.3)
	if r.holds(Vec{12, 3, 0.5}, 0) {
		t.Error("a part bridges the two heaps")
	}
}

func TestRandomTrianglesGiveSoundPartsTwiceAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 12 {
		var m model
		for range 12 { // on a small lattice, so that many touch or lie in one plane
			m.vertices = append(m.vertices, Vec{float64(random.IntN(3)), float64(random.IntN(3)), float64(random.IntN(3))})
		}
		for range 4 + random.IntN(20) {
			m.triangles = append(m.triangles, [3]int{random.IntN(12), random.IntN(12), random.IntN(12)})
		}
		options := Options{MaxParts: 1 + random.IntN(3), Tolerance: 0.3}
		r := m.decompose(t, options)
		if !(r.volume > 0 && r.volume < 9 && r.bound < 3) || slices.Contains(r.shells, nil) || !reflect.DeepEqual(r, m.decompose(t, options)) {
			t.Fatalf("%v gives %+v", m, r)
		}
	}
}

func TestRoughAtan2IsAsCloseAsItSays(t *testing.T) {
	for angle := -3.14; angle < 3.14; angle += 0.01 {
		near(t, "angle", roughAtan2(math.Sin(angle), math.Cos(angle)), angle, 1e-4)
	}
}

// BenchmarkKnot has 50,000 triangles.
func BenchmarkKnot(b *testing.B) {
	m := knot(500, 50)
	for b.Loop() {
		if _, _, err := Mesh(m.vertices, m.triangles, Options{MaxParts: 64}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestABowlThatIsOneSurfaceIsASheet(t *testing.T) {
	bowl := ball(0.5, 16)
	if r := bowl.decompose(t, Options{Tolerance: 0.15}); r.holds(Vec{0, -0.7, 0}, 0) || r.volume > 0.1 {
		t.Errorf("it is filled, to a volume of %v", r.volume)
	}
}

func TestPartsOverlapLittle(t *testing.T) {
	lumpy := ball(1, 24).moved(func(p Vec) Vec { return p.scale(1 + 0.25*math.Sin(4*p.X)*math.Sin(4*p.Y+1)*math.Sin(4*p.Z+2)) })
	r, sum := lumpy.decompose(t, Options{}), 0.0
	for _, s := range r.shells {
		sum += s.volume
	}
	near(t, "the hulls' volume", sum, r.volume, 0.3*r.volume)
}

// Each case misses its bound without the heuristics that it names.
func TestEachHeuristicEarnsItsPlace(t *testing.T) {
	rod := lathe(16, [2]float64{0, -1}, [2]float64{0.15, -1}, [2]float64{0.15, 1}, [2]float64{0, 1})
	across := rod.moved(func(p Vec) Vec { return Vec{p.Y, p.Z, p.X} })
	for _, c := range []struct {
		heuristics string
		model      model
		options    Options
		parts      int
		bound      float64 // over the model's size
	}{
		{"closed pieces taken apart", together(rod, across, rod.tilted()), Options{}, 3, 0.01},
		{"cuts along hollow faces, and a sheet's lining", bookcase().tilted(), Options{Thickness: 0.1}, 32, 0.01},
		{"looking one cut ahead, and the fan of cuts through the gap", cup(), Options{MaxParts: 12}, 12, 0.027},
		{"cuts through the sides of the nearest facet", cup().tilted(), Options{}, 28, 0.01},
		{"cuts off centre, and more cuts than parts", knot(48, 6), Options{MaxParts: 24}, 24, 0.026},
	} {
		if r := c.model.decompose(t, c.options); len(r.shells) > c.parts || r.bound > c.bound*c.model.size() {
			t.Errorf("%s: %d parts, with an error of %.4f of the size", c.heuristics, len(r.shells), r.bound/c.model.size())
		}
	}
}

// Simplifying a round foot may lose a quarter of the tolerance, but not where it stands.
func TestRoundFeetKeepThePlaneThatTheyStandOn(t *testing.T) {
	foot := ball(1, 32).tilted().moved(func(p Vec) Vec { return p.scale(0.1) })
	var m model
	for _, at := range []Vec{{}, {X: 1}, {Z: 1}, {X: 1, Z: 1}} {
		m = together(m, foot.moved(at.add))
	}
	for _, s := range m.decompose(t, Options{}).shells {
		near(t, "a foot's lowest point", s.box.low.Y, boxOf(m.vertices...).low.Y, 1e-9)
	}
}
