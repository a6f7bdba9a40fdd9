//carom:derive

package stage

import (
	"image/color"
	"math"
	"strings"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/meshfile"
)

const maxLength = 1e12 // m; the engine's limit

type shape struct {
	geometry      geom3.Geometry
	def           phys3.ShapeDef
	palette       palette
	fileMaterials meshfile.Materials
	color         color.NRGBA
	colored       bool
}

// A geometryReader reads the keys of one type of shape. It may return nil after a mistake.
type geometryReader func(o *doc.Object) geom3.Geometry

func readShape(o *doc.Object, on phys3.BodyType) shape {
	var s shape
	kind := o.Need("type")
	if read, ok := doc.Choose(kind, "3D shape type", geometries); ok {
		s.geometry = read(o)
	}
	s.def = readShapeDef(o)
	if isLevel(s.geometry) || s.geometry == nil { // after another mistake, these keys are not to be called unknown
		s.palette = readPalette(o.Get("materials"))
		o.Get("partMaterials")
	}
	s.color, s.colored = o.Get("color").Color(), o.Get("color").Given()
	if !o.End() {
		return s
	}
	o.Check(s.geometry.Validate())
	o.Check(s.def.Validate())
	if err := s.def.Water.Fits(firstPart(s.geometry)); err != nil {
		o.Get("water").Failf("%v", err)
	}
	s.readFileMaterials(o)
	if _, plane := s.geometry.(geom3.Plane); (plane || isLevel(s.geometry)) && on == phys3.Dynamic {
		kind.Failf(`a %s cannot be on a dynamic body: give the body "type": "static"`, strings.ToLower(strings.TrimSpace(kind.Text())))
	}
	return s
}

func readShapeDef(o *doc.Object) phys3.ShapeDef {
	m := readMaterial(o)
	return phys3.ShapeDef{
		Position:    readVec(o.Get("position")),
		Rotation:    readRot(o.Get("rotation")),
		Density:     readOptional(o.Get("density")),
		Fill:        readOptional(o.Get("fill")),
		MaxImpulse:  readOptional(o.Get("maxImpulse")),
		Sensor:      o.Get("sensor").Bool(),
		SeesSensors: o.Get("seesSensors").Bool(),
		Water:       readWater(o.Get("water")),
		Disabled:    readDisabled(o),
		OneWay:      readVec(o.Get("oneWay")),
		Filter:      readFilter(o),

		Friction: m.Friction, FrictionAxis: m.FrictionAxis, AxisFriction: m.AxisFriction, FrictionMix: m.FrictionMix,
		Restitution: m.Restitution, RestitutionMix: m.RestitutionMix, Kick: m.Kick,
		RollingResistance: m.RollingResistance, Conveyor: m.Conveyor, Tag: m.Tag,
	}
}

func (s *shape) add(to *Stage, b phys3.Body) {
	if whole, ok := s.geometry.(*compound); ok {
		whole.add(*s, to, b)
		return
	}
	added := b.AddShape(s.geometry, s.def)
	if s.palette.materials != nil {
		added.SetMaterials(s.palette.materials)
	}
	if s.fileMaterials.Names != nil {
		to.FileMaterials[added] = s.fileMaterials
	}
	if s.colored {
		to.Colors[added] = s.color
	}
}

func readBox(o *doc.Object) geom3.Geometry {
	return geom3.Box{Size: readVecOf(o.Need("size"), readLength)}
}

func readCapsule(o *doc.Object) geom3.Geometry {
	return geom3.Capsule{Radius: readLength(o.Need("radius")), Length: readLength(o.Need("length"))}
}

func readPlane(o *doc.Object) geom3.Geometry {
	return geom3.Plane{Normal: readVec(o.Need("normal"))}
}

func readLength(v doc.Value) float64 {
	length := v.Number()
	if math.Abs(length) > maxLength {
		v.Want("at most 1e12 in size")
	}
	return length
}

func readVec(v doc.Value) geom3.Vec { return readVecOf(v, doc.Value.Number) }

func readPoints(list doc.Value) []geom3.Vec {
	points := make([]geom3.Vec, list.Len())
	for i, item := range list.Items() {
		points[i] = readVecOf(item, readLength)
	}
	return points
}
