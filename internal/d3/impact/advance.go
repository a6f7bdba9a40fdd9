//carom:derive

package impact

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

// clearFor returns a time for which a shape stays clear of a plane that moves with the owner and is now
// room short of it. The normal points at the shape. Nothing past limit matters.
func clearFor(owner, shape *moment, normal geom3.Vec, room, limit float64) float64 {
	if shape.Form.IsPlane() {
		return 0
	}
	offset := shape.center.Sub(owner.center)
	velocity, pull := shape.path.Linear.Sub(owner.path.Linear), shape.Sweep.Acceleration.Sub(owner.Sweep.Acceleration)
	speed := space.Swing(owner.path.Angular, offset).Sub(velocity).Dot(normal)
	acceleration := max(-pull.Dot(normal), 0)
	if owner.spinRate+shape.spinRate == 0 {
		return firstRoot(room, speed, acceleration)
	}

	lowest := shape.lowest(normal)
	if owner.spinRate > 0 {
		// The plane turns, which adds at most these centrifugal and Coriolis terms.
		gained := float64(pull.Len() * limit)
		fastest := velocity.Len() + gained
		farthest := offset.Len() + shape.Reach + float64(fastest*limit)
		sweep := 2*(fastest+float64(shape.spinRate*shape.Reach)) + gained
		acceleration += float64(owner.whirl()*farthest) + float64(owner.spinRate*sweep)
	}
	if shape.Ball {
		return firstRoot(room, speed, acceleration)
	}

	// However the shape turns, it stays inside its ball.
	height, inBall := room-lowest.Dot(normal), 0.0
	if height > shape.Reach {
		inBall = firstRoot(height-shape.Reach, speed, acceleration)
	}
	if shape.spinRate > 0 {
		acceleration += float64(shape.whirl() * shape.Reach)
	}

	// Each point's height stays above a parabola. The least of them is concave, and the lowest point at any
	// time is a support point, so a few of those find its root from above.
	tilt, stride := space.Swing(space.Sub(shape.path.Angular, owner.path.Angular), normal), limit
	for range tips {
		lowest = shape.lowest(normal.AddScaled(tilt, -stride))
		root := firstRoot(max(height+lowest.Dot(normal), room), speed+lowest.Dot(tilt), acceleration)
		if root >= stride {
			return max(stride, inBall)
		}
		stride = root
	}
	// A curved outline offers a new point each time. Concavity says how far back is safe.
	lowest = shape.lowest(normal.AddScaled(tilt, -stride))
	deficit := float64(stride*(speed+lowest.Dot(tilt)+float64(float64(acceleration*stride)/2))) - height - lowest.Dot(normal)
	return max(float64(stride*room)/(room+max(deficit, 0)), inBall)
}
