//carom:derive

package impact

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

// clearFor returns a lower bound on the time until a shape reaches a plane that moves with the owner. The plane is now
// room metres from the shape, and its normal points at the shape. Times past limit do not matter.
func clearFor(owner, shape *moment, normal geom3.Vec, room, limit float64) float64 {
	if shape.Form.IsPlane() {
		return 0
	}
	offset := shape.center.Sub(owner.center)
	velocity, relativeAcceleration := shape.path.Linear.Sub(owner.path.Linear), shape.Sweep.Acceleration.Sub(owner.Sweep.Acceleration)
	speed := space.Swing(owner.path.Angular, offset).Sub(velocity).Dot(normal)
	acceleration := max(-relativeAcceleration.Dot(normal), 0)
	if owner.spinRate+shape.spinRate == 0 {
		return firstRoot(room, speed, acceleration)
	}

	lowest := shape.lowest(normal)
	if owner.spinRate > 0 {
		// The plane turns, which adds at most these centrifugal and Coriolis terms.
		gained := float64(relativeAcceleration.Len() * limit)
		fastest := velocity.Len() + gained
		farthest := offset.Len() + shape.Reach + float64(fastest*limit)
		coriolis := 2*(fastest+float64(shape.spinRate*shape.Reach)) + gained
		acceleration += float64(owner.turnAcceleration()*farthest) + float64(owner.spinRate*coriolis)
	}
	if shape.Ball {
		return firstRoot(room, speed, acceleration)
	}

	// However the shape turns, it stays inside its bounding ball.
	height, inBall := room-lowest.Dot(normal), 0.0
	if height > shape.Reach {
		inBall = firstRoot(height-shape.Reach, speed, acceleration)
	}
	if shape.spinRate > 0 {
		acceleration += float64(shape.turnAcceleration() * shape.Reach)
	}

	// Each point's height over the plane stays above a parabola in time. The minimum of those parabolas is concave,
	// and is always that of a support point, so a few support points find its root from above.
	tilt, stride := space.Swing(space.Sub(shape.path.Angular, owner.path.Angular), normal), limit
	for range maxSupportPoints {
		lowest = shape.lowest(normal.AddScaled(tilt, -stride))
		root := firstRoot(max(height+lowest.Dot(normal), room), speed+lowest.Dot(tilt), acceleration)
		if root >= stride {
			return max(stride, inBall)
		}
		stride = root
	}
	// A curved shape gives a new support point each time, so the loop may not end. Concavity still gives a safe time.
	lowest = shape.lowest(normal.AddScaled(tilt, -stride))
	deficit := float64(stride*(speed+lowest.Dot(tilt)+float64(float64(acceleration*stride)/2))) - height - lowest.Dot(normal)
	return max(float64(stride*room)/(room+max(deficit, 0)), inBall)
}
