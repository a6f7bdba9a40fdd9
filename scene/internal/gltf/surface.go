package gltf

import (
	"github.com/carom-physics/carom/scene/internal/meshfile"
)

// Surface returns the triangles of a file's scene as one surface, each where its node puts it.
func Surface(source Source) (*meshfile.Surface, error) {
	f, err := open(source)
	if err != nil {
		return nil, err
	}
	type placed struct {
		*form
		at []affine
	}
	var parts []placed
	for _, n := range f.shown {
		if shown := f.formOf(n); shown != nil {
			at := f.instances(n)
			f.spend(&f.built, n.Value, int64(len(at))*shown.triangles)
			parts = append(parts, placed{shown, at})
		}
	}
	whole := meshfile.NewSurface(f.names)
	for _, part := range parts {
		for i := 0; i < len(part.at) && !f.failed(); i++ {
			appendTransformed(whole, f.decode(part.form), part.at[i])
		}
	}
	if len(whole.Triangles) == 0 {
		f.root.Failf(noTriangles)
	}
	return whole, f.Document.Err()
}

const noTriangles = "the file's scene has no triangles"

// appendTransformed keeps the outside of each triangle outside, though the transform mirrors it.
func appendTransformed(to, s *meshfile.Surface, a affine) {
	first, mirrors := len(to.Vertices), a.mirrors()
	for _, v := range s.Vertices {
		to.Vertices = append(to.Vertices, a.apply(v))
	}
	for i, t := range s.Triangles {
		if mirrors {
			t[1], t[2] = t[2], t[1]
		}
		to.Use(s.Number(i))
		to.Add(first+t[0], first+t[1], first+t[2])
	}
}
