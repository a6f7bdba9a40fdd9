package tiled

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
)

const (
	ellipseSides = 32
	// maxCorners bounds a polygon that is cut into convex parts, which costs the square of their number.
	maxCorners = 1000
)

type figureKind int

const (
	point figureKind = iota
	rectangle
	ellipse
	capsule
	polygon
	polyline
)

// A figure is the form of an object, in its own pixels.
type figure struct {
	kind    figureKind
	size    geom2.Vec   // from the origin, of a rectangle, ellipse or capsule
	points  []geom2.Vec // of a polygon or polyline
	element *element
}

var figureKinds = []doc.Choice[figureKind]{
	{Word: "point", Meaning: point}, {Word: "text", Meaning: point}, {Word: "ellipse", Meaning: ellipse},
	{Word: "capsule", Meaning: capsule}, {Word: "polygon", Meaning: polygon}, {Word: "polyline", Meaning: polyline},
}

func readFigure(object *element) figure {
	f := figure{kind: rectangle, size: object.vec("width", "height"), element: object}
	switch mark, kind := markOf(object); {
	case kind == point:
		f.kind, f.size = point, (geom2.Vec{})
		if mark.tag == "text" {
			object.warnf("its text is left out")
		}
	case kind == polygon || kind == polyline:
		f.kind, f.size, f.points = kind, geom2.Vec{}, readPoints(mark)
	case f.size.X < 0 || f.size.Y < 0:
		object.failf("its width and height must not be negative")
	case f.size == geom2.Vec{}: // as Tiled saved points before it had them
		f.kind = point
	case f.size.X == 0 || f.size.Y == 0:
		f.kind, f.size, f.points = polyline, geom2.Vec{}, []geom2.Vec{{}, f.size}
	default:
		f.kind = kind
	}
	return f
}

// markOf returns the child that tells an object's kind. A rectangle has none.
func markOf(object *element) (*element, figureKind) {
	for ; object != nil; object = object.template {
		for _, kind := range figureKinds {
			if mark := object.child(kind.Word); mark != nil {
				return mark, kind.Meaning
			}
		}
	}
	return nil, rectangle
}

func readPoints(e *element) (points []geom2.Vec) {
	text := e.attrs["points"]
	for pair := range strings.FieldsSeq(text) {
		e.im.spend(e, len(pair)+len("[, ], "))
		if e.im.err != nil {
			return nil
		}
		x, y, _ := strings.Cut(pair, ",")
		points = append(points, geom2.V(e.parse("points", x, -maxPixels, maxPixels), e.parse("points", y, -maxPixels, maxPixels)))
	}
	return slices.Compact(points)
}

// A shape is the keys of a scene's shape, but for its position.
type shape struct {
	keys emit.Object
	at   geom2.Vec
}

func newShape(kind string, at geom2.Vec, rotation float64, keys ...emit.Member) shape {
	s := shape{append(emit.Object{{Key: "type", Value: emit.Text(kind)}}, keys...), at}
	s.keys.Number("rotation", rotation)
	return s
}

func vec(v geom2.Vec) emit.Value { return emit.Numbers(v.X, v.Y) }

func through(kind string, points []geom2.Vec) shape {
	return newShape(kind, geom2.Vec{}, 0, emit.Member{Key: "points", Value: emit.Each(points, vec)})
}

// angleOf returns the least turn that lays the x axis along a line. math.Atan2 differs between machines, so it
// turns by the sine of what is left, which cubes the error each time.
func angleOf(line geom2.Vec) (angle float64) {
	const rounds = 5
	if line.X < 0 {
		line = line.Neg()
	}
	for range rounds {
		angle += geom2.Turn(angle).Unapply(line.Unit()).Y
	}
	return angle
}

