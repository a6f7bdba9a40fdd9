package collide

import (
	"testing"

	"github.com/carom-physics/carom/geom2"
)

// benchPair is one of many, so that the processor cannot learn the branches.
type benchPair struct {
	a, b  geom2.Pose
	cache Cache
}

const benchPairs = 1 << 13

// tumbled returns pairs at random angles, a gap apart.
func tumbled(a, b *Shape, gap float64) *[benchPairs]benchPair {
	d, pairs := newDice(1), new([benchPairs]benchPair)
	for i := range pairs {
		p, offset := &pairs[i], geom2.Turn(7*d.Float64()).Apply(geom2.V(1.5, 0))
		p.a, p.b = at(0, 0, 7*d.Float64()), at(offset.X, offset.Y, 7*d.Float64())
		s := Distance(a, &p.a, b, &p.b)
		p.b.Position = p.b.Position.AddScaled(s.Normal, gap-s.Distance)
	}
	return pairs
}

func benchmarkCollide(b *testing.B, one, other *Shape, pairs *[benchPairs]benchPair) {
	var m Manifold
	for i := 0; b.Loop(); i++ {
		p := &pairs[i%benchPairs]
		Collide(one, &p.a, other, &p.b, 0.02, 0.005, &p.cache, &m)
	}
}

func BenchmarkCollide(b *testing.B) {
	square, circle, capsule := box(1, 1), geom2.Circle{Radius: 0.5}, geom2.Capsule{Radius: 0.25, Length: 1}
	for _, c := range []struct {
		name       string
		one, other geom2.Geometry
	}{
		{"boxes", square, square},
		{"circles", circle, circle},
		{"box_circle", square, circle},
		{"capsules", capsule, capsule},
		{"plane_box", geom2.Plane{Normal: geom2.V(0, 1)}, square},
		{"hexagons", regular(6, 0.5), regular(6, 0.5)},
		{"64-gons", regular(64, 0.5), regular(64, 0.5)},
	} {
		one, other := NewShape(c.one), NewShape(c.other)
		b.Run(c.name+"/apart", func(b *testing.B) { benchmarkCollide(b, &one, &other, tumbled(&one, &other, 0.1)) })
		b.Run(c.name+"/touching", func(b *testing.B) { benchmarkCollide(b, &one, &other, tumbled(&one, &other, -0.001)) })
	}
	b.Run("boxes/stacked", func(b *testing.B) {
		d, s, pairs := newDice(1), NewShape(square), new([benchPairs]benchPair)
		for i := range pairs {
			pairs[i].b = at(d.Float64()-0.5, 0.999, 1e-4*d.NormFloat64())
		}
		benchmarkCollide(b, &s, &s, pairs)
	})
}
