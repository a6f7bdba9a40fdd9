//carom:derive

package phys3

import (
	"sync"

	"github.com/carom-physics/carom/internal/layout"
)

// worldLayout saves every field that a World leads to, but for those listed here.
//
// Scratch is what no step reads before it has written it, and what belongs to the machine.
// Rebuilt is what a snapshot's state gives in full: see state.go. Checkpoints hold it, and a snapshot's caches do not.
// All else is a cache, and if it is an index, audit.go must check it.
var worldLayout = sync.OnceValue(func() *layout.Plan[World] {
	return layout.NewPlan[World](layout.Rules{
		Scratch: map[string]string{
			"phys3.World":       "defs refinements scratch pass watch",
			"phys3.WorldDef":    "Workers",
			"phys3.joints":      "limbs blocks search rig",
			"phys3.characters":  "near",
			"phys3.ambient":     "acting flying blasting",
			"particle.Store":    "particles lives dead", // World.copyFrom takes the batches that are in use
			"island.Set":        "stack",
			"tree.Tree":         "keys",
			"solver.Solver":     "kernels bodies blocks group groupSet",
			"solver.group":      "prepared",
			"solver.joints":     "stances places limbs limbCount blocks group assemblies assemblyCount",
			"solver.jointGroup": "linkages",
		},
		Rebuilt: map[string]string{
			"phys3.World": "def steps bodySlots shapeSlots shapesOf shapeCount sensors",
			"phys3.body": "pose velocity spin force torque gravityScale linearDamping angularDamping inverseMass localCenter " +
				"character kind locks inPlay noSleep steered faulty disabled fixedRotation givenLocks givenMass mass distribution " +
				"target timeLeft tag",
			"phys3.shape":      "form body inPlay offset round oneWay conveys size extent grip def tag bodyGeneration serial",
			"phys3.joints":     "slots of added",
			"phys3.character":  "def build body shape at velocity drift dropping ground support foothold bumps",
			"phys3.joint":      "def kind engaged holdsRotation length generations serial",
			"phys3.seat":       "bodies frames steered",
			"phys3.ambient":    "fieldSlots systemSlots emitterSlots shrapnel",
			"phys3.forceField": "def cycles formula",
			"phys3.system":     "particleSettings store random",
			"phys3.emitter":    "def body system owed random",
			"solver.Solver":    "palette", // by Verify
			"solver.joints":    "palette",
			"broad.Phase":      "trees planes homes stale",
		},
		ScratchTypes: []string{"work.Results", "work.Loop", "sync.Mutex"},
		Owned:        []string{"solver.Solver"},
		Shared:       []string{"phys3.ShapeDef", "hull.Polytope", "ring.Ring", "level.Geometry"},
	})
})
