package playground

import (
	"math/rand/v2"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

const (
	paneCount                        = 6
	paneWidth, paneHeight, paneDepth = 2.4, 2.0, 0.02 // m
	paneSpacing, sillHeight          = 1.6, 0.4       // m
	shotMass, shotRadius             = 6, 0.18        // kg, m
	glassDensity                     = 2500           // kg/m³
)

// Shards are born round the ball and wedged against each other and the frame. So they meet only what is in layer 0: the floor.
var (
	unbroken  = phys3.Filter{Layers: phys3.Layer(1)}
	shattered = phys3.Filter{Layers: phys3.Layer(2), Ignores: phys3.Layer(1) | phys3.Layer(2)}
)

// glass is a row of windows. Each takes so much of a ball's momentum, and shatters if that does not stop it.
type glass struct {
	set3D
	speed, strength float64
}

func newGlass() *glass { return &glass{speed: 24, strength: 25} }

func (g *glass) reset() {
	g.newWorld()
	g.addFloor(phys3.ShapeDef{})
	for n := range paneCount {
		g.addWindow(geom3.V(0, sillHeight+paneHeight/2, ((paneCount-1)/2.0-float64(n))*paneSpacing), brights[n])
	}
}

func (g *glass) addWindow(middle geom3.Vec, tint uint32) {
	const bar = 0.08 // m
	window, wood := g.world.AddBody(phys3.BodyDef{Type: phys3.Static, Position: middle}), phys3.ShapeDef{Filter: unbroken, Tag: painted(oak, view.Wood)}
	for _, side := range []float64{-1, 1} {
		addBlock3D(window, geom3.V(side*(paneWidth+bar)/2, (bar-sillHeight)/2, 0), geom3.V(bar, paneHeight+sillHeight+bar, bar), wood)
		addBlock3D(window, geom3.V(0, side*(paneHeight+bar)/2, 0), geom3.V(paneWidth, bar, bar), wood)
	}
	if pane, err := slab(geom2.Vec{}, paneCorners[:]...); err == nil {
		window.AddShape(pane, phys3.ShapeDef{MaxImpulse: phys3.Some(g.strength), Restitution: 0.2, Filter: unbroken, Tag: painted(tint, view.Glass)})
	}
}

var paneCorners = [...]geom2.Vec{
	{X: -paneWidth / 2, Y: -paneHeight / 2}, {X: paneWidth / 2, Y: -paneHeight / 2},
	{X: paneWidth / 2, Y: paneHeight / 2}, {X: -paneWidth / 2, Y: paneHeight / 2},
}

// slab returns a piece of glass with some corners, about an origin.
func slab(origin geom2.Vec, corners ...geom2.Vec) (*geom3.Hull, error) {
	var points []geom3.Vec
	for _, c := range corners {
		c = c.Sub(origin)
		points = append(points, geom3.V(c.X, c.Y, -paneDepth/2), geom3.V(c.X, c.Y, paneDepth/2))
	}
	return geom3.NewHull(points)
}

func (g *glass) control(v *view.Viewer) float64 {
	v.Heading("Glass", "Click to throw a 6 kg ball. Each pane takes its strength from the ball's momentum, until one can stop it.")
	if v.Button("Throw") {
		g.throw(geom3.V(0.3, 1.5, paneCount*paneSpacing/2+2), geom3.V(0, 1.5, 0))
	}
	v.Slider("Ball's speed, m/s", &g.speed, 2, 60, 1)
	if v.Slider("Pane's strength, N·s", &g.strength, 5, 100, 5) {
		g.reset()
	}
	if click, ok := v.Click3D(); ok {
		aim := g.aim(click)
		g.throw(click.From.Lerp(aim, 0.5), aim)
	}
	return 1
}

func (g *glass) throw(from, at geom3.Vec) {
	ball := g.world.AddBody(phys3.BodyDef{Position: from, Velocity: g.lob(from, at, g.speed), Mass: shotMass})
	ball.AddShape(geom3.Sphere{Radius: shotRadius}, phys3.ShapeDef{
		RollingResistance: 0.2, Filter: unbroken, Tag: painted(steel, view.Metal),
	})
}

func (g *glass) step(v *view.Viewer) {
	g.world.Step(dt)
	knock3D(v, g.world, view.Sound{Volume: 0.25, Pitch: 2600, Seconds: 0.08, Noise: 0.3}, 12)
	for hit := range g.world.Impacts() {
		// A pane is static, and so it is A. Two things may have broken it in one step.
		if hit.GaveWay && hit.A.Valid() {
			g.shatter(hit.A, hit.Point, hit.Normal.Scale(-hit.Speed))
			v.Play(view.Sound{Volume: 0.9, Pitch: 3400, Seconds: 0.4, Noise: 0.8})
		}
	}
	g.removeStrays()
}

// shatter replaces a pane by shards, between cracks that run out from a point and round it. The nearest go on with the blow.
func (g *glass) shatter(pane phys3.Shape, point, blow geom3.Vec) {
	const cracksPerSide, margin = 3, 0.1
	pose, random := pane.Pose(), rand.New(rand.NewPCG(uint64(pane.ID()), uint64(g.world.Stats().Steps)))
	local, inner := pose.Unapply(point), geom2.V(paneWidth/2-margin, paneHeight/2-margin)
	center := geom2.V(local.X, local.Y).Min(inner).Max(inner.Neg())
	var cracks [][]geom2.Vec // the points of each, from the centre to the frame
	for side, from := range paneCorners {
		for n := range cracksPerSide {
			end := from.Lerp(paneCorners[(side+1)%len(paneCorners)], (float64(n)+float64(min(n, 1))*(random.Float64()-0.5)*0.6)/cracksPerSide)
			cracks = append(cracks, []geom2.Vec{center, center.Lerp(end, 0.15+0.15*random.Float64()), center.Lerp(end, 0.45+0.25*random.Float64()), end})
		}
	}
	def := phys3.ShapeDef{Density: phys3.Some(glassDensity), Filter: shattered, Tag: pane.Tag()}
	pane.Remove()
	for n, crack := range cracks {
		next := cracks[(n+1)%len(cracks)]
		for ring := range len(crack) - 1 {
			middle := crack[ring].Lerp(next[ring+1], 0.5)
			shard, err := slab(middle, crack[ring], crack[ring+1], next[ring], next[ring+1])
			if err != nil {
				continue
			}
			away := middle.Sub(center)
			speed := blow.Scale(0.3 * (0.6 + 0.4*random.Float64()) / (1 + 6*away.LenSq()))
			g.world.AddBody(phys3.BodyDef{
				Position: pose.Apply(geom3.V(middle.X, middle.Y, 0)), Velocity: speed,
				AngularVelocity: speed.Cross(geom3.V(away.X, away.Y, 0).Unit()).Scale(2).Add(geom3.V(random.NormFloat64(), random.NormFloat64(), 0)),
			}).AddShape(shard, def)
		}
	}
}

func (g *glass) show(v *view.Viewer) {
	half := geom3.V(paneWidth/2, 0, paneCount*paneSpacing/2)
	g.present(v, view.Camera3D{Frame: geom3.Bounds{Min: half.Neg(), Max: half.Add(geom3.V(0, sillHeight+paneHeight, 0))}, From: geom3.V(1, 0.4, 1.1)})
}
