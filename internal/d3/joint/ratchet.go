//carom:derive

package joint

import (
	"math"

	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A ratchet is a limit at its Pawl, which moves on to each tooth that the joint passes.

// toothBehind returns the last tooth of a ratchet that a joint has passed, or is within some share of a tooth of.
func (js *Set) toothBehind(i int32, share float64) float64 {
	pitch := js.All[i].Def.Ratchet
	return float64(pitch * math.Floor(js.Coordinate(i)/pitch+share))
}

// dropPawl sets a joint's ratchet anew, if it has one. Tune must follow.
func (js *Set) dropPawl(i int32) {
	j := &js.All[i]
	j.Pawl = 0
	if j.Def.Ratchet != 0 {
		j.Pawl = js.toothBehind(i, tuning.PawlPerTooth)
	}
}

// advancePawls follows the solver.
func (js *Set) advancePawls() {
	for _, i := range js.followed {
		j := &js.All[i]
		if j.Def.Ratchet == 0 || !j.Engaged || !js.deps.Store.Bodies[js.DynamicBody(i)].Awake() {
			continue
		}
		if tooth := js.toothBehind(i, 0); (tooth-j.Pawl)*j.Def.Ratchet > 0 && math.Abs(tooth) < tuning.MaxLength {
			j.Pawl = tooth
			js.Tune(i)
		}
	}
}

// catch narrows a drive's limits to the pawl.
func (j *Joint) catch(drive *solver.Drive) {
	at := fmath.Min(fmath.Max(j.Pawl, drive.Min), drive.Max)
	if j.Def.Ratchet > 0 {
		drive.Min = at
	} else if j.Def.Ratchet < 0 {
		drive.Max = at
	}
}
