// Package tree finds the boxes near a box, a ray or a point, among many that keep moving.
//
// All but its per-axis code is derived from internal/d3/tree, which describes the design.
package tree
