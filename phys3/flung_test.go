//carom:derive

package phys3

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/tuning"
)

var flingTrials = flag.Int("flings", 8, "how many crowds are flung about in each kind of bin")

const binHalf = 0.2 // m

func addThinBin(w *World, def BodyDef) Body {
	bin := w.AddBody(def)
	enclose(bin, binHalf, 0.005)
	return bin
}

func tossed(g gunner, kind BodyType) BodyDef {
	return BodyDef{Type: kind, Velocity: g.direction().Scale(g.between(1, 20)), AngularVelocity: g.spin(g.between(1, 30))}
}

var binKinds = map[string]func(w *World, g gunner) Body{
	"static": func(w *World, _ gunner) Body { return addThinBin(w, BodyDef{Type: Static}) },
	"loose":  func(w *World, g gunner) Body { return addThinBin(w, tossed(g, Dynamic)) },
	"hinged": func(w *World, g gunner) Body {
		bin := addThinBin(w, BodyDef{AngularVelocity: aboutZ(g.between(1, 30))})
		addHinge(w, w.Ground(), bin, origin, JointDef{})
		return bin
	},
	"batted": func(w *World, g gunner) Body {
		addSolid(w, boxOf(2, 0.1), BodyDef{Type: Kinematic, Position: xy(-0.7, -0.3), AngularVelocity: aboutZ(g.between(5, 30))}, ShapeDef{})
		return addThinBin(w, BodyDef{})
	},
	"shell": func(w *World, g gunner) Body {
		bin := w.AddBody(tossed(g, Kinematic))
		bin.AddShape(boxShells([]geom3.Bounds{geom3.Bounds{}.Grow(binHalf)})[0], ShapeDef{})
		return bin
	},
}

// flingCrowd fills a bin with whirling bodies that go several times its width in a step. Some are compounds, and some jointed.
func flingCrowd(w *World, g gunner, bin Body, jointed bool) (bodies []Body) {
	restitution := []float64{0, 0.3, 0.6, 0.95}[g.IntN(4)]
	for n, at := range latticeOf([]int{2: 4, 3: 3}[dimensions], 0.09) {
		solids, shape := everySolid(g.between(0.015, 0.05)), ShapeDef{Restitution: restitution, Density: Some(g.between(100, 8000))}
		def := BodyDef{Position: at, Velocity: g.direction().Scale(g.between(5, 60)), AngularVelocity: g.spin(g.between(1, 100))}
		b := addSolid(w, solids[g.IntN(len(solids))], def, shape)
		if g.IntN(4) == 0 {
			b.AddShape(geom3.Box{Size: xyz(0.06, 0.006, 0.01)}, shape)
		}
		if jointed && n%3 > 0 {
			addPin(w, bodies[n-1], b, at.Lerp(bodies[n-1].Position(), 0.5), JointDef{})
		} else if jointed && g.IntN(4) == 0 {
			addPin(w, bin, b, at.Add(xy(0.03, 0)), JointDef{Collide: true})
		}
		bodies = append(bodies, b)
	}
	return bodies
}

func TestACrowdThatIsFlungAboutStaysInAThinBin(t *testing.T) {
	for kind, addBin := range binKinds {
		for seed := range uint64(*flingTrials) {
			w, g := restlessWorld(earthG), gunner{rand.New(rand.NewPCG(seed, 18))}
			bin := addBin(w, g)
			bodies := flingCrowd(w, g, bin, seed%2 == 1)
			runFor(w, 4*tick)
			if reach := farthestIn(bin, bodies); reach > binHalf {
				t.Errorf("%s, seed %d: a body is %.3g m from the middle", kind, seed, reach)
			}
		}
	}
}

// Many of these bodies would pass a wall beyond its end, did another wall not turn them aside first.
func TestBodiesThatAWallTurnsAsideMeetTheNext(t *testing.T) {
	for seed := range uint64(100) {
		w, g := restlessWorld(earthG), gunner{rand.New(rand.NewPCG(seed, 16))}
		bin := addThinBin(w, BodyDef{Type: Static})
		var bodies []Body
		for _, at := range latticeOf([]int{2: 4, 3: 3}[dimensions], 0.09) {
			solids := everySolid(0.05)
			def := BodyDef{Position: at, Velocity: g.direction().Scale(g.between(10, 50))}
			bodies = append(bodies, addSolid(w, solids[g.IntN(len(solids))], def, ShapeDef{}))
		}
		runFor(w, 3*tick)
		if reach := farthestIn(bin, bodies); reach > binHalf {
			t.Errorf("seed %d: a body is %.3g m from the middle", seed, reach)
		}
	}
}

func TestACrowdThatIsFlungAboutGainsNoEnergy(t *testing.T) {
	for _, kind := range []string{"static", "loose", "hinged"} {
		for _, seed := range append(seedsBelow(*flingTrials/2), 41) { // in that one a wall meets limbs that are leaving their joints
			w, g := restlessWorld(earthG), gunner{rand.New(rand.NewPCG(seed, 19))}
			pushOut := 0.0 // J that the overlap of an earlier step may give back
			for _, b := range flingCrowd(w, g, binKinds[kind](w, g), seed%2 == 1) {
				pushOut += b.Mass() * tuning.PushSpeed * tuning.PushSpeed / 2
			}
			last := totalEnergy(w)
			runEach(w, 6*tick, func() {
				energy := totalEnergy(w)
				if energy > last+pushOut {
					t.Errorf("%s, seed %d: the energy rose from %.4g to %.4g J", kind, seed, last, energy)
				}
				last = energy
			})
		}
	}
}
