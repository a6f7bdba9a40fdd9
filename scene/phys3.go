//carom:derive

package scene

import (
	"image/color"
	"iter"

	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/d3/stage"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// Scene3D is a 3D world together with its file's names, colours and actions. A game may change
// the world as it likes between steps.
type Scene3D struct {
	stage *stage.Stage
	file  *File
	dt    float64
}

func (f *File) read3D(root *doc.Object) { f.plan = stage.Read(root) }

// Build3D makes a new scene at step 0, or where its run was saved. It fails if the file is not 3D or the options are wrong.
func (f *File) Build3D(options Options) (*Scene3D, error) {
	plan, ok := f.plan.(*stage.Plan)
	if !ok {
		return nil, f.wrongDimensions("3D")
	}
	built, err := plan.Build(options.Workers)
	if err != nil {
		return nil, err
	}
	s := &Scene3D{stage: built, file: f, dt: 1 / f.hertz}
	if err := s.resume(); err != nil {
		return nil, err
	}
	return s, nil
}

// World returns the scene's world. Stepping it directly passes over the file's actions.
func (s *Scene3D) World() *phys3.World { return s.stage.World }

// Step runs the actions that are due, then advances the world by one step at the file's rate. An
// action that no longer fits its body, which the game may have removed or made static, does nothing.
func (s *Scene3D) Step() {
	s.stage.Act(s.World().Stats().Steps)
	s.World().Step(s.dt)
}

// Body returns the body of that name, and false if there is none or it has been removed.
func (s *Scene3D) Body(name string) (phys3.Body, bool) { return s.stage.Body(name) }

// Character returns the character of that name, and false if there is none or it has been removed.
func (s *Scene3D) Character(name string) (phys3.Character, bool) {
	if body, ok := s.Body(name); ok {
		return body.Character()
	}
	return phys3.Character{}, false
}

// Joint returns the joint of that name, and false if there is none or it has broken or been removed.
func (s *Scene3D) Joint(name string) (phys3.Joint, bool) { return s.stage.Joint(name) }

// Field returns the force field of that name, and false if there is none or it has been removed.
func (s *Scene3D) Field(name string) (phys3.Field, bool) { return s.stage.Field(name) }

// ParticleSystem returns the particle system of that name, and false if there is none or it has been removed.
func (s *Scene3D) ParticleSystem(name string) (phys3.ParticleSystem, bool) {
	return s.stage.ParticleSystem(name)
}

// NamedParticleSystems yields the name and handle of each named system still in the world, in the file's order.
func (s *Scene3D) NamedParticleSystems() iter.Seq2[string, phys3.ParticleSystem] {
	return s.stage.NamedParticleSystems
}

// NamedBodies yields the name and handle of each named body still in the world, in the file's order.
func (s *Scene3D) NamedBodies() iter.Seq2[string, phys3.Body] { return s.stage.NamedBodies }

// BodyName returns the name that the file gave a body, even a removed one, or else "".
func (s *Scene3D) BodyName(body phys3.Body) string { return s.stage.Names[body] }

// Property returns one of the properties that the file gave a body, even a removed one, as text.
// It returns false if there is none of that name.
func (s *Scene3D) Property(body phys3.Body, name string) (string, bool) {
	value, ok := s.stage.Properties[body][name]
	return value, ok
}

// Color returns the colour that the file gave a shape, and false if it gave none.
func (s *Scene3D) Color(shape phys3.Shape) (color.NRGBA, bool) {
	c, ok := s.stage.Colors[shape]
	return c, ok
}

// Marshal3D returns any world as a scene file at 60 Hz. It keeps every setting and the present motion, but
// not what the solver remembers, so a run goes on alike but not to the bit: for that, take a snapshot.
// It fails if the world is past a limit of scene files.
func Marshal3D(world *phys3.World) ([]byte, error) {
	return (&File{dimensions: stage.Dimensions, hertz: defaultHertz}).marshal((&stage.Stage{World: world}).Write())
}

// Marshal is [Marshal3D] that also keeps the file's title, description, rate, names, colours and
// properties, and the actions that are still to come.
func (s *Scene3D) Marshal() ([]byte, error) { return s.file.marshal(s.stage.Write()) }
