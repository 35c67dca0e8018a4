package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// smoothed returns a mesh of triangles whose normals are smooth across each edge that bends by less than crease.
//
// Corner 3t+k is the kth of triangle t. The corners at one place that smooth edges join are a fan, and share a vertex.
// Its normal is the mean of their triangles', weighted by the corners' angles, so that it does not depend on how
// a face was cut into triangles.
func smoothed(vertices []mgl64.Vec3, triangles [][]int32, crease float64) Mesh {
	normals := make([]mgl64.Vec3, len(triangles))
	for t, triangle := range triangles {
		normals[t] = faceNormal(vertices, triangle)
	}
	fans := findFans(sortedEdges(vertices, triangles), normals, crease)

	sums := make([]mgl64.Vec3, len(fans))
	for corner := range int32(len(fans)) {
		angle := cornerAngle(vertices, triangles[corner/3], corner%3)
		fan := fans.find(corner)
		sums[fan] = sums[fan].Add(normals[corner/3].Mul(angle))
	}

	mesh := Mesh{Indices: make([]uint32, len(fans))}
	shared := slices.Repeat([]int32{-1}, len(fans)) // each fan's vertex, once it has one
	for corner := range int32(len(fans)) {
		position := vertices[triangles[corner/3][corner%3]]
		fan := fans.find(corner)
		normal := sums[fan].Normalize()
		// Around the tip of a spike the mean says nothing of any triangle, and may point into some.
		const leastCosine = 0.2
		if !(normal.Dot(normals[corner/3]) > leastCosine) {
			mesh.Indices[corner] = mesh.addVertex(position, normals[corner/3])
			continue
		}
		if shared[fan] < 0 {
			shared[fan] = int32(mesh.addVertex(position, normal))
		}
		mesh.Indices[corner] = uint32(shared[fan])
	}
	return mesh
}

func cornerAngle(vertices []mgl64.Vec3, triangle []int32, k int32) float64 {
	at := vertices[triangle[k]]
	from := vertices[triangle[(k+1)%3]].Sub(at)
	to := vertices[triangle[(k+2)%3]].Sub(at)
	return angleBetween(from, to)
}

func angleBetween(a, b mgl64.Vec3) float64 { return math.Atan2(a.Cross(b).Len(), a.Dot(b)) }

// edge is one triangle's side.
type edge struct {
	places    uint64 // the numbers of its ends' places, the lower in the high half
	low, high int32  // the triangle's corners at those places
	rising    bool   // The triangle runs from low to high.
}

// sortedEdges puts together the edges that lie at one place. Vertices are matched by position, since many
// files give every triangle its own.
func sortedEdges(vertices []mgl64.Vec3, triangles [][]int32) []edge {
	places := make([]uint64, len(vertices))
	known := map[mgl64.Vec3]uint64{}
	for i, vertex := range vertices {
		place, seen := known[vertex]
		if !seen {
			place = uint64(len(known))
			known[vertex] = place
		}
		places[i] = place
	}
	edges := make([]edge, 0, 3*len(triangles))
	for t, triangle := range triangles {
		for k := range 3 {
			next := (k + 1) % 3
			from, to := places[triangle[k]], places[triangle[next]]
			e := edge{places: min(from, to)<<32 | max(from, to), low: int32(3*t + k), high: int32(3*t + next), rising: from < to}
			if !e.rising {
				e.low, e.high = e.high, e.low
			}
			edges = append(edges, e)
		}
	}
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Compare(a.places, b.places) })
	return edges
}

// findFans joins the corners at both ends of each smooth edge.
func findFans(edges []edge, normals []mgl64.Vec3, crease float64) disjointSets {
	// A surface that is doubled or has two sides puts more than two triangles on an edge. The limit keeps the work linear.
	const mostNeighbours = 7
	fans := newDisjointSets(len(edges))
	for i, a := range edges {
		for _, b := range edges[i+1 : min(i+1+mostNeighbours, len(edges))] {
			if b.places != a.places {
				break
			}
			if a.rising != b.rising && angleBetween(normals[a.low/3], normals[b.low/3]) <= crease {
				fans.join(a.low, b.low)
				fans.join(a.high, b.high)
			}
		}
	}
	return fans
}

// disjointSets holds each member's parent. A set is named by the member that is its own parent.
type disjointSets []int32

func newDisjointSets(count int) disjointSets {
	sets := make(disjointSets, count)
	for i := range sets {
		sets[i] = int32(i)
	}
	return sets
}

func (s disjointSets) find(member int32) int32 {
	for s[member] != member {
		s[member] = s[s[member]]
		member = s[member]
	}
	return member
}

func (s disjointSets) join(a, b int32) { s[s.find(a)] = s.find(b) }
