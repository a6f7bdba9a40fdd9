// Package view shows a running 2D or 3D world live in a browser. Make a viewer, serve it, and show it the world after each step:
//
//	v := view.New(view.Options{})
//	go http.ListenAndServe("localhost:7077", v)
//	for range time.Tick(time.Second / 60) {
//		w.Step(1.0 / 60)
//		v.Show3D(w, view.Look3D{})
//	}
//
// The viewer touches a world only inside your calls to it. They cost nothing while no page is open, and a slow
// page loses frames instead of slowing the program.
//
// The page can do no more than look, unless the program asks for more. It asks anew in each frame, before Show:
//
//   - Playback: [Viewer.Steps], [Viewer.ResetPressed], [Viewer.Timeline].
//   - Dragging bodies: [Viewer.Grab3D].
//   - Input: [Viewer.Click3D], [Viewer.Pointer3D], [Viewer.Stick], [Viewer.Tilt].
//   - A panel, whose widgets are told apart by their labels: [Viewer.Slider], [Viewer.Choice], [Viewer.Button].
//   - Text: [Viewer.Heading], [Viewer.Readout], [Viewer.Banner], [Viewer.Alert], [Viewer.Warn].
//   - Effects: [Viewer.Flash3D], [Viewer.Line3D], [Viewer.Play].
//
// The page has a profile of the steps that it sees: those before a Show, and those that [Viewer.Profile3D] adds.
//
// Each name with 3D in it has a twin with 2D.
package view
