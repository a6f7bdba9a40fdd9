//carom:derive

package view

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view/internal/wire"
)

func (s *subject3D) pick(ray wire.Ray, slop float64) (bodies []uint64) {
	var shapes []phys3.Shape
	seen := phys3.QueryFilter{Sensors: true}.Where(func(shape phys3.Shape) bool {
		return !slices.Contains(shapes, shape) && (s.opaque(shape) || shape.Def().Sensor && s.paint(shape).Finish != Hidden)
	})
	for _, hit := range s.world.CastRayAll(unpack3D(ray.From), unpack3D(ray.To), seen, nil) {
		shapes = append(shapes, hit.Shape)
		if hit.Fraction > 0 && s.opaque(hit.Shape) {
			break
		}
	}
	if ray.From == ray.To { // in the plane, where a chain or a segment has no inside to hit
		if hit, ok := s.world.ClosestPoint(unpack3D(ray.From), slop, seen); ok {
			shapes = append(shapes, hit.Shape)
		}
	}
	slices.SortStableFunc(shapes, func(a, b phys3.Shape) int { return cmp.Compare(pickRank3D(a), pickRank3D(b)) })
	for _, shape := range shapes {
		_, endless := shape.Geometry().(geom3.Plane) // a click on the ground clears the selection
		if id := uint64(shape.Body().ID()); !endless && !slices.Contains(bodies, id) {
			bodies = append(bodies, id)
		}
	}
	return bodies
}

// pickRank3D puts what moves before the sensor that it is in, and that before the level behind it.
func pickRank3D(shape phys3.Shape) int {
	switch {
	case shape.Def().Sensor:
		return 1
	case shape.Body().Type() == phys3.Static:
		return 2
	default:
		return 0
	}
}

func (s *subject3D) opaque(shape phys3.Shape) bool {
	finish := s.paint(shape).Finish
	return finish != Glass && finish != Liquid && finish != Hidden
}

// sight returns the first thing on a ray that the user cannot see through.
func (s *subject3D) sight(ray wire.Ray) (phys3.Hit, bool) {
	return s.world.CastRay(unpack3D(ray.From), unpack3D(ray.To), phys3.QueryFilter{}.Where(s.opaque))
}

func (s *subject3D) name(body phys3.Body) (name string) {
	if s.look.Name != nil {
		name = s.look.Name(body)
	}
	if body == s.world.Ground() {
		return cmp.Or(name, "Ground")
	}
	return cmp.Or(name, "Body "+strconv.Itoa(int(uint32(body.ID()))))
}

func (s *subject3D) describe(id uint64) *wire.Body {
	body, ok := s.world.Body(phys3.BodyID(id))
	if !ok {
		return nil
	}
	state := body.Type().String()
	if body.Asleep() {
		state += ", asleep"
	}
	contacts := 0
	for range body.Contacts() {
		contacts++
	}
	vector := func(v geom3.Vec, unit string) string {
		packed := pack3D(v)
		return figures(unit, packed[:dimensions3D]...)
	}
	return &wire.Body{
		Number: bodyNumber(id), Name: s.name(body),
		Rows: slices.Concat([][2]string{
			{"State", state},
			{"Position", vector(body.Position(), "m")},
			{"Rotation", figures("rad", angles3D(body.Rotation().Angular())...)},
			{"Velocity", vector(body.Velocity(), "m/s")},
			{"Spin", figures("rad/s", angles3D(body.AngularVelocity())...)},
			{"Mass", amount("kg", body.Mass())},
			{"Energy", amount("J", body.KineticEnergy())},
			{"Contacts", strconv.Itoa(contacts)},
		}, describeIsland3D(body), describeVehicle3D(body)),
	}
}
