// Package decompose covers a model with convex hulls, and keeps its holds and decks open.
//
// It cuts the model by planes, the worst piece first, into more pieces than are wanted, and then joins those that lose
// least by it, as V-HACD and CoACD do. A hull is that of the triangles in its piece, so it is exact wherever the
// model is convex. It is judged by the air that it takes up, and most by the air just over a surface that faces up,
// where things are put.
package decompose

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/soup"
	"github.com/clinker-physics/clinker/internal/voxel"
)

// Settings say how fine a decomposition is.
type Settings struct {
	Most      int     // hulls
	Tolerance float64 // m; no hull is spent where the others are this near to the surface
	// Progress is told the share of the work that is done, from 0 to 1.
	Progress func(done float64)
}

// How many pieces are cut. A few hulls are joined from many pieces, since the first cuts are made blind to small things.
const (
	piecesPerHull = 2
	morePieces    = 128
)

// Decompose covers some triangles, whose solid a lattice has found. It returns the vertices of each hull.
func Decompose(surface *soup.Soup, lattice *voxel.Lattice, settings Settings) (hulls [][]geom.Vec3) {
	mesh := meshOf(surface, lattice)
	polygons := polygonsOf(mesh)
	g := newGauge(scene{mesh, lattice, 2 * surface.Bounds().Half().Greatest()}, polygons, settings.Tolerance)
	const apart = 3 // spacings between the points that fill a hull
	whole := g.complete(&piece{polygons: polygons, interior: lattice.Interior(apart), sights: g.sights})
	pieces := g.split(whole, piecesPerHull*settings.Most+morePieces, settings.Progress)
	pieces = g.merge(pieces, settings.Most, settings.Progress)
	for _, p := range pieces {
		hulls = append(hulls, p.hull.Vertices)
	}
	return hulls
}

// meshOf leaves out doubled triangles, and of a very fine model what is far finer than the lattice.
func meshOf(surface *soup.Soup, lattice *voxel.Lattice) *shape.Mesh {
	const mostTriangles = 50_000
	if len(surface.Triangles) > mostTriangles {
		return surface.Clustered(lattice.Spacing / 2).Mesh()
	}
	return surface.Clustered(solidEnough).Mesh()
}

func polygonsOf(mesh *shape.Mesh) [][]geom.Vec3 {
	polygons := make([][]geom.Vec3, mesh.Len())
	for i := range polygons {
		a, b, c := mesh.Triangle(i)
		polygons[i] = []geom.Vec3{a, b, c}
	}
	return polygons
}

// split cuts the piece that costs most, until there are enough or all are within the tolerance.
func (g *gauge) split(whole *piece, most int, progress func(float64)) []*piece {
	pieces := []*piece{whole}
	for len(pieces) < most {
		progress(float64(len(pieces)) / float64(2*most))
		worst := -1
		for i, p := range pieces {
			if !p.final && (worst < 0 || p.cost > pieces[worst].cost) {
				worst = i
			}
		}
		if worst < 0 {
			break
		}
		behind, front := g.cut(pieces[worst])
		if behind == nil {
			pieces[worst].final = true
			continue
		}
		pieces = slices.Replace(pieces, worst, worst+1, behind, front)
	}
	return pieces
}
