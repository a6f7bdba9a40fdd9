//carom:derive

package stage

import "github.com/carom-physics/carom/scene/internal/doc"

// joints is what a stage knows of its joints. The zero value must work.
type joints struct{}

func readJoint(_ *Plan, o *doc.Object) part {
	o.Failf("joints are not supported")
	return nil
}
