//carom:derive

// Package check tests numbers that come from outside the engine. Each error is an [invalid.Error], which names the field at fault.
package check

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/invalid"
	"github.com/carom-physics/carom/internal/tuning"
)

// Unlimited is the bound that every finite number meets.
const Unlimited = math.MaxFloat64

// Range checks that a value is from least to most.
func Range(name string, value, least, most float64) error {
	switch {
	case value >= least && value <= most:
		return nil
	case math.IsNaN(value) || math.IsInf(value, 0):
		return invalid.Errorf(name, "must be finite, got %v", value)
	case value > most:
		return invalid.Errorf(name, "must be at most %v, got %v", most, value)
	case least == 0:
		return invalid.Errorf(name, "must not be negative, got %v", value)
	}
	return invalid.Errorf(name, "must be at least %v, got %v", least, value)
}

// Vec checks the magnitude of each component of a vector.
func Vec(name string, v geom3.Vec, most float64) error {
	if v.IsFinite() && space.Least(v.Abs().Neg()) >= -most {
		return nil
	}
	return badMagnitude(name, v, most)
}

// Angular checks the magnitude of a spin or a torque.
func Angular(name string, a geom3.Angular, most float64) error {
	if space.Len(a) <= most {
		return nil
	}
	return badMagnitude(name, a, most)
}

func badMagnitude(name string, value any, most float64) error {
	if most == Unlimited {
		return invalid.Errorf(name, "must be finite, got %v", value)
	}
	return invalid.Errorf(name, "must be finite and at most %v in magnitude, got %v", most, value)
}

// Rot checks that a rotation is finite.
func Rot(name string, r geom3.Rot) error {
	if r.IsFinite() {
		return nil
	}
	return invalid.Errorf(name, "must be finite")
}

// Pose checks that a pose is within the world.
func Pose(pose geom3.Pose) error {
	return cmp.Or(Vec("Position", pose.Position, tuning.MaxLength), Rot("Rotation", pose.Rotation))
}

// Require refuses a snapshot unless something holds, by a panic that the snapshot's reader catches.
func Require(holds bool, what string) {
	if !holds {
		panic(errors.New(what))
	}
}

// AllBelow reports whether every index is from zero up to limit.
func AllBelow(indices []int32, limit int) bool {
	return !slices.ContainsFunc(indices, func(i int32) bool { return uint(i) >= uint(limit) })
}
