//carom:derive

package playground

import (
	"runtime"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

// A set3D is the world of a 3D showcase.
type set3D struct {
	world *phys3.World
}

// newWorld begins an empty world under the Earth's gravity.
func (s *set3D) newWorld() {
	s.world = phys3.NewWorld(phys3.WorldDef{Gravity: geom3.Vec{Y: -9.81}, Workers: runtime.GOMAXPROCS(0)})
}

func (s *set3D) addFloor(def phys3.ShapeDef) {
	s.world.Ground().AddShape(geom3.Plane{Normal: geom3.Vec{Y: 1}}, def)
}

// addBlock3D gives a body a box at some place on it.
func addBlock3D(body phys3.Body, at, size geom3.Vec, def phys3.ShapeDef) {
	def.Position = at
	body.AddShape(geom3.Box{Size: size}, def)
}

// present shows the world, and lets the user drag its bodies.
func (s *set3D) present(v *view.Viewer, camera view.Camera3D) {
	v.Grab3D(s.world)
	v.Show3D(s.world, view.Look3D{Paint: paint3D, Camera: camera})
}

func paint3D(shape phys3.Shape) view.Paint { return paintOf(shape.Tag()) }

// knock3D plays a sound for each of the last step's impacts, at its full volume from some speed in m/s.
func knock3D(v *view.Viewer, w *phys3.World, sound view.Sound, loudSpeed float64) {
	for impact := range w.Impacts() {
		if share := min(impact.Speed/loudSpeed, 1); share > 0.04 {
			v.Play(view.Sound{
				Volume: sound.Volume * share, Pitch: sound.Pitch * (0.8 + 0.4*share), Seconds: sound.Seconds, Noise: sound.Noise,
			})
		}
	}
}

func (s *set3D) reel() reel { return reel3D{s.world} }

// keep is for a showcase whose world is all its state.
func (s *set3D) keep() (restore func()) { return func() {} }

type reel3D struct{ world *phys3.World }

func (r reel3D) steps() int     { return r.world.Stats().Steps }
func (r reel3D) save(m *moment) { r.world.Checkpoint(&m.checkpoint3D) }
func (r reel3D) load(m *moment) { r.world.Rollback(&m.checkpoint3D) }

func (r reel3D) bytes() int {
	stats := r.world.Stats()
	return worldBytes + shapeBytes*stats.Shapes + particleBytes*stats.Particles
}
