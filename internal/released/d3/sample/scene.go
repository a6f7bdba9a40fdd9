//carom:derive

package sample

import "github.com/carom-physics/carom/internal/released/record"

// The API lists only the names of bodies and particle systems. These are the others that the saved scenes use.
var (
	names      = []string{"hero", "hinge", "rope", "wheel", "neck", "grip", "well", "draught"}
	properties = []string{"loot", "coins", "open", "team", "class", "to.level"}
)

// describeScene records what a saved run has besides its world.
func (r *Run) describeScene(all *record.Record) {
	s := all.Of("scene")
	s.Note("Title", exact, r.file.Title())
	s.Note("Description", exact, r.file.Description())
	s.Note("Hertz", exact, r.file.Hertz())
	s.Note("Properties", exact, found(r.file.Property("music"))+found(r.file.Property("gravity")))
	r.describeOwnLabels(all)
	for name, b := range r.scene.NamedBodies() {
		all.Of("name", name).Note("Body", exact, b)
	}
	for name, system := range r.scene.NamedParticleSystems() {
		all.Of("name", name).Note("System", exact, system)
	}
	for _, name := range names {
		s = all.Of("name", name)
		if c, ok := r.scene.Character(name); ok {
			s.Note("Character", exact, c.Body())
		}
		s.Note("Joint", exact, found(r.scene.Joint(name)))
		s.Note("Field", exact, found(r.scene.Field(name)))
	}
	for _, b := range bodies(r.world) {
		all.Of("body", b.ID()).Note("Name", exact, r.scene.BodyName(b))
		for _, name := range properties {
			all.Of("property", b.ID(), name).Note("Value", exact, found(r.scene.Property(b, name)))
		}
		for shape := range b.Shapes() {
			all.Of("shape", shape.ID()).Note("Color", exact, found(r.scene.Color(shape)))
		}
	}
}

// found returns what a look-up found, or else zero.
func found[T any](value T, ok bool) (zero T) {
	if ok {
		return value
	}
	return zero
}
