//carom:derive

package playground

import (
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene"
	"github.com/carom-physics/carom/view"
)

type take3D struct{ *scene.Scene3D }

func newTake3D(file *scene.File, options scene.Options) (take, error) {
	built, err := file.Build3D(options)
	return take3D{built}, err
}

func (t take3D) reel() reel { return reel3D{t.World()} }

func (t take3D) step(v *view.Viewer) {
	t.Step()
	v.Profile3D(t.World())
	knock3D(v, t.World(), view.Sound{Volume: 0.6, Pitch: 620, Seconds: 0.06, Noise: 0.35}, 5)
}

// drive passes the stick to the scene's car, and reports whether it has one. The file's own motors run until the
// stick is first moved.
func (t take3D) drive(v *view.Viewer, driven *bool) (drivable bool) {
	car, ok := t.Body(carName)
	if !ok {
		return false
	}
	if vehicle, ok := car.Vehicle(); ok {
		stick := v.Stick()
		*driven = *driven || stick.Len() > 0
		if *driven {
			vehicle.SetControls(controls3D(stick, vehicle.Controls().Gear))
		}
		return true
	}
	for wheel := range t.World().Joints() {
		if chassis, tyre := wheel.Bodies(); chassis == car && wheel.Type() == phys3.WheelJoint {
			stick := v.Stick()
			*driven = *driven || stick.Len() > 0
			if *driven {
				steer3D(wheel, stick, wheelTorque3D(car, tyre))
			}
			drivable = true
		}
	}
	return drivable
}

// wheelTorque3D returns about as much as a tyre's grip can take, in N·m.
func wheelTorque3D(car, tyre phys3.Body) (torque float64) {
	for shape := range tyre.Shapes() {
		torque = max(torque, pick3D(3.2, 1.8)*car.Mass()*shape.Bounds().Size().Y/2)
	}
	return torque
}

func (t take3D) show(v *view.Viewer) {
	var camera view.Camera3D
	if car, ok := t.Body(carName); ok {
		camera = chase3D(car)
	}
	v.Grab3D(t.World())
	v.Show3D(t.World(), view.Look3D{Camera: camera, Name: t.BodyName, Save: t.Save, Paint: func(shape phys3.Shape) view.Paint {
		color, given := t.Color(shape)
		if given && color.A < 128 {
			return view.Paint{Color: color, Finish: view.Glass}
		}
		return view.Paint{Color: color}
	}})
}
