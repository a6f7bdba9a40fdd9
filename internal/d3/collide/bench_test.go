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
		b.Run(pair.name+"/apart", func(b *testing.B) { benchmarkPair(b, pair.a, pair.b, 0.1, false, true) })
		b.Run(pair.name+"/near", func(b *testing.B) { benchmarkPair(b, pair.a, pair.b, 0.01, false, true) })
		b.Run(pair.name+"/touching", func(b *testing.B) { benchmarkPair(b, pair.a, pair.b, -0.005, false, true) })
		b.Run(pair.name+"/uncached", func(b *testing.B) { benchmarkPair(b, pair.a, pair.b, -0.005, false, false) })
		b.Run(pair.name+"/resting", func(b *testing.B) { benchmarkPair(b, pair.a, pair.b, -0.005, true, true) })
	}
}

func benchmarkPair(b *testing.B, ga, gb geom3.Geometry, gap float64, level, cached bool) {
	const count = 1024
	rng := rand.New(rand.NewPCG(1, 1))
	shapeA, shapeB := NewShape(ga), NewShape(gb)
	var poses [count][2]geom3.Pose
	var caches [count]Cache
	for i := range poses {
		poseA, poseB := &poses[i][0], &poses[i][1]
		poseA.Rotation, poseB.Rotation = randomRotation(rng, false), randomRotation(rng, false)
		poseB.Position = randomVec(rng).Unit().Scale(0.8)
		if level {
			poseA.Rotation, poseB.Rotation = faceToward(&shapeA, vec{Y: 1}), geom3.Turn(vec{Y: rng.Float64()}).Mul(faceToward(&shapeB, vec{Y: -1}))
			poseB.Position = randomVec(rng).Scale(0.1).Add(vec{Y: 2})
		}
		s := Distance(&shapeA, poseA, &shapeB, poseB)
		poseB.Position = poseB.Position.AddScaled(s.Normal, gap-s.Distance)
	}
	var m Manifold
	for i := 0; b.Loop(); i = (i + 1) % count {
		if !cached {
			caches[i] = Cache{}
		}
		Collide(&shapeA, &poses[i][0], &shapeB, &poses[i][1], 0.02, 0.005, &caches[i], &m)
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
