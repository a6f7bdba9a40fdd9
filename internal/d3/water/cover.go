//carom:derive

package water

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// A cover says how much of a shape's surface lies against or inside the other shapes of its body, where no water drags on it.
// Without that, a hull in five sections would have five bows. It has a share for each way along each of the shape's axes.
type cover struct{ ahead, behind geom3.Vec }

// bare returns the share of a face with some normal that the water touches.
func (c *cover) bare(normal geom3.Vec) float64 {
	ahead, behind := facings(normal)
	return 1 - ahead.Dot(c.ahead) - behind.Dot(c.behind)
}

// facings shares a unit normal out among the ways along the axes.
func facings(normal geom3.Vec) (ahead, behind geom3.Vec) {
	ahead, behind = normal.Max(geom3.Vec{}), normal.Min(geom3.Vec{})
	return ahead.Mul(ahead), behind.Mul(behind)
}

// Reshape follows a change in a body's shapes.
func (ws *Set) Reshape(body int32) {
	if int(body) < len(ws.covered) {
		ws.covered[body] = false
	}
}

// findCovers finds those of a body's shapes.
func (g *gauge) findCovers(ws *Set, body int32) {
	st := ws.deps.Store
	ws.covered[body] = true
	for i := range st.ShapesOf.All(body) {
		s := &st.Shapes[i]
		ws.covers[i], g.siblings = cover{}, g.siblings[:0]
		if !displaces(s) {
			continue
		}
		gap := float64(tuning.CoverGap * s.Size)
		box := s.Form.Bounds(s.Def.Pose).Grow(gap)
		for k := range st.ShapesOf.All(body) {
			if o := &st.Shapes[k]; k != i && displaces(o) && box.Overlaps(o.Form.Bounds(o.Def.Pose)) {
				g.siblings = append(g.siblings, k)
			}
		}
		if len(g.siblings) > 0 {
			ws.covers[i] = g.coverOf(st, s, gap)
		}
	}
}

// coverOf tries points that are a gap outside a shape against its siblings.
func (g *gauge) coverOf(st *store.Store, s *store.Shape, gap float64) cover {
	var all, hidden cover
	g.solids.sample(g.solids.reset(&s.Form, geom3.Vec{}), func(point, normal geom3.Vec, area float64) {
		ahead, behind := facings(normal)
		all = cover{all.ahead.AddScaled(ahead, area), all.behind.AddScaled(behind, area)}
		point = s.Def.Pose.Apply(point.AddScaled(normal, gap))
		for _, k := range g.siblings {
			if o := &st.Shapes[k]; o.Form.Contains(&o.Def.Pose, point) {
				hidden = cover{hidden.ahead.AddScaled(ahead, area), hidden.behind.AddScaled(behind, area)}
				return
			}
		}
	})
	return cover{shares(hidden.ahead, all.ahead), shares(hidden.behind, all.behind)}
}

func shares(part, whole geom3.Vec) geom3.Vec {
	parts, wholes := components(part), components(whole)
	for k := range parts {
		if parts[k] > 0 {
			parts[k] /= wholes[k]
		}
	}
	return fromComponents(parts)
}
