//carom:derive

package stage

import (
	"cmp"
	"image/color"
	"maps"
	"slices"

	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/meshfile"
)

// Labels are what a scene says of its bodies and shapes, by their IDs. A saved run stores them, since a later release may
// make other bodies of the same map, or other shapes of the same mesh.
type Labels struct {
	Names      []nameLabel                        `json:"names,omitempty"` // in the file's order
	Properties map[phys3.BodyID]map[string]string `json:"properties,omitempty"`
	Colors     map[phys3.ShapeID][4]uint8         `json:"colors,omitempty"`
	Materials  []materialLabel                    `json:"materials,omitempty"`
}

type nameLabel struct {
	Name string       `json:"name"`
	Body phys3.BodyID `json:"body"`
}

type materialLabel struct {
	Shapes    []phys3.ShapeID    `json:"shapes"`
	Triangles meshfile.Materials `json:"triangles"`
}

// Labels returns those of all that the plan made, whether or not it is still in the world.
func (s *Stage) Labels() Labels {
	l := Labels{Properties: map[phys3.BodyID]map[string]string{}, Colors: map[phys3.ShapeID][4]uint8{}}
	for _, part := range s.plan.parts {
		if b, ok := part.(*body); ok && b.name != "" {
			l.Names = append(l.Names, nameLabel{b.name, s.bodies[b].ID()})
		}
	}
	for b, properties := range s.Properties {
		l.Properties[b.ID()] = properties
	}
	for shape, c := range s.Colors {
		l.Colors[shape.ID()] = [4]uint8{c.R, c.G, c.B, c.A}
	}
	places := map[*int32]int{}
	for _, shape := range slices.SortedFunc(maps.Keys(s.FileMaterials), func(a, b phys3.Shape) int { return cmp.Compare(a.ID(), b.ID()) }) {
		m := s.FileMaterials[shape]
		place, known := places[m.Identity()]
		if !known {
			place, places[m.Identity()] = len(l.Materials), len(l.Materials)
			l.Materials = append(l.Materials, materialLabel{Triangles: m})
		}
		l.Materials[place].Shapes = append(l.Materials[place].Shapes, shape.ID())
	}
	return l
}

// Restore takes a stage that has just been built to a snapshot. Labels, unless nil, take the place of the plan's.
func (s *Stage) Restore(snapshot []byte, l *Labels) error {
	if l == nil {
		return s.World.Restore(snapshot)
	}
	// Events may name what was removed in the last step, and only the world as built has handles to that.
	bodies, shapes := map[phys3.BodyID]phys3.Body{}, map[phys3.ShapeID]phys3.Shape{}
	collect := func() {
		for b := range s.World.Bodies() {
			bodies[b.ID()] = b
			for shape := range b.Shapes() {
				shapes[shape.ID()] = shape
			}
		}
	}
	collect()
	if err := s.World.Restore(snapshot); err != nil {
		return err
	}
	collect()

	s.rename(l.Names, bodies)
	clear(s.Properties)
	clear(s.Colors)
	clear(s.FileMaterials)
	for id, b := range bodies {
		if properties, given := l.Properties[id]; given {
			s.Properties[b] = properties
		}
	}
	for id, shape := range shapes {
		if c, given := l.Colors[id]; given {
			s.Colors[shape] = color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]}
		}
	}
	for _, m := range l.Materials {
		for _, id := range m.Shapes {
			if shape, ok := shapes[id]; ok {
				s.FileMaterials[shape] = m.Triangles
			}
		}
	}
	return nil
}

// rename gives the stage a plan of its own, with these named bodies. Actions keep the bodies that they were read with:
// only scene files have any, and their format fixes the order.
func (s *Stage) rename(names []nameLabel, bodies map[phys3.BodyID]phys3.Body) {
	isBody := func(p part) bool {
		_, is := p.(*body)
		return is
	}
	p := *s.plan
	p.parts, p.names = slices.DeleteFunc(slices.Clone(p.parts), isBody), maps.Clone(p.names)
	maps.DeleteFunc(p.names, func(_ string, e *entry) bool { return isBody(e.part) })
	clear(s.Names)
	for _, label := range names {
		if h, ok := bodies[label.Body]; ok && label.Name != "" && p.names[label.Name] == nil && s.Names[h] == "" {
			b := &body{name: label.Name}
			p.parts, p.names[b.name] = append(p.parts, b), &entry{part: b}
			s.bodies[b], s.Names[h] = h, b.name
		}
	}
	s.plan = &p
}
