package playground

import (
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

// A seven-foot pool table, in m. Its cloth is at y = 0.
const (
	tableLength, tableWidth = 1.98, 0.99
	poolRadius              = 0.0286
	pocketRadius            = 0.062
	cushionDepth            = 0.045
	// A cushion meets a ball above its middle, and so presses it down. One that met it squarely would be climbed.
	cushionNose, cushionTop = 1.27 * poolRadius, 0.052
	felt                    = 0x138a6c

	cueTag    = 1
	rackSize  = 15
	breakStep = 50
)

var (
	headSpot   = geom3.V(-tableLength/4, poolRadius, 0)
	footSpot   = geom3.V(tableLength/4, poolRadius, 0)
	poolColors = [...]uint32{0xffc531, 0x2f6bff, 0xf0392f, 0x8a4dff, soot, 0xff8a2a, 0x22b55e, 0xa8323c}
	bedLayer   = phys3.Layer(1)
)

// billiards is a break, and as many shots after it as the user likes.
type billiards struct {
	set3D
	speed, spin float64
	racks       uint64 // seeds the next one
	state       struct {
		struck   bool
		pocketed int
	}
}

func newBilliards() *billiards { return &billiards{speed: 11} }

// pockets returns the middles of the pockets.
func pockets() (all []geom3.Vec) {
	const x, z = tableLength/2 + 0.012, tableWidth/2 + 0.012
	for _, side := range []float64{-1, 1} {
		all = append(all, geom3.V(-x, 0, side*z), geom3.V(0, 0, side*(z+0.03)), geom3.V(x, 0, side*z))
	}
	return all
}

func (b *billiards) reset() {
	b.newWorld()
	b.state.struck, b.state.pocketed = false, 0
	b.addTable()
	b.addBall(headSpot, cream).SetTag(cueTag)
	// In a perfect rack the blow would run down the two edges, and leave the middle standing.
	const slack = 0.0015
	const pitch = 2*poolRadius + 1.5*slack
	random := rand.New(rand.NewPCG(b.racks, 0))
	for row, n := 0, 0; n < rackSize; row++ {
		for i := range row + 1 {
			at := geom3.V(tableLength/4+float64(row)*pitch*math.Sqrt(0.75), poolRadius, (float64(i)-float64(row)/2)*pitch)
			at = at.AddScaled(geom3.V(random.Float64()-0.5, 0, random.Float64()-0.5), slack)
			hex := poolColors[n%len(poolColors)]
			if n > len(poolColors) && hex == soot {
				hex = pink
			}
			b.addBall(at, hex)
			n++
		}
	}
}

func (b *billiards) addTable() {
	const x, z, rail = tableLength/2 + cushionDepth, tableWidth/2 + cushionDepth, 0.11
	table := b.world.Ground()
	// The wood is met only at the back of a pocket, which is lined so that a ball drops dead.
	wood := phys3.ShapeDef{Friction: phys3.Some(0), RestitutionMix: phys3.MixMin, Tag: painted(walnut, view.Wood)}
	cushion := phys3.ShapeDef{Friction: phys3.Some(0.1), FrictionMix: phys3.MixMax, Tag: painted(0x0f7a5e, view.Matte)}
	b.addFloor(phys3.ShapeDef{Position: geom3.V(0, -0.7, 0)})
	addBlock3D(table, geom3.V(0, -0.05, 0), geom3.V(2*x+rail, 0.1, 2*z+rail), phys3.ShapeDef{
		Friction: phys3.Some(0.2), FrictionMix: phys3.MixMax, RestitutionMix: phys3.MixMin, RollingResistance: 0.01,
		Filter: phys3.Filter{Layers: bedLayer}, Tag: painted(felt, view.Matte),
	})
	for _, side := range []float64{-1, 1} {
		addBlock3D(table, geom3.V(0, cushionTop-0.09, side*(z+0.03+rail/2)), geom3.V(2*(x+0.03+rail), 0.18, rail), wood)
		addBlock3D(table, geom3.V(side*(x+0.03+rail/2), cushionTop-0.09, 0), geom3.V(rail, 0.18, 2*(z+0.03)), wood)
		addBlock3D(table, geom3.V(side*(x-0.0075), (cushionTop+cushionNose)/2, 0), geom3.V(cushionDepth+0.03, cushionTop-cushionNose, tableWidth-0.15), cushion)
		for _, end := range []float64{-1, 1} {
			addBlock3D(table, geom3.V(end*(tableLength/4-0.006), (cushionTop+cushionNose)/2, side*(z-0.0075)),
				geom3.V(tableLength/2-0.138, cushionTop-cushionNose, cushionDepth+0.03), cushion)
			addBlock3D(table, geom3.V(end*(x-0.12), -0.4, side*(z-0.08)), geom3.V(0.13, 0.6, 0.13), wood)
		}
	}
	for _, at := range pockets() {
		table.AddShape(geom3.Cylinder{Radius: pocketRadius, Length: 0.002}, phys3.ShapeDef{
			Position: at, Sensor: true, Tag: painted(0x05060a, view.Matte),
		})
	}
}

func (b *billiards) addBall(at geom3.Vec, hex uint32) phys3.Body {
	ball := b.world.AddBody(phys3.BodyDef{Position: at, Mass: 0.17, Rotation: geom3.Turn(at.Scale(90))})
	ball.AddShape(geom3.Sphere{Radius: poolRadius}, phys3.ShapeDef{
		Friction: phys3.Some(0.02), Restitution: 0.93, Tag: painted(hex, view.Plain),
	})
	return ball
}

func (b *billiards) control(v *view.Viewer) float64 {
	v.Heading("Billiards", "Real sizes, real spin. Click the table to strike the white ball towards that point.")
	v.Readout("Pocketed", strconv.Itoa(b.state.pocketed)+" of "+strconv.Itoa(rackSize))
	if v.Button("Rack and break") {
		b.racks++
		b.reset()
	}
	v.Slider("Cue speed, m/s", &b.speed, 0.5, 14, 0.1)
	v.Slider("Draw to follow", &b.spin, -1, 1, 0.1)
	if click, ok := v.Click3D(); ok && click.From.Y > poolRadius && click.To.Y < poolRadius {
		b.strike(v, click.From.Lerp(click.To, (click.From.Y-poolRadius)/(click.From.Y-click.To.Y)))
	}
	if b.state.pocketed == rackSize {
		v.Banner("Table cleared")
	}
	return 1
}

func (b *billiards) strike(v *view.Viewer, towards geom3.Vec) {
	b.state.struck = true
	for ball := range b.world.Bodies() {
		if ball.Tag() == cueTag {
			velocity := towards.Sub(ball.Position()).Mul(geom3.V(1, 0, 1)).Unit().Scale(b.speed)
			ball.SetVelocity(velocity)
			ball.SetAngularVelocity(geom3.V(0, 1, 0).Cross(velocity).Scale(b.spin / poolRadius))
			v.Play(view.Sound{Volume: 0.6, Pitch: 700, Seconds: 0.05, Noise: 0.5})
		}
	}
}

func (b *billiards) step(v *view.Viewer) {
	if !b.state.struck && b.world.Stats().Steps == breakStep {
		b.strike(v, footSpot)
	}
	b.world.Step(dt)
	knock3D(v, b.world, view.Sound{Volume: 1, Pitch: 2300, Seconds: 0.035, Noise: 0.3}, 3)
	for ball := range b.world.Moved() {
		b.pocket(v, ball)
	}
}

// pocket lets a ball that is over a pocket fall through the bed, and counts it once it has fallen. One that has left
// the cloth in any other way is put back.
func (b *billiards) pocket(v *view.Viewer, ball phys3.Body) {
	fallen := ball.Position().Y < -2*poolRadius
	onRail := ball.Position().Y > 2*poolRadius && ball.Velocity().Len() < 0.02
	switch {
	case fallen && dropping(ball) && ball.Tag() != cueTag:
		b.state.pocketed++
		ball.Remove()
	case fallen || onRail:
		b.spot(ball)
	default:
		drop(ball)
		return
	}
	v.Play(view.Sound{Volume: 0.7, Pitch: 140, Seconds: 0.2, Noise: 0.3})
}

// spot sets a ball down on its spot or, if that is taken, as near as it can towards the middle.
func (b *billiards) spot(ball phys3.Body) {
	at := footSpot
	if ball.Tag() == cueTag {
		at = headSpot
	}
	shift, clearance := -math.Copysign(poolRadius/2, at.X), geom3.Sphere{Radius: poolRadius}
	for len(b.world.OverlapShape(clearance, geom3.Pose{Position: at}, phys3.QueryFilter{Ignores: bedLayer}, nil)) > 0 {
		at.X += shift
	}
	setDown(ball, geom3.Pose{Position: at, Rotation: ball.Rotation()})
	for shape := range ball.Shapes() {
		shape.SetFilter(phys3.Filter{})
	}
}

func dropping(ball phys3.Body) (is bool) {
	for shape := range ball.Shapes() {
		is = shape.Def().Filter.Ignores == bedLayer
	}
	return is
}

// drop draws a ball into a pocket that it is over.
func drop(ball phys3.Body) {
	for _, at := range pockets() {
		if ball.Position().Dist(at) < pocketRadius {
			ball.SetVelocity(at.Sub(ball.Position()).Scale(8).Add(geom3.V(0, -0.5, 0)))
			for shape := range ball.Shapes() {
				shape.SetFilter(phys3.Filter{Ignores: bedLayer})
			}
		}
	}
}

func (b *billiards) keep() (restore func()) { return keep(&b.state) }

func (b *billiards) show(v *view.Viewer) {
	b.present(v, view.Camera3D{
		Frame: geom3.Bounds{Min: geom3.V(-1.12, -0.1, -0.62), Max: geom3.V(1.12, 0.05, 0.62)}, From: geom3.V(0.45, 1.05, 1),
	})
}
