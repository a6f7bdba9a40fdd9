//carom:derive

package phys3

import (
	"cmp"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// FuzzPacket gives each input a true checksum, so that it reaches the reader.
func FuzzPacket(f *testing.F) {
	w := flooredWorld()
	anchor := addCrate(w, xy(0, 0.5))
	grid, _ := geom3.NewGrid(xyz(1, 1, 1), nil)
	level := w.Ground().AddShape(grid, ShapeDef{})
	p := NewPublisher(w, PublisherDef{MaxBytes: 1 << 20})
	subscription, welcome := p.Join(Interest{})
	addSedan(w, BodyDef{Position: xy(9, 0)}, VehicleDef{})
	w.AddCharacter(CharacterDef{Position: xy(4, 0)}).Move(xy(1, -1), tick)
	wheel := addSolid(w, everySolid(1)[len(everySolid(1))-1], BodyDef{Position: xy(0, 2)}, ShapeDef{})
	wheel.SetIgnored(anchor, true)
	hinge := addHinge(w, anchor, wheel, xy(0, 2), JointDef{})
	w.AddGear(hinge, w.AddSlider(w.Ground(), anchor, xy(0, 0.5), xy(1, 0), JointDef{}), 1, JointDef{})
	w.AddField(FieldDef{Type: TurbulenceField, Strength: 1, Frequency: 1, Region: cubeOf(9)})
	w.AddParticleSystem(ParticleSystemDef{Capacity: 9}).AddEmitter(EmitterDef{Body: wheel, Rate: 1})
	level.SetCellMaterial(geom3.Cell{Y: 9}, 1)
	var packets [][]byte
	for _, change := range []func(){func() {}, func() { hinge.SetMotor(Motor{Speed: 1, MaxForce: 1}) }, wheel.Remove} {
		change()
		w.Step(tick)
		p.Update()
		packets = append(packets, subscription.Packet(nil))
		f.Add(packets[len(packets)-1][:len(packets[len(packets)-1])-4], []byte{}, len(packets) > 1)
	}
	f.Fuzz(func(t *testing.T, body, edits []byte, second bool) {
		// Most mutations shift bytes, and are soon refused. These edits shift none.
		data := slices.Clone(body)
		for ; len(edits) >= 3 && len(data) > 0; edits = edits[3:] {
			data[int(binary.BigEndian.Uint16(edits))%len(data)] ^= edits[2]
		}
		world := NewWorld(WorldDef{})
		r, err := NewReplica(world, welcome, nil)
		if second && err == nil {
			_, err = r.Apply(packets[0])
		}
		if err != nil {
			t.Fatal(err)
		}
		data = r.inner.Session.Seal(data, 0)
		const spare, perByte = 2 << 20, 2000
		if taken := bytesTaken(func() { _, _ = r.Apply(data) }); taken > spare+perByte*uint64(len(data)) {
			t.Errorf("applying %d bytes took %d", len(data), taken)
		}
		_ = subscription.Acknowledge(data)
		world.sim.Audit()
		changeWorld(world, func(def *WorldDef) {
			def.Substeps, def.SubstepLimit = min(def.Substeps, 4), cmp.Or(min(def.SubstepLimit, 16), 16)
		})
		world.Step(tick)
		world.Step(tick)
	})
}
