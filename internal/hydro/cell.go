package hydro

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Cut is what lies under a plane.
type Cut struct {
	Volume     float64
	Moment     geom.Vec3     // the volume times its centroid
	Waterplane shape.Moments // of the area in which the plane meets the solid
}

// Center returns the centroid of the volume.
func (c *Cut) Center() geom.Vec3 {
	if c.Volume <= 0 {
		return geom.Vec3{}
	}
	return c.Moment.Scale(1 / c.Volume)
}

// Add adds other to c.
func (c *Cut) Add(other *Cut) {
	c.Volume, c.Moment = c.Volume+other.Volume, c.Moment.Add(other.Moment)
	c.Waterplane.Add(&other.Waterplane)
}

func (c *Cut) addVolume(volume float64, center geom.Vec3) {
	c.Volume, c.Moment = c.Volume+volume, c.Moment.AddScaled(center, volume)
}

func (c *Cut) addTetrahedron(apex, p, q, r geom.Vec3) {
	c.addVolume(p.Sub(apex).Dot(q.Sub(apex).Cross(r.Sub(apex)))/6, apex.Add(p).Add(q).Add(r).Scale(0.25))
}

// addArea adds to the waterplane a patch whose points have the variance u·uᵀ + v·vᵀ times spread.
func (c *Cut) addArea(area float64, center, u, v geom.Vec3, spread float64) {
	w := &c.Waterplane
	w.Amount, w.First = w.Amount+area, w.First.AddScaled(center, area)
	w.Second = w.Second.AddScaled(geom.Outer(center).AddScaled(geom.Outer(u), spread).AddScaled(geom.Outer(v), spread), area)
}

// cell is a convex piece of a hull. No two overlap.
type cell interface {
	// cut adds what lies under the plane.
	cut(plane geom.Plane, sum *Cut)
	bounds() geom.Box
	measure() (volume float64, moment geom.Vec3)
	// divide appends pieces that are no larger than the grid's regions.
	divide(g *grid, pieces []cell) []cell
}

// block is a box, the commonest cell by far.
type block struct {
	center geom.Vec3
	half   geom.Mat3 // from the centre to three faces; right-handed
	volume float64
}

func alignedBlock(box geom.Box) *block {
	h := box.Half()
	return &block{box.Center(), geom.Mat3{X: geom.Vec3{X: h.X}, Y: geom.Vec3{Y: h.Y}, Z: geom.Vec3{Z: h.Z}}, 8 * h.X * h.Y * h.Z}
}

func (b *block) bounds() geom.Box {
	return geom.Around(b.center, b.half.X.Abs().Add(b.half.Y.Abs()).Add(b.half.Z.Abs()))
}

func (b *block) measure() (float64, geom.Vec3) { return b.volume, b.center.Scale(b.volume) }

func (b *block) cut(plane geom.Plane, sum *Cut) {
	depth, rise := -plane.Height(b.center), b.half.Unapply(plane.Normal)
	up, u, v := b.half.Y, b.half.Z, b.half.X
	rUp, rU, rV := rise.Y, rise.Z, rise.X
	switch rise.Abs().Major() {
	case 0:
		up, u, v, rUp, rU, rV = v, up, u, rV, rUp, rU
	case 2:
		up, u, v, rUp, rU, rV = u, v, up, rU, rV, rUp
	}
	if rUp < 0 {
		up, rUp = up.Neg(), -rUp
	}
	switch slant := math.Abs(rU) + math.Abs(rV); {
	case depth <= -rUp-slant:
	case depth >= rUp+slant:
		sum.addVolume(b.volume, b.center)
	case math.Abs(depth) <= rUp-slant:
		// The plane crosses only the four upright edges. In the box's own coordinates from
		// −1 to 1 it lies at m + s·u + t·v, and the integrals under it are polynomials.
		m, s, t := depth/rUp, -rU/rUp, -rV/rUp
		half := b.volume / 2
		sum.addVolume(half*(1+m), b.center)
		sum.Moment = sum.Moment.AddScaled(u, half*s/3).AddScaled(v, half*t/3).AddScaled(up, half*(m*m+(s*s+t*t)/3-1)/2)
		sum.addArea(half/rUp, b.center.AddScaled(up, m), u.AddScaled(up, s), v.AddScaled(up, t), 1.0/3)
	default:
		var corners [8]geom.Vec3
		for i, c := range shape.Cube.Vertices {
			corners[i] = b.half.Apply(c).Add(b.center)
		}
		var polygon [4]geom.Vec3
		apex := b.center.AddScaled(plane.Normal, depth)
		for _, f := range shape.Cube.Faces {
			for i, corner := range f.Corners {
				polygon[i] = corners[corner]
			}
			sum.addFace(polygon[:], plane, apex)
		}
	}
}

func (b *block) divide(g *grid, pieces []cell) []cell {
	var counts [3]int
	for i := range counts {
		counts[i] = g.pieces(b.half.Column(i).Scale(2))
	}
	share := geom.Vec3{X: 1 / float64(counts[0]), Y: 1 / float64(counts[1]), Z: 1 / float64(counts[2])}
	half := geom.Mat3{X: b.half.X.Scale(share.X), Y: b.half.Y.Scale(share.Y), Z: b.half.Z.Scale(share.Z)}
	total := counts[0] * counts[1] * counts[2]
	if total == 1 {
		return append(pieces, b)
	}
	for i := range total {
		x, y, z := i%counts[0], i/counts[0]%counts[1], i/counts[0]/counts[1]
		at := geom.Vec3{X: float64(2*x + 1 - counts[0]), Y: float64(2*y + 1 - counts[1]), Z: float64(2*z + 1 - counts[2])}
		pieces = append(pieces, &block{half.Apply(at).Add(b.center), half, b.volume / float64(total)})
	}
	return pieces
}

// addFace adds the cone from apex over the part of a face that lies under the plane. With
// the apex on the plane, the cut itself needs no cone; its area is fanned from the apex too.
func (c *Cut) addFace(points []geom.Vec3, plane geom.Plane, apex geom.Vec3) {
	var first, last, down, up geom.Vec3
	count, crossed := 0, false
	add := func(p geom.Vec3) {
		if count++; count == 1 {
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
			if crossed = true; height < 0 {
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
		c.addTriangle(down.Sub(apex).Cross(up.Sub(apex)).Dot(plane.Normal)/2, apex, down, up)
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
	*solid
	volume float64
	moment geom.Vec3
}

func newPolyhedron(s *solid) *polyhedron {
	volume, moment := s.measure()
	return &polyhedron{s, volume, moment}
}

func (p *polyhedron) bounds() geom.Box              { return p.solid.bounds }
func (p *polyhedron) measure() (float64, geom.Vec3) { return p.volume, p.moment }

func (p *polyhedron) cut(plane geom.Plane, sum *Cut) {
	corner := p.faces[0].points[0]
	apex := corner.AddScaled(plane.Normal, -plane.Height(corner))
	for i := range p.faces {
		sum.addFace(p.faces[i].points, plane, apex)
	}
}

func (p *polyhedron) divide(g *grid, pieces []cell) []cell {
	plane, ok := g.divider(p.solid.bounds)
	if !ok {
		return append(pieces, p)
	}
	behind, front := p.split(plane)
	if behind == nil || front == nil {
		return append(pieces, p)
	}
	return newPolyhedron(front).divide(g, newPolyhedron(behind).divide(g, pieces))
}
