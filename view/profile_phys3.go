//carom:derive

package view

import (
	"bytes"
	"fmt"
	"math/bits"
	"time"

	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view/internal/wire"
)

// Profile3D notes the times of a world's last step, for the page's profile. [Viewer.Show3D] does the same, so it is
// needed only where a frame may take several steps: call it after each, and the slowest is not missed.
func (v *Viewer) Profile3D(w *phys3.World) {
	if v.lock() {
		defer v.mu.Unlock()
		(&subject3D{world: w}).noteStep(&v.picture.samples)
	}
}

func (s *subject3D) noteStep(into *samples) {
	stats := s.world.Stats()
	step := wire.Sample{Step: stats.Steps, Awake: stats.AwakeBodies, Contacts: stats.Contacts, Blows: stats.Blows, Jammed: stats.Jammed}
	t := stats.Times
	for i, spent := range [len(step.Stages)]time.Duration{t.Bodies, t.Broad, t.Narrow, t.Solver, t.Impacts, t.Particles, t.Events} {
		step.Stages[i] = wire.Number(spent.Seconds())
	}
	into.note(s.world, step)
}

func (s *subject3D) listIslands(p *wire.Profile) {
	for island := range s.world.Islands() {
		p.Islands++
		p.Costliest = rankIsland(p.Costliest, wire.Island{
			Body: uint64(island.Body.ID()), Constraints: island.Contacts + island.Joints, Substeps: island.Substeps,
		})
	}
	for i := range p.Costliest {
		row := &p.Costliest[i]
		body, _ := s.world.Body(phys3.BodyID(row.Body))
		row.Name, row.Bodies = s.name(body), islandSize3D(phys3.Island{Body: body})
	}
}

func islandSize3D(island phys3.Island) (bodies int) {
	for range island.Bodies() {
		bodies++
	}
	return bodies
}

func describeIsland3D(body phys3.Body) [][2]string {
	island, ok := body.Island()
	if !ok {
		return nil
	}
	return [][2]string{{"Island", fmt.Sprintf("of %d, in %d substeps", islandSize3D(island), island.Substeps)}}
}

// islands draws a box round each island that the solver works on, in a colour that tells its substeps.
func (p pen3D) islands(w *phys3.World) {
	least := w.Def().Substeps
	for island := range w.Islands() {
		if island.Contacts+island.Joints == 0 {
			continue
		}
		var box extent
		for body := range island.Bodies() {
			for shape := range body.Shapes() {
				box.add(pack3D(shape.Bounds().Min), pack3D(shape.Bounds().Max))
			}
		}
		if box.filled {
			doublings := bits.Len(uint(island.Substeps/least)) - 1
			p.bounds(bounds3D(box).Grow(0.1*p.mark), islandInks[min(doublings, len(islandInks)-1)])
		}
	}
}

// save returns the present moment as a file for "carom play".
func (s *subject3D) save() ([]byte, error) {
	if s.look.Save == nil {
		return s.world.Snapshot(nil), nil
	}
	var file bytes.Buffer
	err := s.look.Save(&file)
	return file.Bytes(), err
}
