// Package collide is the geometry of pairs of convex shapes.
//
// Contact is found in two steps. [Scratch.Separate] finds the axis along which
// two shapes are farthest apart or overlap least, and [Scratch.Clip] finds the
// points at which they meet along an axis. Between the two, [Smooth] may replace
// an axis that only a seam between flush parts would give. [Batch] takes both steps
// for many pairs at once.
package collide
