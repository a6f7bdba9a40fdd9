//carom:derive

// Package stage reads the 3D content of a scene file into a [Plan], and builds worlds from it.
//
// Reading checks everything that the engine would refuse, so building cannot fail. A new kind of
// content is a file with its reader, and a line in one table: sections, geometries or effects.
package stage

import (
	"maps"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/suggest"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// Plan is the checked content of a scene file. It never changes once it is read.
type Plan struct {
	world   phys3.WorldDef
	parts   []part // in the order in which they are added
	names   map[string]*entry
	ground  *body // or nil
	ignored [][2]*body
	actions []action // by step, then as listed

	mentioned []part // by the action that is being read
}

// A part is one thing in a scene, such as a body.
type part interface {
	add(s *Stage)
	remove(s *Stage)
	// handle returns the engine's handle to a named part.
	handle(s *Stage) handle
	// readSet reads the keys of a "set" action that names this part.
	readSet(o *doc.Object) effect
}

type handle interface{ Valid() bool }

// entry is a part that has a name.
type entry struct {
	part    part
	removed bool // by the actions read so far
}

// sections are the lists of parts in a file. A part may refer to those of an earlier section.
var sections = []struct {
	key   string
	limit doc.Limit
	read  func(p *Plan, o *doc.Object) part
}{
	{"fields", doc.Fields, readField}, // first, as a new field would wake the bodies that start asleep
	{"bodies", doc.Bodies, readBody},
	{"characters", doc.Bodies, readCharacter},
	{"joints", doc.Joints, readJoint},
	{"particles", doc.Systems, readSystem},
}

const standardGravity = 9.81 // m/s²

// Read reads a file's outermost object. The plan is good only if the document has no mistake.
func Read(root *doc.Object) *Plan {
	p := &Plan{world: readWorld(root), names: map[string]*entry{}}
	for _, section := range sections {
		list := root.Get(section.key)
		list.Spend(section.limit, list.Len())
		for _, item := range list.Items() {
			o := item.Object()
			name := o.Get("name")
			p.enter(name, section.read(p, o))
		}
	}
	p.readIgnored(root.Get("ignorePairs"))
	p.readActions(root.Get("actions"))
	return p
}

func readWorld(root *doc.Object) phys3.WorldDef {
	def := phys3.WorldDef{
		Gravity:        geom3.Vec{Y: -standardGravity},
		Substeps:       root.Get("substeps").Int(1, phys3.MaxSubsteps),
		SubstepLimit:   root.Get("substepLimit").Int(1, phys3.MaxSubstepLimit),
		NoSleep:        readOff(root, "sleep", "noSleep"),
		MinImpactSpeed: readOptional(root.Get("minImpactSpeed")),
	}
	if gravity := root.Get("gravity"); gravity.Given() {
		def.Gravity = readVec(gravity)
	}
	root.Check(def.Validate())
	return def
}

// enter adds a part to the plan, under its name if it has one.
func (p *Plan) enter(name doc.Value, part part) {
	p.parts = append(p.parts, part)
	switch text := name.Text(); {
	case text == "":
	case p.names[text] != nil:
		name.Failf("the name %v is already taken", name)
	default:
		p.names[text] = &entry{part: part}
	}
}

// find returns the part that a name refers to, or reports a mistake and returns nil.
func (p *Plan) find(name doc.Value) *entry {
	found := p.names[name.Text()]
	switch {
	case found == nil:
		name.Failf("nothing is named %v%s", name, suggest.Hint(name.Text(), slices.Sorted(maps.Keys(p.names))))
	case found.removed:
		name.Failf("%v is already removed by then", name)
	default:
		p.mentioned = append(p.mentioned, found.part)
		return found
	}
	return nil
}

// findBody is find for a body. It returns nil, and no mistake, if the name is not given.
func (p *Plan) findBody(name doc.Value) *body {
	if !name.Given() || p.find(name) == nil {
		return nil
	}
	found, ok := named[*body](p, name.Text())
	if !ok {
		name.Failf("%v is not a body", name)
	}
	return found
}

// named returns the part of a name, if there is one of that kind.
func named[T part](p *Plan, name string) (found T, ok bool) {
	if entry := p.names[name]; entry != nil {
		found, ok = entry.part.(T)
	}
	return found, ok
}
