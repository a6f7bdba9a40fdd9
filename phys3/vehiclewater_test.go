//carom:derive

package phys3

import (
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestACarThatRollsOffAQuayFloatsOrSinksAndGainsNoEnergy(t *testing.T) {
	const speed, quay, bed = 15.0, 1.0, -6.0
	size := xyz(3.6, 0.5, 1.6)
	atEveryRate(t, func(t *testing.T, dt float64) {
		for _, density := range []float64{30, 400, 2000} {
			w, _ := seaWorld(Water{})
			addFloor(w, ShapeDef{Position: xy(0, bed)})
			w.Ground().AddShape(geom3.Box{Size: xyz(20, quay-bed, 20)}, ShapeDef{Position: xy(-10, (quay+bed)/2)})
			b := addFloater(w, geom3.Box{Size: size}, density, BodyDef{Position: xy(-8, quay+carHeight), Velocity: xy(speed, 0)})
			car := w.AddVehicle(b, VehicleDef{Wheels: carWheels(WheelDef{})})

			// In J/kg. The water that it displaces has been raised to the surface.
			energy := func() float64 {
				volume, center := b.Submerged()
				return b.KineticEnergy()/b.Mass() + earthG*(b.CenterOfMass().Y-fresh*volume*center.Y/b.Mass())
			}
			least, gained := energy(), 0.0
			watch := func() { least, gained = min(least, energy()), max(gained, energy()-least) }
			stepFor(w, dt, 5, watch)
			if b.Position().X < 2 || b.Velocity().X > speed/4 {
				t.Errorf("at a density of %v it is at %v, and goes at %v", density, b.Position(), b.Velocity())
			}
			stepFor(w, dt, 15, watch)
			near(t, "the energy that it gained", gained, 0, 0.01*speed*speed/2)
			if density < fresh {
				near(t, "the water that it displaces", displaced(b), b.Mass(), 0.03*b.Mass())
				near(t, "its draught", size.Y/2-b.Position().Y, size.Y*density/fresh, 0.01)
				continue
			}
			front, rear := axleLoads(car)
			near(t, "the load on its wheels", front+rear, (b.Mass()-displaced(b))*earthG, 0.01*b.Mass()*earthG)
			near(t, "its height over the bed", b.Position().Y-bed, carHeight, 0.1)
		}
	})
}
