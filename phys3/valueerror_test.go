//carom:derive

package phys3_test

import (
	"errors"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

func TestValidateNamesTheFieldInATypedError(t *testing.T) {
	for name, def := range map[string]interface{ Validate() error }{
		"Radius":           geom3.Capsule{Radius: -1},
		"Velocity":         phys3.BodyDef{Type: phys3.Static, Velocity: geom3.Vec{X: 1}},
		"Restitution":      phys3.ShapeDef{Restitution: 2},
		"Spring.Stiffness": phys3.JointDef{Spring: phys3.Spring{Hertz: 1, Stiffness: 1}},
		"Shrapnel.Count":   phys3.BlastDef{Shrapnel: phys3.ShrapnelDef{Count: -1}},
	} {
		err := def.Validate()
		if wrong, ok := errors.AsType[*geom3.ValueError](err); !ok || wrong.Name != name || err.Error() != name+": "+wrong.Err.Error() {
			t.Errorf("%s: got %#v", name, err)
		}
	}
}
