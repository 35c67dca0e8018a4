package voxel

import (
	"iter"

	"github.com/clinker-physics/clinker/internal/geom"
)

// OpenAround yields those of the eight nodes around a point that the triangles do not enclose. The point must be
// within two spacings of their bounds.
func (l *Lattice) OpenAround(point geom.Vec3) iter.Seq[geom.Vec3] {
	at := point.Sub(l.origin).Scale(1 / l.Spacing)
	lowest := int(at.X)*l.strides[0] + int(at.Y)*l.strides[1] + int(at.Z)*l.strides[2]
	return func(yield func(geom.Vec3) bool) {
		for i := range 8 {
			node := lowest + i%2*l.strides[0] + i/2%2*l.strides[1] + i/4*l.strides[2]
			if l.matter[node] != solid && !yield(l.position(node)) {
				return
			}
		}
	}
}

// Interior returns points all through what the triangles enclose, some number of spacings apart.
func (l *Lattice) Interior(apart int) (points []geom.Vec3) {
	for node := range l.inner() {
		if l.matter[node] == solid && l.coordinate(node, 0)%apart+l.coordinate(node, 1)%apart+l.coordinate(node, 2)%apart == 0 {
			points = append(points, l.position(node))
		}
	}
	return points
}
