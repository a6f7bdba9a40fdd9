//carom:derive

// Package phys3 simulates rigid bodies in 3D, with the same result on every machine.
//
// Make a world with [NewWorld], fill it with [World.AddBody] and [Body.AddShape], and call [World.Step].
// Units are metres, kilograms, seconds and radians. Tolerances follow each shape's size, so any other
// unit of length, such as the pixel, works too.
//
//   - Bodies: [BodyDef], [Body.ApplyForce], [Body.ApplyImpulse], [Body.MoveTo], [Body.Contacts].
//   - Shapes: [ShapeDef], [Filter], and the geometry in [github.com/carom-physics/carom/geom3].
//   - Levels: concave geometry for static and kinematic bodies; see [Shape.SetCell] and [Hit].
//   - Events: [World.Touches], [World.Impacts], [World.Moved], [World.FellAsleep], [World.Breaks].
//   - Sensors and water: [World.Visits], [Shape.Visitors], [Water], [World.Splashes], [World.WaterAt].
//   - Queries: [World.CastRay], [World.CastShape], [World.OverlapShape], [World.ClosestPoint], [QueryFilter].
//   - Joints, characters and vehicles: [JointDef], [World.AddHinge], [World.AddCharacter], [World.AddVehicle].
//   - Fields, particles and blasts: [FieldDef], [ParticleSystemDef], [EmitterDef], [World.Explode], [World.MeasureBlast].
//   - Rollback and saving: [World.Checkpoint], [World.Rollback], [World.Snapshot], [World.Restore], [World.Hash].
//   - Multiplayer: [Publisher], [Replica], [History], [Library], [Diff].
//   - Drawing between steps: [Clock], [Body.InterpolatedPose].
//   - Measuring: [World.Stats], [World.Islands], [Kernels].
//
// The zero value of every def works; where zero is not the default, set the field with [Some].
// A programmer's mistake, such as a NaN, a negative radius or a removed body, panics at that call and names
// the field. Check data from outside with Validate first.
package phys3
