//carom:derive

package stage

import (
	"errors"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

type joint struct {
	name string
	a, b *body // a is nil for the Ground
	kind jointType
	def  phys3.JointDef
	join joiner

	geared [2]*joint // of a gear, which has no joiner
	ratio  float64
}

// A joiner adds a joint whose place has been read.
type joiner func(w *phys3.World, a, b phys3.Body, def phys3.JointDef) phys3.Joint

// A jointType says which keys a type of joint has.
type jointType struct {
	place func(o *placement) joiner // nil for a gear
	// These read its limits, its spring's rest, its motor's speed and its ratchet. Where one is nil it has none.
	limit, rest, speed, pitch func(doc.Value) float64
	// tune reads the settings that only this type has.
	tune func(c *jointChanges, o *doc.Object)
	// adjust reads what is changed by a call, not through the def. It returns nil if no such key is given.
	adjust   func(o *doc.Object) func(phys3.Joint)
	noBodyA  bool // it draws its one body to a point of the world
	unsprung bool // it has no spring
}

type jointChanges = changes[phys3.JointDef]

var (
	hingeType    = jointType{place: placeHinge, limit: doc.Value.Angle, rest: doc.Value.Angle, speed: doc.Value.Angle, pitch: doc.Value.Angle}
	sliderType   = jointType{place: placeSlider, limit: doc.Value.Number, rest: doc.Value.Number, speed: doc.Value.Number, pitch: doc.Value.Number}
	distanceType = jointType{place: placeDistance, limit: readSpan, speed: doc.Value.Number, adjust: adjustLength}
	weldType     = jointType{place: placeWeld}
	wheelType    = jointType{place: placeWheel, limit: doc.Value.Number, rest: doc.Value.Number, speed: doc.Value.Angle, tune: tuneWheel}
	targetType   = jointType{place: placeTarget, tune: tuneTarget, adjust: adjustTarget, noBodyA: true}
	gearType     = jointType{adjust: adjustRatio, unsprung: true}
	pulleyType   = jointType{place: placePulley, adjust: adjustLength, unsprung: true}
	generalType  = jointType{place: placeGeneral, tune: tuneCone, adjust: adjustAxes, unsprung: true}

	jointTypes = append([]doc.Choice[jointType]{
		{Word: "hinge", Meaning: hingeType},
		{Word: "slider", Meaning: sliderType},
		{Word: "distance", Meaning: distanceType},
		{Word: "weld", Meaning: weldType},
		{Word: "wheel", Meaning: wheelType},
		{Word: "target", Meaning: targetType},
		{Word: "gear", Meaning: gearType},
		{Word: "pulley", Meaning: pulleyType},
		{Word: "general", Meaning: generalType},
	}, moreJointTypes...)
)

func readJoint(p *Plan, o *doc.Object) part {
	j := &joint{name: o.Get("name").Text(), def: phys3.JointDef{Tag: o.Get("tag").Uint64()}}
	var known bool
	j.kind, known = doc.Choose(o.Need("type"), "joint type", jointTypes)
	if !known {
		o.End()
		return j
	}
	if j.kind.place == nil {
		j.readGear(p, o)
	} else {
		j.readPlace(p, o)
	}
	j.def = j.kind.readChanges(o).to(j.def)
	if o.End() {
		o.Check(j.def.Validate())
	}
	return j
}

// readPlace reads a joint's bodies, and where it is on them.
func (j *joint) readPlace(p *Plan, o *doc.Object) {
	if !j.kind.noBodyA {
		j.a, j.def.Collide = p.findBody(o.Get("a")), o.Get("collide").Bool()
	}
	j.b = p.findBody(o.Need("b"))
	if j.a == j.b {
		o.Get("b").Failf("must not be the same body as %q", "a")
	} else if j.a == nil && j.b == p.ground {
		o.Get("b").Failf("must not be the ground, which the joint's other end is on")
	}
	place, adjust := readPlacement(o, j.kind.place), j.kind.readAdjustment(o)
	j.join = func(w *phys3.World, a, b phys3.Body, def phys3.JointDef) phys3.Joint {
		added := place(w, a, b, def)
		if adjust != nil {
			adjust(added)
		}
		return added
	}
}

func (j *joint) build(s *Stage) phys3.Joint {
	if j.join == nil {
		return s.World.AddGear(s.joints[j.geared[0]], s.joints[j.geared[1]], j.ratio, j.def)
	}
	a := s.World.Ground()
	if j.a != nil {
		a = s.bodies[j.a]
	}
	return j.join(s.World, a, s.bodies[j.b], j.def)
}

func (j *joint) add(s *Stage) {
	if added := j.build(s); j.name != "" {
		s.joints[j] = added
	}
}

func (j *joint) remove(s *Stage)        { s.joints[j].Remove() }
func (j *joint) handle(s *Stage) handle { return s.joints[j] }

func (j *joint) readSet(o *doc.Object) effect {
	changes, adjust := j.kind.readChanges(o), j.kind.readAdjustment(o)
	if o.End() && len(changes) == 0 && adjust == nil {
		o.Failf("sets nothing: give one of the joint's settings, such as spring")
	}
	o.Check(changes.to(j.def).Validate())
	return func(s *Stage) {
		// By now it may have broken, gone with one of its bodies, or been given limits that these cross.
		if h := s.joints[j]; h.Valid() && changes.to(h.Def()).Validate() == nil {
			h.SetDef(changes.to(h.Def()))
			if adjust != nil {
				adjust(h)
			}
		}
	}
}

// Joint returns the joint of a name, if it is still in the world.
func (s *Stage) Joint(name string) (phys3.Joint, bool) {
	if j, ok := named[*joint](s.plan, name); ok && s.joints[j].Valid() {
		return s.joints[j], true
	}
	return phys3.Joint{}, false
}

func readPoint(v doc.Value) geom3.Vec {
	point := readVec(v)
	blame(v, phys3.BodyDef{Position: point}.Validate())
	return point
}

// blame reports the error of a Validate method, if there is one, at a value that stood in for the field it names.
func blame(v doc.Value, err error) {
	if wrong, ok := errors.AsType[*geom3.ValueError](err); ok {
		err = wrong.Err
	}
	if err != nil {
		v.Failf("%v", err)
	}
}

// readSpan reads a length that is not negative, within the engine's limit.
func readSpan(v doc.Value) float64 {
	span := readStrength(v)
	blame(v, phys3.JointDef{Spring: phys3.Spring{Rest: span}}.Validate())
	return span
}

// readStrength reads a force, a stiffness or the like: a number that is not negative.
func readStrength(v doc.Value) float64 {
	strength := v.Number()
	blame(v, phys3.JointDef{BreakForce: phys3.Some(strength)}.Validate())
	return strength
}
