//carom:derive

package phys3

import "time"

// Stats counts what a world holds, and what its last step did.
type Stats struct {
	// Steps is the number of steps taken.
	Steps int
	// Bodies counts all bodies, the Ground included, and AwakeBodies those that a step moves.
	Bodies, AwakeBodies int
	// Shapes counts all shapes.
	Shapes int
	// Contacts counts the pairs of shapes that touch, or nearly do, on awake bodies.
	Contacts int
	// Joints counts all joints, and Particles those alive in all systems.
	Joints, Particles int
	// Blows counts the impacts that the last step resolved one by one, at their exact times. The solver's are not among them.
	Blows int
	// Jammed counts the bodies that joined an impact zone in the last step: they had used up their budget of impacts, or
	// were driven deep into a crowd. Each went along with the heaviest of its zone until the step's end, and kept its velocity.
	Jammed int
	// Times is where the last step spent its time.
	Times StageTimes
}

// Stats returns the world's present counts.
func (w *World) Stats() Stats {
	s := &w.sim
	return Stats{
		Steps: s.Steps, Bodies: s.BodySlots.Len(), AwakeBodies: len(s.Awake), Shapes: s.ShapeSlots.Len(), Contacts: s.Solver.Len(),
		Joints: s.Joints.Slots.Len(), Particles: s.Particles.Len(),
		Blows: s.Pass.Impacts, Jammed: s.Pass.Jammed, Times: StageTimes(s.Watch.StageTimes),
	}
}

// StageTimes says how long each stage of a step took by the clock. Unlike all else, it differs from run to run.
type StageTimes struct {
	// Bodies is for forces, fields, new poses and sleep.
	Bodies time.Duration
	// Broad is for finding the shapes that are near each other, and Narrow for finding where they touch.
	Broad, Narrow time.Duration
	// Solver is for contacts and joints, and Impacts for continuous collision.
	Solver, Impacts time.Duration
	// Particles is for all particle systems.
	Particles time.Duration
	// Events is for sensors, and for listing what happened.
	Events time.Duration
}
