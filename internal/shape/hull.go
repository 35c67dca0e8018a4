package shape

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// Hull is a convex polyhedron. It never changes, so shapes and worlds share it.
type Hull struct {
	Vertices []geom.Vec3
	Faces    []Face
	Edges    []Edge      // only if the kernels can take it
	Source   []geom.Vec3 // from which it can be built again bit for bit, if whoever built it has kept them

	around    [][]int32 // the faces that meet at each vertex
	core      *kernel.Core
	bounds    geom.Box
	moments   Moments
	thickness float64
	reach     float64
}

// Face is one side of a hull.
type Face struct {
	Plane   geom.Plane
	Corners []int32 // counter-clockwise seen from outside
}

// Edge is where two faces meet.
type Edge struct{ Ends, Faces [2]int32 }

// Cube reaches from −1 to 1. Its faces are +x, −x, +y, −y, +z, −z, and bits 0, 1
// and 2 of a vertex's index are set where its x, y and z are positive.
var Cube = NewHull(
	[]geom.Vec3{
		{X: -1, Y: -1, Z: -1}, {X: 1, Y: -1, Z: -1}, {X: -1, Y: 1, Z: -1}, {X: 1, Y: 1, Z: -1},
		{X: -1, Y: -1, Z: 1}, {X: 1, Y: -1, Z: 1}, {X: -1, Y: 1, Z: 1}, {X: 1, Y: 1, Z: 1},
	},
	[][]int32{{1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3}, {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}},
)

// Wedge is the half of [Cube] under the slope that rises along x.
var Wedge = NewHull(
	[]geom.Vec3{
		{X: -1, Y: -1, Z: -1}, {X: 1, Y: -1, Z: -1}, {X: 1, Y: 1, Z: -1},
		{X: -1, Y: -1, Z: 1}, {X: 1, Y: -1, Z: 1}, {X: 1, Y: 1, Z: 1},
	},
	[][]int32{{0, 2, 1}, {3, 4, 5}, {0, 1, 4, 3}, {1, 2, 5, 4}, {0, 3, 5, 2}},
)

// NewHull keeps the vertices and faces, which must form a convex polyhedron.
func NewHull(vertices []geom.Vec3, faces [][]int32) *Hull {
	h := &Hull{
		Vertices:  vertices,
		around:    make([][]int32, len(vertices)),
		bounds:    geom.Enclose(vertices),
		thickness: math.Inf(1),
	}
	for _, v := range vertices {
		h.reach = max(h.reach, v.Len())
	}
	for i, corners := range faces {
		var area geom.Vec3
		first := vertices[corners[0]]
		for k, corner := range corners {
			h.around[corner] = append(h.around[corner], int32(i))
			if k >= 2 {
				b, c := vertices[corners[k-1]], vertices[corner]
				area = area.Add(b.Sub(first).Cross(c.Sub(first)))
				h.moments.AddTetrahedron(vertices[0], first, b, c)
			}
		}
		plane := geom.Through(vertices[h.farthest(area)], area.Unit())
		h.Faces = append(h.Faces, Face{plane, corners})
		h.thickness = min(h.thickness, -plane.Height(vertices[h.farthest(area.Neg())])/2)
	}
	h.core = newCore(vertices, h.around, h.Faces)
	if h.core != nil {
		h.findEdges()
		h.core.Edges = packEdges(h.Edges, h.Faces)
	}
	return h
}

func (h *Hull) findEdges() {
	for i, face := range h.Faces {
		from := face.Corners[len(face.Corners)-1]
		for _, to := range face.Corners {
			for _, other := range h.around[from] {
				if int(other) > i && slices.Contains(h.around[to], other) {
					h.Edges = append(h.Edges, Edge{Ends: [2]int32{from, to}, Faces: [2]int32{int32(i), other}})
				}
			}
			from = to
		}
	}
}

// farthest has no branch to guess. Positive numbers are ordered as their bits are, so each height is made
// positive and carries its index in place of its lowest byte.
func (h *Hull) farthest(direction geom.Vec3) int {
	const indexMask = MaxHullVertices - 1
	var best uint64
	bias := float64(2 * h.reach * (math.Abs(direction.X) + math.Abs(direction.Y) + math.Abs(direction.Z)))
	for i, v := range h.Vertices {
		// The index is counted down from the mask, so that the first of equal vertices wins.
		best = max(best, (math.Float64bits(v.Dot(direction)+bias)|indexMask)-uint64(i))
	}
	return int(^best & indexMask)
}
