// Package geom3 has the values that describe things in three dimensions. Package geom2 has the same names in two.
//
// Where things are:
//   - [Vec] is a point or a direction, and [Angular] a turn about an axis.
//   - [Rot] is a rotation, made by [Turn], [AxisAngle] or [Quat].
//   - [Pose] is a position with a rotation.
//   - [Bounds] is a box aligned with the axes.
//
// What form they have, each a [Geometry]:
//   - [Sphere], [Box], [Capsule] and [Cylinder] are centred on the origin.
//   - [Hull] is any convex solid with flat faces, made by [NewHull]. [Decompose] fills a concave mesh with them.
//   - [Plane] is endless ground.
//   - [Mesh], [HeightField] and [Grid] are for levels, and need not be convex.
//
// [Facets] gives the triangles of any of them, for drawing.
//
// Axes are right-handed and angles are in radians. The zero [Rot] and the zero [Pose] change nothing.
// Methods return new values, and give the same bits on every processor.
package geom3
