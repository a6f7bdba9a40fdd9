package decompose

import (
	"math"
	"math/rand/v2"
)

// A model is a mesh for tests.
type model struct {
	vertices  []Vec
	triangles [][3]int
}

// surface returns a net of quads over the unit square, unwelded at its seams.
func surface(columns, rows int, at func(u, v float64) Vec) (m model) {
	for i := range columns + 1 {
		for j := range rows + 1 {
			m.vertices = append(m.vertices, at(float64(i)/float64(columns), float64(j)/float64(rows)))
			if k := i*(rows+1) + j; i < columns && j < rows {
				m.triangles = append(m.triangles, [3]int{k, k + 1, k + rows + 1}, [3]int{k + 1, k + rows + 2, k + rows + 1})
			}
		}
	}
	return m
}

func round(radius, y, turns float64) Vec {
	return Vec{radius * math.Cos(2*math.Pi*turns), y, radius * math.Sin(2*math.Pi*turns)}
}

// lathe turns a profile of radii and heights about y.
func lathe(sides int, profile ...[2]float64) model {
	return surface(sides, len(profile)-1, func(u, v float64) Vec {
		p := profile[int(math.Round(v*float64(len(profile)-1)))]
		return round(p[0], p[1], u)
	})
}

func torus(major, minor float64, sides, rings int) model {
	return surface(sides, rings, func(u, v float64) Vec {
		section := round(minor, 0, v)
		return round(major+section.X, section.Z, u)
	})
}

// ball returns a share of a sphere of radius 1, from the bottom up.
func ball(share float64, sides int) model {
	return surface(sides, sides/2, func(u, v float64) Vec {
		return round(math.Sin(math.Pi*v*share), -math.Cos(math.Pi*v*share), u)
	})
}

func block(low, high Vec) model {
	return lathe(4, [2]float64{0, 0}, [2]float64{1, 0}, [2]float64{1, 1}, [2]float64{0, 1}).moved(func(p Vec) Vec {
		return low.add(Vec{math.Round(p.X+p.Z+1) / 2, p.Y, math.Round(p.Z-p.X+1) / 2}.mul(high.sub(low)))
	})
}

func cup() model {
	return lathe(24, [2]float64{0, 0}, [2]float64{0.5, 0}, [2]float64{0.5, 0.5}, [2]float64{0.44, 0.5}, [2]float64{0.44, 0.06}, [2]float64{0, 0.06})
}

func chair() model {
	m := together(block(Vec{0, 0.4, 0}, Vec{0.5, 0.45, 0.5}), block(Vec{0, 0.45, 0}, Vec{0.5, 0.9, 0.05}))
	for _, leg := range []Vec{{0, 0, 0}, {0.45, 0, 0}, {0, 0, 0.45}, {0.45, 0, 0.45}} {
		m = together(m, block(leg, leg.add(Vec{0.05, 0.4, 0.05})))
	}
	return m
}

// knot is a knobbly tube tied in a trefoil, with twice sides times rings triangles.
func knot(sides, rings int) model {
	path := func(u float64) Vec { return round(2+math.Cos(6*math.Pi*u), math.Sin(6*math.Pi*u), 2*u) }
	return surface(sides, rings, func(u, v float64) Vec {
		along := path(u + 1e-4).sub(path(u - 1e-4)).unit()
		out := along.cross(axes[1]).unit()
		section := round(0.45+0.06*math.Sin(40*math.Pi*u)*math.Cos(6*math.Pi*v), 0, v)
		return path(u).add(out.scale(section.X)).add(out.cross(along).scale(section.Z))
	})
}

func together(models ...model) (m model) {
	for _, o := range models {
		first := len(m.vertices)
		m.vertices = append(m.vertices, o.vertices...)
		for _, t := range o.triangles {
			m.triangles = append(m.triangles, [3]int{t[0] + first, t[1] + first, t[2] + first})
		}
	}
	return m
}

func (m model) moved(move func(Vec) Vec) model {
	moved := model{triangles: m.triangles}
	for _, p := range m.vertices {
		moved.vertices = append(moved.vertices, move(p))
	}
	return moved
}

// tilted turns m askew, and rounds it as a file would.
func (m model) tilted() model {
	y := Vec{0.3, 0.8, -0.5}.unit()
	x, z := y.tangents()
	return m.moved(func(p Vec) Vec {
		return Vec{float64(float32(p.dot(x))), float64(float32(p.dot(y))), float64(float32(-p.dot(z)))}
	})
}

func (m model) reversed() model {
	reversed := model{vertices: m.vertices}
	for _, t := range m.triangles {
		reversed.triangles = append(reversed.triangles, [3]int{t[0], t[2], t[1]})
	}
	return reversed
}

// soup gives each triangle a random winding, and corners of its own that are up to crack out of place.
func (m model) soup(crack float64) (soup model) {
	random := rand.New(rand.NewPCG(3, 4))
	for i, t := range m.triangles {
		for _, k := range random.Perm(3) {
			soup.vertices = append(soup.vertices, m.vertices[t[k]].add(Vec{random.Float64(), random.Float64(), random.Float64()}.scale(crack)))
		}
		soup.triangles = append(soup.triangles, [3]int{3 * i, 3*i + 1, 3*i + 2})
	}
	return soup
}

// without leaves out the triangles whose centres are picked.
func (m model) without(pick func(center Vec) bool) model {
	rest := model{vertices: m.vertices}
	for i, t := range m.triangles {
		if !pick(m.triangle(i).center()) {
			rest.triangles = append(rest.triangles, t)
		}
	}
	return rest
}

func (m model) triangle(i int) *triangle {
	t := m.triangles[i]
	return &triangle{m.vertices[t[0]], m.vertices[t[1]], m.vertices[t[2]]}
}

// volume is right for a closed model that is wound alike.
func (m model) volume() (volume float64) {
	for i := range m.triangles {
		volume += m.triangle(i).area().dot(m.triangle(i).a) / 3
	}
	return math.Abs(volume)
}

func (m model) size() float64 { return boxOf(m.vertices...).size().length() }

// bookcase is one closed surface of unit squares: a back, two sides and four shelves.
func bookcase() (m model) {
	solid := func(p Vec) bool {
		return p.X >= 0 && p.X < 9 && p.Y >= 0 && p.Y < 13 && p.Z >= 0 && p.Z < 4 && (p.X < 1 || p.X >= 8 || int(p.Y)%4 == 0 || p.Z < 1)
	}
	for n := range 9 * 13 * 4 {
		low := Vec{float64(n / 52), float64(n / 4 % 13), float64(n % 4)}
		middle := low.add(Vec{0.5, 0.5, 0.5})
		if solid(middle) {
			covered := func(center Vec) bool {
				out := center.sub(middle).scale(2.001)
				return solid(middle.add(Vec{math.Trunc(out.X), math.Trunc(out.Y), math.Trunc(out.Z)}))
			}
			m = together(m, block(low, low.add(Vec{1, 1, 1})).without(covered))
		}
	}
	return m
}
