package geom2

import (
	"errors"
	"fmt"

	"github.com/carom-physics/carom/internal/level"
)

const maxSegments = 1 << 24

// Chain is a line of segments for a static or kinematic body, made by [NewChain] or [NewLoop]. It is solid from both
// sides, and has no inside. It never changes, so any number of shapes, worlds and goroutines can share one.
type Chain level.Geometry

// NewChain returns the line through points, which may cross itself. It does not keep the slice.
//
// Segment i starts at point i, and hits name it by that number; one without length is never met.
// It fails if none has a length, a point is not finite, or there are more than 2²⁴ segments.
func NewChain(points []Vec) (*Chain, error) { return newChain(points, len(points)-1) }

// NewLoop is [NewChain] with one more segment, from the last point back to the first.
func NewLoop(points []Vec) (*Chain, error) { return newChain(points, len(points)) }

func newChain(points []Vec, segments int) (*Chain, error) {
	if len(points) < 2 {
		return nil, fmt.Errorf("chain: needs at least 2 points, got %d", len(points))
	}
	if segments > maxSegments {
		return nil, fmt.Errorf("chain: %d segments are more than the limit of %d", segments, maxSegments)
	}
	vertices, err := levelPoints("points", points)
	if err != nil {
		return nil, fmt.Errorf("chain: %w", err)
	}
	facets := make([][3]int32, segments)
	for i := range facets {
		next := int32((i + 1) % len(points))
		facets[i] = [3]int32{int32(i), next, next}
	}
	made := level.NewShell(level.Chain, vertices, facets)
	if made == nil {
		return nil, errors.New("chain: the points are all the same")
	}
	return (*Chain)(made), nil
}

// Points returns a copy of the points.
func (c *Chain) Points() []Vec { return shellVertices((*level.Geometry)(c)) }

// Segment returns the ends of the segment that a hit names as its Part. It panics if there is none.
func (c *Chain) Segment(part int) (a, b Vec) {
	a, b, _ = cornersOf((*level.Geometry)(c), part)
	return a, b
}

// IsLoop reports whether c came from [NewLoop].
func (c *Chain) IsLoop() bool {
	shell := (*level.Geometry)(c).Shell()
	return len(shell.Facets) == len(shell.Vertices)
}

// WithMaterials returns the chain whose segment i has the material numbers[i]. The shape's SetMaterials says what the
// numbers mean. It shares all else with c, and does not keep the slice. It fails unless each segment has a number.
func (c *Chain) WithMaterials(numbers []uint8) (*Chain, error) {
	with, err := withMaterials((*level.Geometry)(c), numbers, "segments")
	return (*Chain)(with), err
}

// Materials returns a copy of the number of each segment's material, or nil if all are 0.
func (c *Chain) Materials() []uint8 { return (*level.Geometry)(c).Materials() }

// Scaled returns c with its coordinates times a scale, which mirrors it where negative. It shares all of c's memory, and
// takes no time that grows with its size. It fails unless each factor, with any that c has, is from 1e-6 to 1e6 in magnitude.
func (c *Chain) Scaled(scale Vec) (*Chain, error) {
	scaled, err := scaledShell((*level.Geometry)(c), scale)
	return (*Chain)(scaled), err
}

// Unscaled undoes [Chain.Scaled]: it returns the original chain and the scale. A chain that was not scaled returns
// itself and a scale of 1.
func (c *Chain) Unscaled() (*Chain, Vec) {
	base, scale := (*level.Geometry)(c).Unscaled()
	return (*Chain)(base), vecAt(scale)
}

// Validate requires that c came from [NewChain] or [NewLoop].
func (c *Chain) Validate() error { return checkMade((*level.Geometry)(c), level.Chain, "Chain") }

func (*Chain) isGeometry() {}
