//carom:derive

package water

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/query"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A fast body goes farther than its own width in a step. Gauged once, it would be metres deep before it slowed, or leap a thin
// volume. So its motion is first worked out in short strides, as if it were free. It then takes the step at the mean
// velocity of that way, and gets the final one afterwards.

// mostStrides bounds the strides of one body in a step, each of which is otherwise as long as its reach.
const mostStrides = 256

// A plunge is what a fast body still lacks of the velocity with which it is to end the step.
type plunge struct {
	body           int32
	expected, lack geom3.Vec // the first is its velocity after the step, if it hits nothing
	spin           geom3.Angular
}

// isFast reports whether a body is fast, near any water, and as good as free. Many workers may call it at once.
func (ws *Set) isFast(body int32, g *gauge) bool {
	st := ws.deps.Store
	b := &st.Bodies[body]
	if float64(b.Velocity.LenSq()*st.DT*st.DT) <= float64(4*b.Reach*b.Reach) || b.Type != store.Dynamic || b.Character != 0 || b.Reach == 0 {
		return false
	}
	g.near = ws.nearWay(b, g.near)
	return len(g.near) > 0 && ws.deps.Host.Load(body)*st.DT <= tuning.FreeLoadShare*b.Mass*b.Velocity.Len()
}

// nearWay returns the pools that a body may reach in the step. It reuses buffer.
func (ws *Set) nearWay(b *store.Body, buffer []int32) []int32 {
	return ws.near(b.Center, b.Reach+float64(b.Velocity.Len()*ws.deps.Store.DT)+ws.step.travel, buffer)
}

// plunge gives a fast body its velocity for the step, and reports its splashes.
func (ws *Set) plunge(body int32) {
	st := ws.deps.Store
	b := &st.Bodies[body]
	start := *b
	acceleration := b.AccelerationUnder(st.Gravity.Scale(b.GravityScale))
	wet := ws.rehearse(body, &start, acceleration)
	end := *b
	*b = start
	if !wet {
		return
	}
	// The step itself adds what all but the water does.
	gain := acceleration.Scale(st.DT)
	mean := end.Center.Sub(start.Center).Scale(1 / st.DT)
	b.Velocity = mean.AddScaled(gain, -0.5)
	expected := b.Velocity.Add(gain)
	lack := end.Velocity.Sub(expected)
	ws.step.plunges = append(ws.step.plunges, plunge{body, expected, lack, space.Sub(end.Spin, start.Spin)})
}

// rehearse moves a body through the step, or until it is about to hit something. It reports whether the body got wet.
// A body that is stopped short so hits in the next step, with the speed that the water has left it.
func (ws *Set) rehearse(body int32, start *store.Body, acceleration geom3.Vec) (wet bool) {
	st, g, seconds := ws.deps.Store, &ws.step.gauges[0], 0.0
	b := &st.Bodies[body]
	reach, travel := b.Reach+ws.step.travel, float64(b.Velocity.Len()*st.DT)
	ws.step.near = ws.nearWay(b, ws.step.near)
	stride, free := fmath.Max(b.Reach, travel/mostStrides), ws.freeWay(body)
	for range 2 * mostStrides {
		speed, left := b.Velocity.Len(), st.DT-seconds
		dry := ws.timeToWater(b, reach, left)
		dt := fmath.Min(fmath.Max(stride/speed, dry), left)
		if !(dt > 0) || b.Center.Dist(start.Center)+float64(speed*dt) > free {
			break
		}
		g.measure(ws, body, reach, seconds, dt)
		if splash, crossed := ws.note(body, g); crossed {
			ws.Splashes.Add(splash)
		}
		gain, spinGain := acceleration, space.Still()
		if len(g.patches) > 0 {
			b.Force, b.Torque, wet = start.Force, space.Still(), true
			gain, spinGain = g.accelerate(b, st.Gravity)
		}
		b.Center = b.Center.AddScaled(b.Velocity.AddScaled(gain, dt/2), dt)
		b.Pose.Rotation = geom3.Turn(space.Scale(space.Add(b.Spin, space.Scale(spinGain, dt/2)), dt)).Mul(b.Pose.Rotation)
		b.Velocity, b.Spin, seconds = b.Velocity.AddScaled(gain, dt), space.Add(b.Spin, space.Scale(spinGain, dt)), seconds+dt
	}
	return wet
}

// accelerate returns the accelerations of a free body that has been gauged.
func (g *gauge) accelerate(b *store.Body, gravity geom3.Vec) (geom3.Vec, geom3.Angular) {
	var e effect
	if excess := g.push(b, gravity); excess > 0 {
		g.addMass(b, &e, excess, false)
	} else if loss := -g.drag.Dot(b.Velocity) * b.InverseMass * g.dt / b.Velocity.LenSq(); loss > 0 {
		b.Force = b.Force.AddScaled(g.drag, -loss/(1+loss)) // drag falls within the stride, with the square of the speed
	}
	b.Inertia.SetInverse(&e.inverseInertia, b.LeastMoment(), b.Pose.Rotation, b.Locks)
	return b.AccelerationUnder(g.gravity), e.inverseInertia.Apply(b.Torque)
}

// timeToWater returns for how many of the seconds that are left a ball round a body surely stays dry, if it flies straight.
func (ws *Set) timeToWater(b *store.Body, radius, left float64) float64 {
	for _, i := range ws.step.near {
		p, enter, leave := &ws.pools[i], 0.0, left
		for k := range p.faces {
			height, rate := p.faces[k].height(b.Center)-radius-p.swell, p.faces[k].normal.Dot(b.Velocity)
			switch {
			case rate < 0:
				enter = fmath.Max(enter, -height/rate)
			case height > 0:
				leave = -1
			}
		}
		if enter <= leave {
			left = enter
		}
	}
	return left
}

// freeWay returns how far a body's centre can go straight on in the step before the body may touch something, in m.
// What flees at half its speed or more does not count.
func (ws *Set) freeWay(body int32) float64 {
	st := ws.deps.Store
	b := &st.Bodies[body]
	ray := query.Ray(b.Center, b.Velocity.Scale(st.DT))
	hit, found := ray.Nearest(st, &query.Filter{Accept: func(other int32) bool {
		for own := range st.ShapesOf.All(body) {
			if ws.deps.Host.Collides(own, other) {
				return st.BodyOf(other).Velocity.Dot(b.Velocity) < b.Velocity.LenSq()/2
			}
		}
		return false
	}})
	if !found {
		return check.Unlimited
	}
	return float64(hit.Fraction*ray.Delta.Len()) - b.Reach
}

// endPlunges gives each fast body what it lacks, as far as no impact has taken its velocity.
func (ws *Set) endPlunges() {
	for _, p := range ws.step.plunges {
		b, share := &ws.deps.Store.Bodies[p.body], 1.0
		if whole := p.expected.LenSq(); whole > 0 {
			share = min(max(b.Velocity.Dot(p.expected)/whole, 0), 1)
		}
		b.Velocity, b.Spin = b.Velocity.AddScaled(p.lack, share), space.Add(b.Spin, space.Scale(p.spin, share))
	}
	ws.step.plunges = ws.step.plunges[:0]
}
