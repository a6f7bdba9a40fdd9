// Package scene builds 2D and 3D worlds from scene files: JSON that lists bodies, their shapes,
// and actions to run at given steps. The keys are in docs/scene-files.md.
//
// [Load], [LoadFS] and [Parse] check a file and return it as a [File]. From that, [File.Build2D]
// or [File.Build3D] makes a running scene, as often as a game restarts its level:
//
//	file, err := scene.Load("level.json")
//	...
//	level, err := file.Build3D(scene.Options{})
//	...
//	ball, _ := level.Body("ball")
//	for range 120 {
//		level.Step()
//	}
//	fmt.Println(ball.Position())
//
// They also import Tiled maps and glTF files: see docs/tiled.md and docs/gltf.md. [Marshal2D] and [Marshal3D] write
// any world as a scene file, [Schema] describes the format to editors, and
// [LoadMeshFS] reads an OBJ, STL or glTF file by itself. [Scene3D.Save] writes a run that [Load] resumes to the bit.
//
// A mistake in a file is an error that names its place and cause, and never a panic:
//
//	level.json:12:45: bodies[3].shapes[0].radius: must be positive, got -1
package scene
