// Package collide finds the contacts, distances and ray hits of 2D convex shapes, and measures them.
//
// Every shape but a plane is a convex core grown by a radius. The core of a circle is a point, and that of a capsule or
// a segment is a rectangle without width. Two cores are compared by their separating axes alone. The face of greatest
// separation (the reference face) and the side that faces it (the incident face) hold both the nearest points and the
// contact.
//
// The exported names are those of internal/d3/collide. Nothing here allocates, and all is safe for concurrent use.
package collide
