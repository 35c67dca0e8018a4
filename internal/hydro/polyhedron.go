package hydro

import (
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/solid"
)

// addFace adds the cone from apex over the part of a face that lies under the plane. With
// the apex on the plane, the cut itself needs no cone; its area is fanned from the apex too.
func (c *Cut) addFace(points []geom.Vec3, plane geom.Plane, apex geom.Vec3) {
	var first, last geom.Vec3 // of the wet polygon so far
	var down, up geom.Vec3    // where the outline goes under the plane, and where it comes out
	count := 0
	crossed := false
	add := func(p geom.Vec3) {
		count++
		if count == 1 {
			first = p
		} else if count > 2 {
			c.addTetrahedron(apex, first, last, p)
		}
		last = p
	}
	from := points[len(points)-1]
	fromHeight := plane.Height(from)
	for _, to := range points {
		height := plane.Height(to)
		if (height < 0) != (fromHeight < 0) {
			p := from.Lerp(to, fromHeight/(fromHeight-height))
			crossed = true
			if height < 0 {
				down = p
			} else {
				up = p
			}
			add(p)
		}
		if height < 0 {
			add(to)
		}
		from, fromHeight = to, height
	}
	if crossed {
		c.addTriangle(float64(down.Sub(apex).Cross(up.Sub(apex)).Dot(plane.Normal)/2), apex, down, up)
	}
}

// addTriangle adds to the waterplane. A triangle's variance is d·dᵀ/18 + e·eᵀ/24, where d
// is a median and e the edge that it meets.
func (c *Cut) addTriangle(area float64, p, q, r geom.Vec3) {
	const root3over2 = 0.8660254037844386
	median := q.Lerp(r, 0.5).Sub(p)
	c.addArea(area, p.AddScaled(median, 2.0/3), median, r.Sub(q).Scale(root3over2), 1.0/18)
}

// polyhedron is a solid as a cell.
type polyhedron struct {
	*solid.Solid
	volume float64
	moment geom.Vec3
}

func newPolyhedron(s *solid.Solid) *polyhedron {
	moments := s.Moments()
	return &polyhedron{Solid: s, volume: moments.Amount, moment: moments.First}
}

func (p *polyhedron) bounds() geom.Box              { return p.Bounds }
func (p *polyhedron) measure() (float64, geom.Vec3) { return p.volume, p.moment }

func (p *polyhedron) cut(plane geom.Plane, sum *Cut) {
	corner := p.Faces[0].Points[0]
	apex := corner.AddScaled(plane.Normal, -plane.Height(corner))
	for i := range p.Faces {
		sum.addFace(p.Faces[i].Points, plane, apex)
	}
}

func (p *polyhedron) divide(g *grid, pieces []cell) []cell {
	plane, ok := g.divider(p.Bounds)
	if !ok {
		return append(pieces, p)
	}
	behind, front := new(solid.Arena).Split(p.Solid, plane)
	if behind == nil || front == nil {
		return append(pieces, p)
	}
	pieces = newPolyhedron(behind).divide(g, pieces)
	return newPolyhedron(front).divide(g, pieces)
}
