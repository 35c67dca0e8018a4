package shape

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// mostCoreVertices is as many as are quicker to search in the kernels, all at once, than not.
const mostCoreVertices = 64

// The cores of a sphere and of a capsule.
var (
	point   = newCore([]geom.Vec3{{}}, [][]int32{{0}}, []Face{{Corners: []int32{0}}})
	segment = newCore([]geom.Vec3{{Y: -1}, {Y: 1}}, [][]int32{{0}, {0}}, []Face{{Corners: []int32{0, 1}}})
)

// Packed returns the shape's core as the kernels take it, and by how much that is stretched. It is nil if they cannot.
func (s *Shape) Packed() (core *kernel.Core, size kernel.Vec) {
	switch s.Kind {
	case Sphere:
		return point, size
	case Capsule:
		return segment, kernel.Vec{Y: float32(s.Size.Y)}
	case Box, Polytope:
		return s.Hull.core, kernel.ToVec(s.Size)
	}
	return nil, size
}

// newCore takes the faces around each vertex.
func newCore(vertices []geom.Vec3, around [][]int32, faces []Face) *kernel.Core {
	if len(vertices) > mostCoreVertices {
		return nil
	}
	core := &kernel.Core{Fans: make([]*kernel.Block, len(vertices)), Faces: make([]*kernel.Face, len(faces))}
	var numbered []kernel.Numbered
	for i, v := range vertices {
		numbered = append(numbered, kernel.Numbered{Vec: kernel.ToVec(v), Number: float32(i)})
	}
	for some := range slices.Chunk(numbered, kernel.BlockSize) {
		core.Vertices = append(core.Vertices, newBlock(some))
	}

	fans := make([]kernel.Block, len(vertices))
	for i, fan := range around {
		numbered = numbered[:0]
		for _, face := range fan {
			numbered = append(numbered, kernel.Numbered{Vec: kernel.ToVec(faces[face].Plane.Normal), Number: float32(face)})
		}
		if len(fan) > 0 && len(fan) <= kernel.BlockSize {
			fans[i] = newBlock(numbered)
			core.Fans[i] = &fans[i]
		}
	}

	outlines := make([]kernel.Face, len(faces))
	for i, face := range faces {
		for k := range outlines[i] {
			outlines[i][k] = kernel.ToVec(vertices[face.Corners[min(k, len(face.Corners)-1)]])
		}
		if len(face.Corners) <= len(outlines[i]) {
			core.Faces[i] = &outlines[i]
		}
	}
	return core
}

func newBlock(vectors []kernel.Numbered) (block kernel.Block) {
	for i := range block {
		block[i] = vectors[min(i, len(vectors)-1)]
	}
	return block
}

func packEdges(edges []Edge, faces []Face) (blocks []kernel.EdgeBlock) {
	for some := range slices.Chunk(edges, kernel.EdgesPerBlock) {
		var block kernel.EdgeBlock
		for i := range block {
			for side, face := range some[min(i, len(some)-1)].Faces {
				plane := faces[face].Plane
				block[i][side] = kernel.FacePlane{Normal: kernel.ToVec(plane.Normal), Offset: float32(plane.Offset)}
			}
		}
		blocks = append(blocks, block)
	}
	return blocks
}
