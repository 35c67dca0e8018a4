// Package bvh is a tree of bounding boxes that can be edited in O(log n). A node has up to
// eight children, whose boxes one kernel tests at once.
// It holds the bodies of a world, the parts of a compound and the triangles of a mesh.
//
// The order in which a search finds items depends on the tree's history, so
// callers sort what they find before it can affect a result.
package bvh
