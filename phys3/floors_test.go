//carom:derive

package phys3

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

var floorTrials = flag.Int("floors", 6, "how many random floors of each kind the tests of seams try")

func made[G geom3.Geometry](geometry G, err error) G {
	if err != nil {
		panic(err)
	}
	return geometry
}

// gridOf returns a grid whose cells are solid from low up to but not including high.
func gridOf(size geom3.Vec, low, high [3]int) *geom3.Grid {
	var cells []geom3.Cell
	for x := low[0]; x < high[0]; x++ {
		for y := low[1]; y < high[1]; y++ {
			for z := low[2]; z < high[2] && (dimensions == 3 || z == low[2]); z++ {
				cells = append(cells, cellXYZ(x, y, z))
			}
		}
	}
	return made(geom3.NewGrid(size, cells))
}

// A floor is flat at y = 0 in its frame, however it is cut, from -3 to 30 sizes along x and 4 sizes to either side.
type floor struct {
	*rand.Rand
	world    *World
	frame    geom3.Pose
	size     float64 // of what moves on it
	piece    float64 // about how long its pieces are
	material ShapeDef
}

func (f *floor) cuts(from, to float64) []float64 {
	cuts := []float64{from * f.size}
	for cuts[len(cuts)-1] < to*f.size {
		cuts = append(cuts, cuts[len(cuts)-1]+f.piece*(0.2+1.6*f.Float64()))
	}
	return cuts
}

func (f *floor) body(kind BodyType) Body {
	return f.world.AddBody(BodyDef{Type: kind, Position: f.frame.Position, Rotation: f.frame.Rotation})
}

// slabs are laid like bricks, and differ in thickness.
func (f *floor) slabs() (slabs []geom3.Bounds) {
	zs := lanes(f.cuts(-4, 4))
	for k := range zs[1:] {
		xs := f.cuts(-3, 30)
		for i := range xs[1:] {
			slabs = append(slabs, geom3.Bounds{Min: xyz(xs[i], -f.size*(0.1+f.Float64()), zs[k]), Max: xyz(xs[i+1], 0, zs[k+1])})
		}
	}
	return slabs
}

func (f *floor) addSlab(to Body, slab geom3.Bounds) {
	def := f.material
	def.Position = slab.Center()
	to.AddShape(geom3.Box{Size: slab.Size()}, def)
}

func (f *floor) addGrid(length float64) {
	cell := xyz(length*f.size/math.Ceil(length*f.size/f.piece), f.piece*(0.3+f.Float64()), f.piece)
	across := int(4*f.size/f.piece) + 1
	f.body(Static).AddShape(gridOf(cell, [3]int{-across, -2, -across}, [3]int{int(math.Round(length * f.size / cell.X)), 0, across}), f.material)
}

var floorKinds = []struct {
	name string
	lay  func(f *floor)
}{
	{"separate tiles", func(f *floor) {
		for _, slab := range f.slabs() {
			f.addSlab(f.body(Static), slab)
		}
	}},
	{"one body", func(f *floor) {
		b := f.body([]BodyType{Static, Kinematic}[f.IntN(2)])
		for _, slab := range f.slabs() {
			f.addSlab(b, slab)
		}
	}},
	{"grid", func(f *floor) { f.addGrid(30) }},
	{"surface", func(f *floor) { f.body(Static).AddShape(cutSurface(f.Rand, f.cuts(-3, 30), f.cuts(-4, 4)), f.material) }},
	{"closed boxes", func(f *floor) {
		for _, shell := range boxShells(f.slabs()) {
			f.body(Static).AddShape(shell, f.material)
		}
	}},
	{"terrain", func(f *floor) {
		def := f.material
		def.Position = xyz(-3, 0, -4).Scale(f.size)
		f.body(Static).AddShape(terrainOf(int(33*f.size/f.piece)+1, f.piece, func(_, _ float64) float64 { return 0 }), def)
	}},
	{"mixed", func(f *floor) {
		f.addGrid(3)
		f.addSlab(f.body(Kinematic), geom3.Bounds{Min: xyz(3, -1, -4).Scale(f.size), Max: xyz(5, 0, 4).Scale(f.size)})
		f.body(Static).AddShape(shellOf(4*f.size, xy(5*f.size, 0), xy(7*f.size, 0)), f.material)
		f.body(Static).AddShape(cutSurface(f.Rand, f.cuts(7, 30), f.cuts(-4, 4)), f.material)
	}},
}

// eachFloor lays random floors of every kind, at any rotation, for things from 5 mm to 20 m.
func eachFloor(t *testing.T, stream uint64, material func(*rand.Rand) ShapeDef, try func(f *floor) error) {
	trials := *floorTrials
	if testing.Short() {
		trials = 1
	}
	for k, kind := range floorKinds {
		failures := 0
		for seed := 0; seed < trials && failures < 5; seed++ {
			g := gunner{rand.New(rand.NewPCG(uint64(seed), stream<<8+uint64(k)))}
			f := &floor{Rand: g.Rand, size: g.between(0.005, 20), material: material(g.Rand)}
			f.piece = f.size * g.between(0.4, 6)
			if seed%3 > 0 {
				f.frame = geom3.Pose{Position: g.direction().Scale(100 * f.size), Rotation: geom3.Turn(g.spin(6))}
			}
			f.world = NewWorld(WorldDef{Gravity: f.frame.Rotation.Apply(xy(0, -earthG)), MinImpactSpeed: Some(0)})
			kind.lay(f)
			if err := try(f); err != nil {
				t.Errorf("%s, seed %d, size %.3g, pieces of %.2g sizes: %v", kind.name, seed, f.size, f.piece/f.size, err)
				failures++
			}
		}
	}
}

// launch adds a body, described in the floor's frame.
func (f *floor) launch(w *World, geometry geom3.Geometry, def BodyDef, material ShapeDef) Body {
	turn := f.frame.Rotation
	def.Position, def.Rotation, def.Velocity = f.frame.Apply(def.Position), turn.Mul(def.Rotation), turn.Apply(def.Velocity)
	def.AngularVelocity = turnedSpin(turn, def.AngularVelocity)
	return addSolid(w, geometry, def, material)
}

func (f *floor) velocityOf(b Body) geom3.Vec { return f.frame.Rotation.Unapply(b.Velocity()) }
func (f *floor) placeOf(b Body) geom3.Vec    { return f.frame.Unapply(b.CenterOfMass()) }

// seamless returns a world whose floor is a plane in the same place.
func (f *floor) seamless() *World {
	w := NewWorld(f.world.Def())
	addSolid(w, geom3.Plane{Normal: xy(0, 1)}, BodyDef{Type: Static, Position: f.frame.Position, Rotation: f.frame.Rotation}, f.material)
	return w
}