// shapes returns the figure's shapes, where a takes it. A dynamic body cannot have chains.
func (f figure) shapes(a affine, dynamic bool) []shape {
	middle, across, down := a.apply(f.size.Scale(0.5)), a.x.Scale(f.size.X), a.y.Scale(f.size.Y)
	radius := emit.Member{Key: "radius", Value: emit.Number(min(across.Len(), down.Len()) / 2)}
	switch round := f.kind == ellipse || f.kind == capsule; {
	case f.kind == point:
		return nil
	case f.kind == rectangle && a.keepsAngles():
		return []shape{newShape("box", middle, angleOf(across), emit.Member{Key: "size", Value: emit.Numbers(across.Len(), down.Len())})}
	case round && a.keepsForm() && f.size.X == f.size.Y:
		return []shape{newShape("circle", middle, 0, radius)}
	case f.kind == capsule && a.keepsForm():
		length := emit.Member{Key: "length", Value: emit.Number(math.Abs(across.Len() - down.Len()))}
		if f.size.X > f.size.Y {
			across = down
		}
		return []shape{newShape("capsule", middle, angleOf(across), radius, length)}
	}
	points := f.corners()
	for i := range points {
		points[i] = a.apply(points[i])
	}
	switch f.kind {
	case polyline:
		return f.line(points, dynamic)
	case polygon:
		return f.area(points, dynamic)
	}
	return []shape{through("polygon", points)}
}

// corners returns points along the figure's edge, which are the caller's.
func (f figure) corners() (points []geom2.Vec) {
	switch f.kind {
	case polygon, polyline:
		return slices.Clone(f.points)
	case rectangle:
		return []geom2.Vec{{}, {X: f.size.X}, f.size, {Y: f.size.Y}}
	}
	radii := f.size.Scale(0.5)
	if f.kind == capsule {
		radii = geom2.V(min(radii.X, radii.Y), min(radii.X, radii.Y))
	}
	straight := f.size.Scale(0.5).Sub(radii)
	for i := range ellipseSides {
		way := geom2.V(geom2.Turn(float64(i) * (2 * math.Pi / ellipseSides)).CosSin())
		quarter := geom2.V(math.Copysign(straight.X, way.X), math.Copysign(straight.Y, way.Y))
		points = append(points, f.size.Scale(0.5).Add(quarter).Add(way.Mul(radii)))
	}
	return points
}

func (f figure) line(points []geom2.Vec, dynamic bool) (shapes []shape) {
	switch {
	case len(points) < 2:
		f.element.warnf("a line without length is left out")
	case len(points) > 2 && !dynamic:
		return []shape{through("chain", points)}
	}
	for i := 1; i < len(points); i++ {
		shapes = append(shapes, through("segment", points[i-1:i+1]))
	}
	return shapes
}

// area cuts a polygon into convex parts, or else makes do with its edge.
func (f figure) area(points []geom2.Vec, dynamic bool) (shapes []shape) {
	parts, err := []*geom2.Polygon(nil), fmt.Errorf("it has more than %d corners", maxCorners)
	if len(points) <= maxCorners {
		f.element.im.spend(f.element, len(points)*len(points)/16)
		parts, err = geom2.SplitOutline(points)
	}
	if err != nil {
		f.element.warnf("the polygon is imported as a hollow line: %v", err)
		if len(points) > 2 && points[0] != points[len(points)-1] {
			points = append(points, points[0])
		}
		return f.line(points, dynamic)
	}
	for _, part := range parts {
		shapes = append(shapes, through("polygon", part.Vertices()))
	}
	return shapes
}

// write returns shapes as a scene has them, moved by some way and made of some material.
func (im *importer) write(from *element, shapes []shape, by geom2.Vec, material emit.Object) (values []emit.Value) {
	for _, s := range shapes {
		keys := slices.Concat(s.keys, material)
		keys.SetIf(s.at.Add(by) != geom2.Vec{}, "position", vec(s.at.Add(by)))
		value := keys.Value()
		im.spend(from, len(value))
		if im.err != nil {
			return nil
		}
		values = append(values, value)
	}
	return values
}
