package render

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Mesh is indexed triangles, laid out as graphics libraries take them.
type Mesh struct {
	Positions []mgl32.Vec3 // m
	Normals   []mgl32.Vec3 // one for each position; unit vectors that point out of the surface
	Indices   []uint32     // three for each triangle, counter-clockwise seen from outside
}

// addVertex returns the vertex's index.
func (m *Mesh) addVertex(position, normal mgl64.Vec3) uint32 {
	m.Positions = append(m.Positions, single(position))
	m.Normals = append(m.Normals, single(normal))
	return uint32(len(m.Positions) - 1)
}

func single(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// faceted returns the triangles of convex polygons, each with its own normal.
func faceted(vertices []mgl64.Vec3, faces [][]int32) Mesh {
	var mesh Mesh
	for _, face := range faces {
		normal := faceNormal(vertices, face)
		first := uint32(len(mesh.Positions))
		for _, corner := range face {
			mesh.addVertex(vertices[corner], normal)
		}
		for i := range uint32(len(face) - 2) {
			mesh.Indices = append(mesh.Indices, first, first+i+1, first+i+2)
		}
	}
	return mesh
}

// faceNormal sums over the whole polygon, since three of its corners may be in line.
func faceNormal(vertices []mgl64.Vec3, face []int32) mgl64.Vec3 {
	var area mgl64.Vec3
	first := vertices[face[0]]
	for i := 2; i < len(face); i++ {
		from := vertices[face[i-1]].Sub(first)
		to := vertices[face[i]].Sub(first)
		area = area.Add(from.Cross(to))
	}
	return area.Normalize()
}
