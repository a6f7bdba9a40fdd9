package main

import (
	"encoding/json"
	"io"
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene"
)

// simulation is a running scene of either dimension.
type simulation interface {
	Step()
	Save(to io.Writer) error
	state() state
	times() profile
	// faults returns the names, "" for none, of the bodies that the last step set aside.
	faults() []string
}

func build(file *scene.File, options scene.Options) (simulation, error) {
	if file.Dimensions() == 2 {
		return build2D(file, options)
	}
	return build3D(file, options)
}

// state is a world at one step. Its exported fields are the output of --json.
type state struct {
	Step      int           `json:"step"`
	Time      float64       `json:"time"`
	Hash      string        `json:"hash"`
	Kernels   string        `json:"kernels"`
	Bodies    []bodyState   `json:"bodies"`
	Particles []systemState `json:"particles"`

	bodies, awake, contacts, particles int
}

// maxListedParticles keeps the output of a large system small.
const maxListedParticles = 4096

type systemState struct {
	Name       string    `json:"name"`
	Count      int       `json:"count"`
	Positions  []numbers `json:"positions"`
	Velocities []numbers `json:"velocities"`
}

type bodyState struct {
	Name            string  `json:"name"`
	Position        numbers `json:"position"`
	Rotation        numbers `json:"rotation"`
	Velocity        numbers `json:"velocity"`
	AngularVelocity numbers `json:"angularVelocity"`
	Mass            numbers `json:"mass"`
	Asleep          bool    `json:"asleep"`

	status string
}

// numbers is a quantity of one or more components.
type numbers []float64

// MarshalJSON writes a lone component bare, and null for what JSON has no number for.
func (n numbers) MarshalJSON() ([]byte, error) {
	finite := make([]*float64, len(n))
	for i, x := range n {
		if !math.IsNaN(x) && !math.IsInf(x, 0) {
			finite[i] = &n[i]
		}
	}
	if len(finite) == 1 {
		return json.Marshal(finite[0])
	}
	return json.Marshal(finite)
}

func writeJSON(w io.Writer, s state) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(s)
}

func vec2D(v geom2.Vec) numbers { return numbers{v.X, v.Y} }

func angular2D(a geom2.Angular) numbers { return numbers{a} }

func rot2D(r geom2.Rot) numbers { return numbers{r.Angle()} }

func vec3D(v geom3.Vec) numbers { return numbers{v.X, v.Y, v.Z} }

func angular3D(a geom3.Angular) numbers { return vec3D(a) }

func rot3D(r geom3.Rot) numbers {
	x, y, z, w := r.Quat()
	return numbers{x, y, z, w}
}
