//carom:derive

package vehicle

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/store"
)

// A stepState is a vehicle during one step.
type stepState struct {
	vehicle, first int32 // its place in Set.All, and that of its first patch
	response
	forward, up geom3.Vec // in the world
	grounded    float64   // wheels that found ground
	wallCount   int       // contacts of its crowns

	onDynamic, leftDynamic, changedGround bool
	restless                              bool // its controls or its ground keep it awake
	pedals
	helm

	// Of the running substep.
	length   float64 // s
	velocity twist
	applied  twist   // all the impulses on the chassis
	traction twist   // those of them that are not along normals
	righting float64 // N·m·s of the rider
	rollRate float64 // rad/s to the right
}

// A patch is a wheel's contact during one step, with its Jacobian rows. Those are the chassis's.
// A contact with a wall has only a normal, and its compression is its penetration.
type patch struct {
	normal, along, across            row
	axle                             geom3.Angular // N·m·s of angular momentum for a m/s of its rim
	cosine                           float64       // between the normal and the wheel's travel
	start                            float64       // m of compression as the step begins, which may be past either end of the travel
	resistance                       float64       // its coefficient of rolling resistance
	compliance                       Planar        // m/s for a N·s: its inverse effective mass, if every wheel pushes as hard
	normalCompliance, stopCompliance float64       // the same along the normal, and for this wheel alone
	rebound                          float64       // m/s at which its bump stop sends it off ground that curves
	yaw                              geom3.Angular // a unit turn to the right, about the normal
	support

	// Of the running substep. Impulses are in N·s.
	heading, side          row       // along and across, as the chassis and the wheel have turned
	shift                  geom3.Vec // m that the patch has moved
	compression            float64
	speed                  Planar
	rim, rimGain, rolled   float64 // m/s; its change in the last substep; m in this step
	spring, stop, transfer float64
	impulse                Planar
}

// A run is a stepState with all that it works on. It lasts for one call.
type run struct {
	*Vehicle
	*stepState
	patches []patch
	walls   []patch // room for the contacts of its crowns, one for each wheel
	chassis *store.Body
	st      *store.Store
	solver  *solver.Solver
	h       float64 // s, of a substep of the running tier
}
