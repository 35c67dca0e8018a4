package hydro

import (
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
