package collide

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Pieces appends the convex pieces of any placed shape that may overlap a box, in a fixed
// order: a convex shape itself, a mesh's triangles, or a block of the ground under a plane.
func (s *Scratch) Pieces(whole *Convex, near geom.Box, pieces []Convex) []Convex {
	if whole.Shape.IsConvex() {
		return append(pieces, *whole)
	}
	axes := &whole.Frame.Axes
	nearHalf := near.Half()
	reach := geom.Vec3{X: axes.X.Abs().Dot(nearHalf), Y: axes.Y.Abs().Dot(nearHalf), Z: axes.Z.Abs().Dot(nearHalf)}
	local := geom.Around(whole.Frame.Unapply(near.Center()), reach)
	if whole.Shape.Kind == shape.Plane {
		// It is so wide and deep that the only short way out of it is up.
		size := 1 + float64(2*local.Half().Len()) + float64(2*max(0, -local.Min.Y))
		frame := geom.Frame{Axes: *axes, Origin: whole.Frame.Apply(local.Center().With(1, -size))}
		return append(pieces, Convex{shape.NewBox(geom.Splat(size)), frame})
	}
	shrink := 1 / whole.Shape.Size.X
	local = geom.Box{Min: local.Min.Scale(shrink), Max: local.Max.Scale(shrink)}
	s.triangles = whole.Shape.Mesh.Overlapping(local, s.triangles[:0])
	slices.Sort(s.triangles)
	center, half := local.Center(), local.Half()
	for _, i := range s.triangles {
		a, b, c := whole.Shape.Mesh.Triangle(int(i))
		front := b.Sub(a).Cross(c.Sub(a))
		if front.Dot(center.Sub(a)) <= front.Abs().Dot(half) { // Else the box is all in front.
			pieces = append(pieces, Convex{})
			pieces[len(pieces)-1].setTriangle(whole.place(a), whole.place(b), whole.place(c))
		}
	}
	return pieces
}

// MeshTriangle returns one triangle of a placed mesh.
func (c *Convex) MeshTriangle(i int) Convex {
	p, q, r := c.Shape.Mesh.Triangle(i)
	return Triangle(c.place(p), c.place(q), c.place(r))
}

func (c *Convex) place(vertex geom.Vec3) geom.Vec3 {
	return c.Frame.Axes.Apply(vertex.Scale(c.Shape.Size.X)).Add(c.Frame.Origin)
}

// Bounds returns a box around c.
func (c *Convex) Bounds() geom.Box {
	if c.IsTriangle() {
		corners := &c.Frame.Axes
		return geom.Enclose([]geom.Vec3{corners.X, corners.Y, corners.Z})
	}
	if c.Shape.Kind == shape.Sphere {
		return geom.Around(c.Frame.Origin, geom.Splat(c.Shape.Size.X))
	}
	box := c.Shape.Bounds(&c.Frame)
	if c.Shape.Kind == shape.Polytope { // The box around its own box can be far larger than a rock.
		return box.Intersection(geom.Around(c.Frame.Origin, geom.Splat(c.Shape.Reach())))
	}
	return box
}

// AgainstFront is [Scratch.Separate] for a triangle that pushes only toward its front. It lets
// b through from behind, unless inside, a point of b's body, is still in front.
func (s *Scratch) AgainstFront(triangle, b *Convex, inside geom.Vec3, margin float64) Axis {
	const sideways = -0.05 // An edge may push at up to a right angle from the front, and a little more.
	apart := Axis{Normal: triangle.Frame.Origin, Separation: 2 * margin}
	front := triangle.Front()
	radius := b.Shape.Radius()
	deepest := b.Support(front.Normal.Neg())
	face := Axis{Normal: front.Normal, Separation: front.Height(deepest) - radius, Witness: deepest, Witnessed: true}
	if face.Separation > margin {
		return face
	}
	if front.Height(b.Center()) < 0 && front.Height(inside) < 0 {
		return apart
	}
	over := true // The deepest point is over the face, within all three edges.
	from := triangle.Frame.Axes.Z
	for i := range 3 {
		to := triangle.Frame.Axes.Column(i)
		if outward := to.Sub(from).Cross(front.Normal); outward.Dot(deepest.Sub(to)) > 0 {
			over = false
			side := geom.Through(to, outward.Unit())
			gap := -b.Extent(side.Normal.Neg()) - side.Offset
			if gap > margin {
				return apart
			}
		}
		from = to
	}
	if over {
		return face
	}
	if axis := s.Separate(triangle, b, front.Normal, margin); axis.Normal.Dot(front.Normal) > sideways {
		return axis
	}
	return apart
}
