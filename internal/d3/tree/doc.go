// Package tree finds the boxes near a box, a ray or a point, among many that keep moving.
//
// It is an R-tree with 16 children a node. A node stores its children's bounds by column, so that
// one pass of vector instructions tests them all, and a query visits only a handful of nodes.
//
// Bounds are kept as float32, rounded outward: a query never misses an item, but may report one
// that is a rounding error away. The order of results is the same on every machine, and depends on
// the whole history of calls.
package tree
