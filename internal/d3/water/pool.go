//carom:derive

package water

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/store"
)

// A plane has water behind it: where normal dot point is less than offset.
type plane struct {
	normal geom3.Vec
	offset float64
}

// height returns how far a point is out of the water, in m.
func (p *plane) height(point geom3.Vec) float64 { return p.normal.Dot(point) - p.offset }

// A pool is the water of one shape, in the world's frame. It follows from the shape, its pose and gravity.
type pool struct {
	shape   int32
	round   bool
	density float64
	drag    float64
	extent  float64
	flow    geom3.Vec
	// The first face is the surface, which looks up. Round water is fenced by tangent planes, and each
	// thing in it adds the tangent that is nearest to itself.
	faces  []plane
	bounds geom3.Bounds // up to the crests
	waves  []wave
	swell  float64 // m from the mean surface to the highest crest
}

func (p *pool) measure(st *store.Store) {
	s := &st.Shapes[p.shape]
	pose, def := st.PoseOf(s), s.Def.Water
	p.round, p.density, p.drag, p.extent = s.Form.IsRound(), def.Density, def.Drag.Or(1), s.Extent
	p.flow, p.faces = pose.Rotation.Apply(def.Flow), p.faces[:0]
	if normal, isPlane := s.Form.PlaneNormal(); isPlane {
		p.faces = append(p.faces, plane{normal: normal})
	} else {
		p.faces = appendFlatFaces(p.faces, &s.Form)
	}
	if p.round {
		for _, normal := range fenceNormals() {
			p.faces = append(p.faces, plane{normal: normal})
		}
	}
	up := upOf(st.Gravity)
	for i := range p.faces {
		p.faces[i] = tangent(s, &pose, p.faces[i].normal)
		if p.faces[i].normal.Dot(up) > p.faces[0].normal.Dot(up) {
			p.faces[0], p.faces[i] = p.faces[i], p.faces[0]
		}
	}
	p.setWaves(def, st.Gravity.Len())
	p.bounds = s.Form.Bounds(pose).Grow(p.swell)
}

// upOf returns the direction against gravity, or y if there is none.
func upOf(gravity geom3.Vec) geom3.Vec {
	if gravity == (geom3.Vec{}) {
		return geom3.Vec{Y: 1}
	}
	return gravity.Unit().Neg()
}

// tangent returns the plane that touches a shape and has a normal, which is given along the shape's axes.
func tangent(s *store.Shape, pose *geom3.Pose, normal geom3.Vec) plane {
	turned := pose.Rotation.Apply(normal)
	return plane{turned, turned.Dot(pose.Position) + normal.Dot(s.Form.Support(normal))}
}

// tangentNear returns the plane that stands for the curved surface of round water near a point.
func (p *pool) tangentNear(st *store.Store, point geom3.Vec) plane {
	s := &st.Shapes[p.shape]
	pose := st.PoseOf(s)
	return tangent(s, &pose, s.Form.CurvedNormal(pose.Unapply(point)))
}

// reaches reports whether the water may reach into a ball, at any time.
func (p *pool) reaches(center geom3.Vec, radius float64) bool {
	if math.IsInf(p.extent, 1) {
		return p.faces[0].height(center) < radius+p.swell
	}
	return p.bounds.Grow(radius).ContainsPoint(center)
}

// bodyVelocity returns the velocity with which the pool's body carries it past a point.
func (p *pool) bodyVelocity(st *store.Store, point geom3.Vec) geom3.Vec {
	if b := st.BodyOf(p.shape); b.Awake() && (!b.Steered || b.TimeLeft > 0) {
		return b.VelocityAt(point)
	}
	return geom3.Vec{}
}

// displaces reports whether water pushes on a shape.
func displaces(s *store.Shape) bool {
	return s.InPlay && !s.Def.Sensor && !s.Form.IsPlane() && !s.Form.IsLevel()
}

// wets reports whether the pool's filter and body let it meet a shape.
func (p *pool) wets(st *store.Store, s *store.Shape) bool {
	water := &st.Shapes[p.shape]
	return water.Body != s.Body && water.Def.Filter.Meets(&s.Def.Filter) && !st.Ignored.Has(water.Body, s.Body)
}
