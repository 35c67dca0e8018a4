package main

import (
	"unsafe"

	"github.com/clinker-physics/clinker/render"
	rl "github.com/gen2brain/raylib-go/raylib"
	"github.com/go-gl/mathgl/mgl32"
)

// gpuMesh is a mesh that raylib holds. Its indices have only 16 bits, too few for a large mesh, so
// none are used: each triangle has three vertices of its own.
type gpuMesh struct {
	rl.Mesh
	positions, normals []mgl32.Vec3
}

func upload(mesh render.Mesh) *gpuMesh {
	g := new(gpuMesh)
	g.unroll(mesh)
	uploaded := rl.Mesh{VertexCount: int32(len(g.positions)), Vertices: &g.positions[0][0], Normals: &g.normals[0][0]}
	rl.UploadMesh(&uploaded, true)
	g.Mesh = uploaded
	return g
}

// update takes a mesh with no more triangles than the one that was uploaded.
func (g *gpuMesh) update(mesh render.Mesh) {
	const positionBuffer, normalBuffer = 0, 2
	g.unroll(mesh)
	g.VertexCount = int32(len(g.positions))
	rl.UpdateMeshBuffer(g.Mesh, positionBuffer, bytesOf(g.positions), 0)
	rl.UpdateMeshBuffer(g.Mesh, normalBuffer, bytesOf(g.normals), 0)
}

func (g *gpuMesh) unroll(mesh render.Mesh) {
	g.positions, g.normals = g.positions[:0], g.normals[:0]
	for _, index := range mesh.Indices {
		g.positions = append(g.positions, mesh.Positions[index])
		g.normals = append(g.normals, mesh.Normals[index])
	}
}

func bytesOf(vectors []mgl32.Vec3) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&vectors[0])), len(vectors)*int(unsafe.Sizeof(vectors[0])))
}
