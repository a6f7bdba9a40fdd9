package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// rock has ten vertices spread evenly over a sphere.
func rock() *geom3.Hull {
	points := make([]vec, 10)
	for i := range points {
		h := 1 - float64(2*i+1)/10
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / math.Phi)
		points[i] = geom3.V(math.Sqrt(1-h*h)*cos, math.Sqrt(1-h*h)*sin, h).Scale(0.6)
	}
	return mustHull(points)
}

// BenchmarkCollide cycles through many random poses, so that the processor cannot learn the branches of one.
func BenchmarkCollide(b *testing.B) {
	box, stone := geom3.Box{Size: geom3.V(1, 1, 1)}, rock()
	drum, pill := geom3.Cylinder{Radius: 0.5, Length: 1}, geom3.Capsule{Radius: 0.5, Length: 1}
	pairs := []struct {
		name string
		a, b geom3.Geometry
	}{
		{"boxes", box, box}, {"hulls", stone, stone}, {"box-hull", box, stone}, {"box-sphere", box, geom3.Sphere{Radius: 0.5}},
		{"box-capsule", box, pill}, {"box-cylinder", box, drum}, {"cylinders", drum, drum},
	}
	for _, pair := range pairs {
		for _, s := range []situation{
			{name: "apart", gap: 0.1, margin: 0.02},
			{name: "closing", gap: 0.15, margin: 0.3},
			{name: "touching", gap: -0.005, margin: 0.02},
			{name: "uncached", gap: -0.005, margin: 0.02, uncached: true},
			{name: "stacked", gap: -0.005, margin: 0.02, level: true},
			{name: "twisted", gap: -0.005, margin: 0.02, level: true, twist: 1},
		} {
			b.Run(pair.name+"/"+s.name, func(b *testing.B) { s.run(b, pair.a, pair.b) })
		}
	}
}

type situation struct {
	name               string
	gap, margin, twist float64
	level, uncached    bool
}

func (s situation) run(b *testing.B, ga, gb geom3.Geometry) {
	const count = 1024
	rng := rand.New(rand.NewPCG(1, 1))
	shapeA, shapeB := NewShape(ga), NewShape(gb)
	var poses [count][2]geom3.Pose
	var caches [count]Cache
	for i := range poses {
		poseA, poseB := &poses[i][0], &poses[i][1]
		poseA.Rotation, poseB.Rotation = randomRotation(rng, false), randomRotation(rng, false)
		poseB.Position = randomVec(rng).Unit().Scale(0.8)
		if s.level {
			poseA.Rotation, poseB.Rotation = faceToward(&shapeA, vec{Y: 1}), geom3.Turn(vec{Y: s.twist * rng.Float64()}).Mul(faceToward(&shapeB, vec{Y: -1}))
			poseB.Position = randomVec(rng).Scale(0.1).Add(vec{Y: 2})
		}
		apart := Distance(&shapeA, poseA, &shapeB, poseB)
		poseB.Position = poseB.Position.AddScaled(apart.Normal, s.gap-apart.Distance)
	}
	var m Manifold
	for i := 0; b.Loop(); i = (i + 1) % count {
		if s.uncached {
			caches[i] = Cache{}
		}
		Collide(&shapeA, &poses[i][0], &shapeB, &poses[i][1], s.margin, 0.005, &caches[i], &m)
	}
}

// faceToward turns the first face of a hull toward dir, and leaves other shapes as they are.
func faceToward(s *Shape, dir vec) geom3.Rot {
	if s.Kind != Hull {
		return geom3.Rot{}
	}
	normal, _ := s.facePlane(0)
	return geom3.AxisAngle(normal.Cross(dir), math.Acos(normal.Dot(dir)))
}
