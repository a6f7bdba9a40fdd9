package playground

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

// Lengths of a clockwork's parts, in m. Its wall is square to z.
const (
	radiusPerTooth = 0.005
	toothPitch     = 2 * math.Pi * radiusPerTooth
	toothHeight    = 0.019
	cogThickness   = 0.018
)

// Teeth are for show, as gear joints pass the force on. Only the parts of an escapement collide, with each other.
var (
	escapementLayer = phys3.Layer(1)
	forShow         = phys3.Filter{Group: -1, Ignores: escapementLayer}
	outOfWall       = geom3.Vec{Z: 1}
	tooth           = wedge(geom3.V(-toothHeight/2, -0.0095, 0), geom3.V(-toothHeight/2, 0.0095, 0), geom3.V(toothHeight/2, -0.0035, 0), geom3.V(toothHeight/2, 0.0035, 0))
)

// wedge returns a plate of a cog's thickness with these corners.
func wedge(corners ...geom3.Vec) *geom3.Hull {
	var points []geom3.Vec
	for _, corner := range corners {
		points = append(points, corner.AddScaled(outOfWall, cogThickness/2), corner.AddScaled(outOfWall, -cogThickness/2))
	}
	return must(geom3.NewHull(points))
}

// polar returns a point in the plane of the wall.
func polar(radius, angle float64) geom3.Vec { return roll3D(angle).Apply(geom3.Vec{X: radius}) }

// A fitter gives a body shapes of one paint, about some point of it.
type fitter struct {
	body   phys3.Body
	center geom3.Vec
	tag    uint64
}

func (f fitter) add(geometry geom3.Geometry, at geom3.Vec, rotation geom3.Rot) phys3.Shape {
	return f.body.AddShape(geometry, phys3.ShapeDef{Position: f.center.Add(at), Rotation: rotation, Filter: forShow, Tag: f.tag})
}

// around adds copies of a geometry at even angles, with their x axes outwards.
func (f fitter) around(geometry geom3.Geometry, count int, radius, first float64) {
	for n := range count {
		angle := first + 2*math.Pi*float64(n)/float64(count)
		f.add(geometry, polar(radius, angle), roll3D(angle))
	}
}

func (f fitter) disc(at geom3.Vec, radius, thickness float64) phys3.Shape {
	return f.add(geom3.Cylinder{Radius: radius, Length: thickness}, at, geom3.Turn(geom3.Vec{X: math.Pi / 2}))
}

// bar adds a strip between two points at one height above the wall.
func (f fitter) bar(from, to geom3.Vec, width float64) {
	along := to.Sub(from)
	f.add(geom3.Box{Size: geom3.V(along.Len(), width, cogThickness/2)}, from.Lerp(to, 0.5), roll3D(math.Atan2(along.Y, along.X)))
}

// wheel adds a rim of so many pieces on spokes, or a disc if it is small.
func (f fitter) wheel(radius float64, pieces int, first float64) {
	const rim, spokes = 0.018, 5
	if radius < 4*rim {
		f.disc(geom3.Vec{}, radius, cogThickness)
		return
	}
	f.around(geom3.Box{Size: geom3.V(rim, 2*radius*math.Tan(math.Pi/float64(pieces)), cogThickness)}, pieces, radius-rim/2, first)
	f.around(geom3.Box{Size: geom3.V(radius-rim/2, rim, cogThickness/2)}, spokes, radius/2-rim/4, first)
	f.disc(geom3.Vec{}, 0.22*radius, cogThickness)
}

// A cog is a toothed wheel on an axle.
type cog struct {
	at    geom3.Vec
	teeth int
	phase float64 // rad: the direction of one tooth
	body  phys3.Body
	axle  phys3.Joint
}

func (c *cog) radius() float64 { return radiusPerTooth * float64(c.teeth) }

// beside returns the plan of a cog that meshes with this one in some direction, with a gap facing each tooth.
func (c *cog) beside(degrees float64, teeth int) cog {
	angle := degrees * math.Pi / 180
	return cog{
		at: c.at.Add(polar(radiusPerTooth*float64(c.teeth+teeth), angle)), teeth: teeth,
		phase: angle + math.Pi - (math.Pi-float64(c.teeth)*(angle-c.phase))/float64(teeth),
	}
}

// cut adds the shapes of a cog.
func (c *cog) cut(f fitter) {
	f.wheel(c.radius()-toothHeight/2, c.teeth, c.phase)
	f.around(tooth, c.teeth, c.radius(), c.phase)
}

// addSpindle adds a body without shapes that turns on a carrier, and the pin that it turns on.
func addSpindle(w *phys3.World, carrier phys3.Body, at geom3.Vec, mass float64) (phys3.Body, phys3.Joint) {
	body := w.AddBody(phys3.BodyDef{Position: at, Mass: mass})
	depth := at.Z + 0.06
	fitter{body, geom3.Vec{}, painted(steel, view.Metal)}.disc(geom3.Vec{Z: 0.02 - depth/2}, 0.009, depth)
	return body, w.AddHinge(carrier, body, at, outOfWall, phys3.JointDef{})
}

// mount builds a cog to its plan.
func (c cog) mount(w *phys3.World, carrier phys3.Body, hex uint32) *cog {
	c.body, c.axle = addSpindle(w, carrier, c.at, 0.004*float64(c.teeth))
	c.cut(fitter{c.body, geom3.Vec{}, painted(hex, view.Plain)})
	return &c
}

// drive adds a cog that this one turns.
func (c *cog) drive(w *phys3.World, degrees float64, teeth int, hex uint32) *cog {
	next := c.beside(degrees, teeth).mount(w, w.Ground(), hex)
	w.AddGear(c.axle, next.axle, -float64(c.teeth)/float64(teeth), phys3.JointDef{})
	return next
}
