package collide

import (
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Triangles measures a vector's width of triangles against one box or hull. The kernels rule most of them out, and for
// the rest name the features that are nearest, from which the axis follows in double precision with no search.
type Triangles struct {
	rows  kernel.TriangleRows
	terms kernel.HullTerms
}

// Takes reports whether [Triangles] can measure against a shape.
func (*Triangles) Takes(b *Convex) bool { return b.Shape.Hull != nil && len(b.Shape.Hull.Edges) > 0 }

// Measure sets the bit of each triangle that may be within a margin of b.
func (t *Triangles) Measure(triangles []Convex, b *Convex, margin float64) (near uint) {
	core, size := b.Shape.Packed()
	axes := &b.Frame.Axes
	t.terms = kernel.HullTerms{
		X: kernel.ToVec(axes.X), Y: kernel.ToVec(axes.Y), Z: kernel.ToVec(axes.Z),
		Size: size, Margin: float32(margin),
	}
	count := len(triangles)
	for lane := range triangles {
		corners := &triangles[lane].Frame.Axes
		t.rows.SetCorner(lane, 0, kernel.ToVec(corners.X.Sub(b.Frame.Origin)))
		t.rows.SetCorner(lane, 1, kernel.ToVec(corners.Y.Sub(b.Frame.Origin)))
		t.rows.SetCorner(lane, 2, kernel.ToVec(corners.Z.Sub(b.Frame.Origin)))
	}
	kernel.PlaceTriangles(&t.rows, &t.terms, count)
	for i := range core.Vertices {
		near = kernel.MeasureVertices(&t.rows, &core.Vertices[i], &t.terms, count)
	}
	for i := 0; i < len(core.Edges) && near != 0; i++ {
		t.terms.First = float32(i * kernel.EdgesPerBlock)
		near &= kernel.MeasureEdges(&t.rows, &core.Edges[i], &t.terms, count)
	}
	return near
}

// Axis returns that of one of the triangles that are near, if its nearest features are a corner and a face of b, or two
// edges. It has no witness otherwise.
func (t *Triangles) Axis(lane int, triangle, b *Convex) Axis {
	rows, hull := &t.rows, b.Shape.Hull
	front, back := rows.Across(lane)
	if rows.Rounding[lane] > kernel.Arrival || !(rows.Separation[lane] > max(front, back)) {
		return Axis{}
	}
	edge := &hull.Edges[min(int(rows.Edge[lane]), len(hull.Edges)-1)]
	feature := int(rows.Feature[lane])
	if feature >= kernel.FirstFace {
		return cornerAgainstFace(triangle, b, &hull.Faces[edge.Faces[feature-kernel.FirstFace]])
	}
	return edgeAgainstEdge(triangle, feature, b, edge)
}

func (c *Convex) vertex(i int32) geom.Vec3 {
	return c.Frame.Apply(c.Shape.Hull.Vertices[i].Mul(c.Shape.Size))
}

func cornerAgainstFace(triangle, b *Convex, face *shape.Face) Axis {
	plane, corners := b.Shape.FacePlane(face), &triangle.Frame.Axes
	normal := b.Frame.Axes.Apply(plane.Normal).Neg()
	corner := corners.Column(corners.Unapply(normal).Major())
	local := b.Frame.Unapply(corner)
	from := b.Shape.Hull.Vertices[face.Corners[len(face.Corners)-1]].Mul(b.Shape.Size)
	for _, i := range face.Corners {
		to := b.Shape.Hull.Vertices[i].Mul(b.Shape.Size)
		if to.Sub(from).Cross(plane.Normal).Dot(local.Sub(to)) > 0 {
			return Axis{}
		}
		from = to
	}
	gap := plane.Height(local)
	return Axis{Normal: normal, Separation: gap, Witness: corner.AddScaled(normal, gap), Witnessed: true}
}

func edgeAgainstEdge(triangle *Convex, corner int, b *Convex, edge *shape.Edge) Axis {
	const parallel = 1e-4 // the square of a sine
	fromA, fromB := triangle.Frame.Axes.Column(corner), b.vertex(edge.Ends[0])
	u, v := triangle.Frame.Axes.Column((corner+1)%3).Sub(fromA), b.vertex(edge.Ends[1]).Sub(fromB)
	across, apart := u.Cross(v), fromB.Sub(fromA)
	areaSq := across.LenSq()
	if areaSq <= parallel*u.LenSq()*v.LenSq() {
		return Axis{}
	}
	s, t := apart.Cross(v).Dot(across)/areaSq, apart.Cross(u).Dot(across)/areaSq
	if s < 0 || s > 1 || t < 0 || t > 1 {
		return Axis{}
	}
	normal := across.Unit()
	normal = normal.Scale(sign(normal.Dot(b.Center().Sub(fromB))))
	return Axis{Normal: normal, Separation: normal.Dot(apart), Witness: fromB.AddScaled(v, t), Witnessed: true}
}
