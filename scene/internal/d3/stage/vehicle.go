//carom:derive

package stage

import (
	"errors"
	"math"
	"strings"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
)

// A vehicle is the wheels of a body, and what its driver does at first.
type vehicle struct {
	def      phys3.VehicleDef
	controls phys3.Controls
}

var wheelLimit = doc.Limit{What: "wheels", Most: 100_000}

// soundWheels stand in for a vehicle's own, so that each part of it can be checked where it is in the file.
var soundWheels = []phys3.WheelDef{{Radius: 1}}

// checkPart validates a def that is sound but for the part that an object gave, and reports a mistake at that object's key.
func checkPart(o *doc.Object, def phys3.VehicleDef) {
	if !o.End() {
		return
	}
	if wrong, ok := errors.AsType[*geom3.ValueError](def.Validate()); ok {
		o.Check(&geom3.ValueError{Name: wrong.Name[strings.LastIndex(wrong.Name, ".")+1:], Err: wrong.Err})
	}
}

// readVehicle returns nil if the value is not given.
func (b *body) readVehicle(v doc.Value) *vehicle {
	if !v.Given() {
		return nil
	}
	if b.ground {
		v.Failf("cannot be on the ground")
	}
	o := v.Object()
	def := phys3.VehicleDef{
		Forward: readVec(o.Get("forward")), Up: readVec(o.Get("up")), TopSpeed: readPositive(o.Get("topSpeed")),
		Engine: readEngine(o.Get("engine")), Gearbox: readGearbox(o.Get("gearbox")), LimitedSlip: readOptional(o.Get("limitedSlip")),
		Brakes: readOptional(o.Get("brakes")), MaxSteering: readPositiveAngle(o.Get("maxSteering")), Drag: readOptional(o.Get("drag")),
		Tracks: o.Get("tracks").Bool(), Topples: o.Get("topples").Bool(), Filter: readFilter(o),
		NoAntiLock: readNot(o.Get("antiLock")), NoTractionControl: readNot(o.Get("tractionControl")), NoSteeringAid: readNot(o.Get("steeringAid")),
	}
	wheels, controls := o.Need("wheels"), o.Get("controls")
	wheels.Spend(wheelLimit, wheels.Len())
	for _, item := range wheels.Items() {
		def.Wheels = append(def.Wheels, readWheel(item.Object()))
	}
	if o.End() {
		o.Check(def.Validate())
	}
	return &vehicle{def, readControls(controls, &def)}
}

func readPositiveAngle(v doc.Value) float64 {
	angle := v.Angle()
	if angle <= 0 {
		v.Want("positive")
	}
	return angle
}

func readFloats(list doc.Value) (numbers []float64) {
	for _, item := range list.Items() {
		numbers = append(numbers, item.Number())
	}
	return numbers
}

func readEngine(v doc.Value) phys3.Engine {
	o := v.Object()
	e := phys3.Engine{
		Power: readPositive(o.Get("power")), MaxRPM: readPositive(o.Get("maxRPM")), Curve: readFloats(o.Get("curve")), Braking: readOptional(o.Get("braking")),
	}
	checkPart(o, phys3.VehicleDef{Wheels: soundWheels, Engine: e})
	return e
}

func readGearbox(v doc.Value) phys3.Gearbox {
	o := v.Object()
	g := phys3.Gearbox{
		Ratios: readFloats(o.Get("ratios")), Reverse: readPositive(o.Get("reverse")), ShiftTime: readOptional(o.Get("shiftTime")), Manual: o.Get("manual").Bool(),
	}
	checkPart(o, phys3.VehicleDef{Wheels: soundWheels, Gearbox: g})
	return g
}

func readWheel(o *doc.Object) phys3.WheelDef {
	w := phys3.WheelDef{
		Position: readVec(o.Need("position")), Radius: readPositive(o.Get("radius")), Width: readPositive(o.Get("width")), Solid: o.Get("solid").Bool(),
		Drive: o.Get("drive").Number(), Steered: o.Get("steered").Bool(), Handbrake: o.Get("handbrake").Bool(),
		Suspension: readSuspension(o.Get("suspension").Object()), Tyre: readTyre(o.Get("tyre").Object()),
	}
	checkPart(o, phys3.VehicleDef{Wheels: []phys3.WheelDef{w, {Position: w.Position.Add(geom3.Vec{X: 1})}}})
	return w
}

func readSuspension(o *doc.Object) phys3.Suspension {
	s := phys3.Suspension{
		Travel: readPositive(o.Get("travel")), Hertz: readPositive(o.Get("hertz")), Damping: readOptional(o.Get("damping")), AntiRoll: readOptional(o.Get("antiRoll")),
	}
	checkPart(o, phys3.VehicleDef{Wheels: []phys3.WheelDef{{Radius: 1, Suspension: s}}})
	return s
}

