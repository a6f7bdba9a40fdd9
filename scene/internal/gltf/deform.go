package gltf

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// An influence refers to the accessors of four joints for each vertex, and of their weights.
type influence struct{ joints, weights doc.Value }

// readSkin returns the transform of each joint, from the mesh into the world.
func (f *file) readSkin(_ int, o *doc.Object) (joints []affine) {
	list := need(o, "joints")
	inverseBinds := f.accessorOf(o.Get("inverseBindMatrices"), mat4, list.Len())
	if inverseBinds != nil && inverseBinds.one != 0 {
		o.Get("inverseBindMatrices").Failf("must be an accessor of floats")
	}
	for i, ref := range list.Items() {
		n := f.nodeOf(ref)
		if n == nil {
			return nil
		}
		joints = append(joints, n.world)
		if inverseBinds != nil {
			joints[i] = n.world.mul(fromMatrix(func(k int) float64 { return inverseBinds.number(i, k) }))
		}
	}
	return joints
}

// cost returns the work of decoding a primitive, in triangles. They count again for each thing that moves their vertices.
func (p *primitive) cost(weights []float64, skinned bool) int64 {
	passes, targets := 1, min(len(weights), len(p.targets))
	for _, weight := range weights[:targets] {
		if weight != 0 {
			passes++
		}
	}
	if skinned {
		passes += len(p.influences)
	}
	return int64(passes)*int64(max(1, p.triangles())) + int64(targets)
}

// deformer returns the function that gives a primitive's vertices: morphed by some weights, and then skinned if there are joints.
func (f *file) deformer(p *primitive, weights []float64, joints *[]affine) func(int) geom3.Vec {
	type target struct {
		*accessor
		weight float64
	}
	var targets []target
	for i, weight := range weights[:min(len(weights), len(p.targets))] {
		if weight != 0 && p.targets[i].Given() {
			targets = append(targets, target{f.accessorOf(p.targets[i], vec3, p.positions.count), weight})
		}
	}
	morphed := func(i int) geom3.Vec {
		v := p.positions.vec(i)
		for _, t := range targets {
			v = v.AddScaled(t.vec(i), t.weight)
		}
		return v
	}
	if joints == nil || p.influences == nil {
		return morphed
	}
	return f.skinner(p, *joints, morphed)
}

func (f *file) skinner(p *primitive, joints []affine, unskinned func(int) geom3.Vec) func(int) geom3.Vec {
	type set struct{ joints, weights *accessor }
	var sets []set
	for _, in := range p.influences {
		sets = append(sets, set{f.accessorOf(in.joints, vec4, p.positions.count), f.accessorOf(in.weights, vec4, p.positions.count)})
	}
	return func(i int) (sum geom3.Vec) {
		v, total := unskinned(i), 0.0
		for _, s := range sets {
			for k := range widths[vec4] {
				switch joint, weight := s.joints.number(i, k), s.weights.number(i, k); {
				case weight == 0:
				case joint >= 0 && joint < float64(len(joints)):
					sum, total = sum.AddScaled(joints[int(joint)].apply(v), weight), total+weight
				default:
					p.at.Failf("there is no joint %v: its skin has %d", joint, len(joints))
				}
			}
		}
		if total == 0 {
			return v
		}
		return sum.Scale(1 / total) // rounded weights do not quite add up to 1
	}
}
