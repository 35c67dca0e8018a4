// Package voxel finds the solid in triangles that are open, doubled, inside out or overlapping.
//
// It lays a lattice over them, and notes where they cross the links between its nodes. It never asks which way a
// triangle faces, nor how many lie on a link. A node is solid if walls part it from the outside (seal.go), or if it lies
// within a hull that has holes or no thickness (patch.go). The surface of those nodes is drawn through the crossings
// themselves (contour.go), so it lies on the triangles and is far finer than the lattice.
package voxel