func readTyre(o *doc.Object) phys3.Tyre {
	t := phys3.Tyre{
		Friction: readOptional(o.Get("friction")), PeakSlip: readPositive(o.Get("peakSlip")), PeakAngle: readPositiveAngle(o.Get("peakAngle")),
		Sliding: readPositive(o.Get("sliding")), RollingResistance: readOptional(o.Get("rollingResistance")),
	}
	checkPart(o, phys3.VehicleDef{Wheels: []phys3.WheelDef{{Radius: 1, Tyre: t}}})
	return t
}

func readControls(v doc.Value, def *phys3.VehicleDef) phys3.Controls {
	o := v.Object()
	c := phys3.Controls{
		Throttle: o.Get("throttle").Number(), Brake: o.Get("brake").Number(), Handbrake: o.Get("handbrake").Number(),
		Steering: o.Get("steering").Number(), Gear: o.Get("gear").Int(-1, math.MaxInt32),
	}
	if o.End() {
		o.Check(c.Validate(*def))
	}
	return c
}

// readDriving reads the controls of a "set" action. It returns nil if there are none.
func (b *body) readDriving(v doc.Value) func(chassis phys3.Body) {
	if !v.Given() {
		return nil
	}
	if b.vehicle == nil {
		v.Failf("%s has no vehicle", doc.Quote(b.name))
		return nil
	}
	controls := readControls(v, &b.vehicle.def)
	return func(chassis phys3.Body) {
		// By now the game may have taken the wheels off, or changed the gears.
		if driven, ok := chassis.Vehicle(); ok && controls.Validate(driven.Def()) == nil {
			driven.SetControls(controls)
		}
	}
}

// part adds an object, unless it is empty.
func (o *object) part(key string, part object) { o.SetIf(len(part.Object) > 0, key, part.Value()) }

func writeVehicle(v phys3.Vehicle) emit.Value {
	var o, engine, gearbox, controls object
	def, c := v.Def(), v.Controls()
	o.Set("wheels", emit.Each(def.Wheels, writeWheel))
	o.vec("forward", def.Forward)
	o.vec("up", def.Up)
	o.Number("topSpeed", def.TopSpeed)
	engine.Number("power", def.Engine.Power)
	engine.Number("maxRPM", def.Engine.MaxRPM)
	engine.SetIf(len(def.Engine.Curve) > 0, "curve", emit.Numbers(def.Engine.Curve...))
	engine.optional("braking", def.Engine.Braking)
	o.part("engine", engine)
	gearbox.SetIf(len(def.Gearbox.Ratios) > 0, "ratios", emit.Numbers(def.Gearbox.Ratios...))
	gearbox.Number("reverse", def.Gearbox.Reverse)
	gearbox.optional("shiftTime", def.Gearbox.ShiftTime)
	gearbox.Bool("manual", def.Gearbox.Manual)
	o.part("gearbox", gearbox)
	o.optional("limitedSlip", def.LimitedSlip)
	o.optional("brakes", def.Brakes)
	o.Number("maxSteering", def.MaxSteering)
	o.optional("drag", def.Drag)
	o.Bool("tracks", def.Tracks)
	o.Bool("topples", def.Topples)
	o.Off("antiLock", def.NoAntiLock)
	o.Off("tractionControl", def.NoTractionControl)
	o.Off("steeringAid", def.NoSteeringAid)
	o.filter(def.Filter)
	controls.Number("throttle", c.Throttle)
	controls.Number("brake", c.Brake)
	controls.Number("handbrake", c.Handbrake)
	controls.Number("steering", c.Steering)
	controls.Number("gear", float64(c.Gear))
	o.part("controls", controls)
	return o.Value()
}

func writeWheel(w phys3.WheelDef) emit.Value {
	var o, suspension, tyre object
	o.Set("position", writeVec(w.Position))
	o.Number("radius", w.Radius)
	o.Number("width", w.Width)
	o.Bool("solid", w.Solid)
	o.Number("drive", w.Drive)
	o.Bool("steered", w.Steered)
	o.Bool("handbrake", w.Handbrake)
	suspension.Number("travel", w.Suspension.Travel)
	suspension.Number("hertz", w.Suspension.Hertz)
	suspension.optional("damping", w.Suspension.Damping)
	suspension.optional("antiRoll", w.Suspension.AntiRoll)
	o.part("suspension", suspension)
	tyre.optional("friction", w.Tyre.Friction)
	tyre.Number("peakSlip", w.Tyre.PeakSlip)
	tyre.Number("peakAngle", w.Tyre.PeakAngle)
	tyre.Number("sliding", w.Tyre.Sliding)
	tyre.optional("rollingResistance", w.Tyre.RollingResistance)
	o.part("tyre", tyre)
	return o.Value()
}
