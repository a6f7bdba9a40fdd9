//carom:derive

package stage

import (
	"image/color"

	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/meshfile"
)

// Stage is a world built from a plan, with the plan's names and colours for what is in it.
type Stage struct {
	World         *phys3.World
	Names         map[phys3.Body]string
	Colors        map[phys3.Shape]color.NRGBA
	Properties    map[phys3.Body]map[string]string   // shared with the plan
	FileMaterials map[phys3.Shape]meshfile.Materials // of the meshes that came from files

	plan    *Plan
	bodies  map[*body]phys3.Body   // the named ones
	joints  map[*joint]phys3.Joint // likewise
	fields  map[*field]phys3.Field
	systems map[*system]phys3.ParticleSystem
}

// Build makes a new world. Only workers can be at fault.
func (p *Plan) Build(workers int) (*Stage, error) {
	def := p.world
	def.Workers = workers
	if err := def.Validate(); err != nil {
		return nil, err
	}
	s := &Stage{
		World:         phys3.NewWorld(def),
		Names:         map[phys3.Body]string{},
		Colors:        map[phys3.Shape]color.NRGBA{},
		Properties:    map[phys3.Body]map[string]string{},
		FileMaterials: map[phys3.Shape]meshfile.Materials{},
		plan:          p,
		bodies:        map[*body]phys3.Body{},
		joints:        map[*joint]phys3.Joint{},
		fields:        map[*field]phys3.Field{},
		systems:       map[*system]phys3.ParticleSystem{},
	}
	for _, part := range p.parts {
		part.add(s)
	}
	for _, pair := range p.ignored {
		s.bodies[pair[0]].SetIgnored(s.bodies[pair[1]], true)
	}
	return s, nil
}

// Body returns the body of a name, if it is still in the world.
func (s *Stage) Body(name string) (phys3.Body, bool) {
	if b, ok := named[*body](s.plan, name); ok && s.bodies[b].Valid() {
		return s.bodies[b], true
	}
	return phys3.Body{}, false
}

// NamedBodies yields the named bodies that are still in the world, in the file's order.
func (s *Stage) NamedBodies(yield func(string, phys3.Body) bool) {
	for _, part := range s.plan.parts {
		if b, ok := part.(*body); ok && b.name != "" && s.bodies[b].Valid() && !yield(b.name, s.bodies[b]) {
			return
		}
	}
}
