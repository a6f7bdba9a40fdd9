//carom:derive

package phys3

import (
	"flag"
	"runtime"
	"slices"
	"testing"
)

var soakMinutes = flag.Int("soak", 6, "the simulated minutes of the test of flat memory; the long form is 60")

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// churn replaces the oldest of each kind of thing, and every geometry is new so that one which is kept would show.
func churn(m *monkey) {
	const crowd = 12
	w := m.w
	if len(m.bodies) == crowd {
		m.remove(m.bodies[0])
	}
	solids := everySolid(0.5 + m.Float64())
	b := addSolid(w, solids[m.IntN(len(solids))], BodyDef{Position: m.place(), Velocity: m.vec(3)}, ShapeDef{Restitution: m.Float64() / 2, Sensor: m.oneIn(8)})
	if len(m.bodies) > 0 && m.oneIn(3) {
		other := m.bodies[m.IntN(len(m.bodies))]
		w.AddDistance(b, other, b.Position(), other.Position(), JointDef{BreakForce: Some(30)})
	}
	m.bodies = append(m.bodies, b)
	for _, f := range slices.Collect(w.Fields()) {
		f.Remove()
	}
	w.AddField(FieldDef{Type: TurbulenceField, Position: m.place(), Radius: 2, Strength: 2, Size: 1})
	if systems := slices.Collect(w.ParticleSystems()); len(systems) > 1 {
		systems[m.IntN(2)].Remove()
	}
	w.AddParticleSystem(ParticleSystemDef{}).AddEmitter(EmitterDef{Body: b, Rate: 60, Life: 0.3})
	if m.oneIn(10) {
		w.Explode(BlastDef{Center: m.place(), Radius: 1, Impulse: 0.2, Shrapnel: ShrapnelDef{Count: 3, Speed: 10, Life: 0.2}})
	}
}

func TestMemoryStaysFlatAmidConstantCreatingAndRemoving(t *testing.T) {
	if testing.Short() {
		t.Skip("runs for some simulated minutes")
	}
	const parts = 6
	m := newMonkey(flooredWorld(), 1)
	var ring [4]Checkpoint
	var heap [parts]int
	steps, empty := *soakMinutes*3600/parts, liveHeap()
	for part := range heap {
		for end := (part + 1) * steps; m.w.Stats().Steps < end; m.w.Step(tick) {
			if m.w.Stats().Steps%4 == 0 {
				churn(m)
				c := &ring[m.IntN(len(ring))]
				m.w.Checkpoint(c)
				m.w.Step(tick)
				m.w.Rollback(c)
			}
		}
		heap[part] = liveHeap() - empty
	}
	// Lists grow to the most that they have had to hold, so a rare crowd still adds a little.
	t.Log("bytes after each sixth:", heap)
	if heap[parts-1] > heap[parts/2-1]*5/4 {
		t.Errorf("memory grew in the second half: %v", heap)
	}
	if slots := len(m.w.sim.Bodies) + len(m.w.sim.Shapes) + len(m.w.sim.Joints.All); slots > 100 {
		t.Errorf("the world has %d slots, so some are never used again", slots)
	}
	runtime.KeepAlive(&ring)
}
