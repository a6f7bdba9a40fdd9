package gltf

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

type node struct {
	*doc.Object
	index    int
	parent   *node
	children []*node
	world    affine
	listed   bool // as a root of the scene
}

// readNodes places every node, as a skin's joints need not be shown, and lists those of the scene.
func (f *file) readNodes() {
	list := f.root.Get("nodes")
	if !list.Spend(nodesAndInstances, list.Len()) {
		return
	}
	f.nodes = make([]node, list.Len())
	for i, item := range list.Items() {
		n := &f.nodes[i]
		n.Object, n.index = item.Object(), i
		for _, ref := range n.Get("children").Items() {
			if child := f.nodeOf(ref); child != nil && child.parent != nil {
				ref.Failf("nodes[%d] already has a parent", child.index)
			} else if child != nil {
				child.parent, n.children = n, append(n.children, child)
			}
		}
	}
	if f.failed() {
		return
	}
	var roots []*node
	for i := range f.nodes {
		if f.nodes[i].parent == nil {
			roots = append(roots, &f.nodes[i])
		}
	}
	f.shown = descend(roots)
	if len(f.shown) < len(f.nodes) {
		list.Failf("some are their own ancestors")
	}
	for _, n := range f.shown {
		n.place()
	}
	f.chooseScene()
}

func (f *file) nodeOf(ref doc.Value) *node {
	if i, ok := indexOf(ref, "nodes", len(f.nodes)); ok {
		return &f.nodes[i]
	}
	return nil
}

// descend lists some trees, each node before its children. It does not recurse, as a tree may be of any depth.
func descend(roots []*node) (all []*node) {
	stack := slices.Clone(roots)
	slices.Reverse(stack)
	for len(stack) > 0 {
		n := stack[len(stack)-1]
		all, stack = append(all, n), stack[:len(stack)-1]
		for _, child := range slices.Backward(n.children) {
			stack = append(stack, child)
		}
	}
	return all
}

// chooseScene keeps the nodes of the scene that the file names, or else of its first. A file without scenes shows all.
func (f *file) chooseScene() {
	scenes := itemsOf(f.root.Get("scenes"))
	i, _ := indexOf(f.root.Get("scene"), "scenes", len(scenes))
	if f.failed() || len(scenes) == 0 {
		return
	}
	f.scene = scenes[i].Object()
	var roots []*node
	for _, ref := range f.scene.Get("nodes").Items() {
		switch n := f.nodeOf(ref); {
		case n == nil, n.listed:
		case n.parent != nil:
			ref.Failf("nodes[%d] is not a root: it is a child of nodes[%d]", n.index, n.parent.index)
		default:
			n.listed, roots = true, append(roots, n)
		}
	}
	f.shown = descend(roots)
}

// place sets the world transform of a node whose parent has one.
func (n *node) place() {
	if matrix := n.Get("matrix"); matrix.Given() {
		var m [16]float64
		matrix.Fill(m[:], doc.Value.Number)
		n.world = fromMatrix(func(i int) float64 { return m[i] })
	} else {
		t, r, s := [3]float64{}, [4]float64{3: 1}, [3]float64{1, 1, 1}
		n.Get("translation").Fill(t[:], doc.Value.Number)
		n.Get("rotation").Fill(r[:], doc.Value.Number)
		n.Get("scale").Fill(s[:], doc.Value.Number)
		n.world = compose(geom3.V(t[0], t[1], t[2]), geom3.Quat(r[0], r[1], r[2], r[3]), geom3.V(s[0], s[1], s[2]))
	}
	if n.parent != nil {
		n.world = n.parent.world.mul(n.world)
	}
	n.checkRange(n.world)
}

func (n *node) checkRange(a affine) {
	if !a.inRange() {
		n.Failf("its position and scale in the world must be finite, and at most 1e12")
	}
}

// instances returns where a node shows its mesh: at itself, or at each of its instances.
func (f *file) instances(n *node) []affine {
	base := n.world
	if n.Get("skin").Given() { // its joints alone place it
		base = identity
	}
	attributes := n.Get("extensions").Object().Get(instancing).Object().Get("attributes").Object()
	count := -1
	attribute := func(key, kind string) *accessor {
		a := f.accessorOf(attributes.Get(key), kind, 0)
		if a != nil && count >= 0 && a.count != count {
			attributes.Failf("must all have the same count")
		} else if a != nil {
			count = a.count
		}
		return a
	}
	translations, rotations, scales := attribute("TRANSLATION", vec3), attribute("ROTATION", vec4), attribute("SCALE", vec3)
	if count < 0 {
		return []affine{base}
	}
	if !attributes.Spend(nodesAndInstances, min(count, nodesAndInstances.Most)) {
		return nil
	}
	all := make([]affine, count)
	for i := range all {
		translation, rotation, scale := geom3.Vec{}, geom3.Rot{}, ones
		if translations != nil {
			translation = translations.vec(i)
		}
		if rotations != nil {
			v := rotations.vec(i)
			rotation = geom3.Quat(v.X, v.Y, v.Z, rotations.number(i, 3))
		}
		if scales != nil {
			scale = scales.vec(i)
		}
		all[i] = base.mul(compose(translation, rotation, scale))
		n.checkRange(all[i])
	}
	return all
}
