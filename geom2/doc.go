// Package geom2 has the vectors, rotations and geometry of 2D physics. Package geom3 has the same names in 3D.
//
// To place things, use [Vec], [Rot] and [Pose]; [Bounds] is a box aligned with the axes. All are small values whose
// zero is useful. Angles are in radians and turn x towards y: anticlockwise when y is up, clockwise on a screen whose y
// is down.
//
// A [Geometry] is the form of a shape: a [Circle], [Box], [Capsule], [Segment] or [Plane], written as a literal, or a
// convex [Polygon] from [NewPolygon]. [SplitOutline] cuts a concave outline into convex polygons.
// An [Outline] may have holes, and [CutOutlines] cuts one from others.
// A [Chain] of segments and a [Grid] of cells are for levels.
//
// [Contours] gives the outlines of any geometry, for drawing.
//
// Every function gives the same bits on every processor.
package geom2
