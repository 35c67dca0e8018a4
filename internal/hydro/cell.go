package hydro

import (
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/solid"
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

func (c *Cut) addVolume(volume float64, center geom.Vec3) {
	c.Volume += volume
	c.Moment = c.Moment.AddScaled(center, volume)
}

func (c *Cut) addTetrahedron(apex, p, q, r geom.Vec3) {
	volume := p.Sub(apex).Dot(q.Sub(apex).Cross(r.Sub(apex))) / 6
	c.addVolume(volume, apex.Add(p).Add(q).Add(r).Scale(0.25))
}

// addArea adds to the waterplane a patch whose points have the variance u·uᵀ + v·vᵀ times spread.
func (c *Cut) addArea(area float64, center, u, v geom.Vec3, spread float64) {
	w := &c.Waterplane
	w.Amount += area
	w.First = w.First.AddScaled(center, area)
	w.Second.AddOuter(center, area)
	w.Second.AddOuter(u, area*spread)
	w.Second.AddOuter(v, area*spread)
}

// cell is a piece of a hull. No two overlap.
type cell interface {
	// cut adds what lies under the plane.
	cut(plane geom.Plane, sum *Cut)
	bounds() geom.Box
	measure() (volume float64, moment geom.Vec3)
	// divide appends pieces that are no larger than the grid's regions.
	divide(g *grid, pieces []cell) []cell
}

// wholeCells returns a shape exactly.
func wholeCells(s *shape.Shape, frame *geom.Frame) (cells []cell) {
	switch s.Kind {
	case shape.Box:
		return []cell{boxBlock(s.Size, frame)}
	case shape.Sphere:
		return []cell{&ball{frame.Origin, s.Size.X}}
	case shape.Polytope:
		return []cell{newPolyhedron(solid.Of(s, frame))}
	case shape.Surface:
		return []cell{newShell(solid.ShellOf(s, frame))}
	}
	spindles, count := capsuleSpindles(s, frame)
	for i := range count {
		cells = append(cells, &spindles[i])
	}
	return cells
}

// Share returns how much of a shape, from 0 to 1, lies under a plane in its own space.
func Share(s *shape.Shape, plane geom.Plane) float64 {
	var sum Cut
	switch s.Kind {
	case shape.Sphere:
		(&ball{radius: s.Size.X}).cut(plane, &sum)
	case shape.Capsule, shape.Cylinder:
		spindles, count := capsuleSpindles(s, &geom.Frame{Axes: identity})
		for i := range count {
			spindles[i].cut(plane, &sum)
		}
	case shape.Surface:
		for i := range s.Mesh.Len() {
			a, b, c := s.Mesh.Triangle(i)
			triangle := [...]geom.Vec3{a.Scale(s.Size.X), b.Scale(s.Size.X), c.Scale(s.Size.X)}
			sum.addFace(triangle[:], plane, plane.Normal.Scale(plane.Offset))
		}
	default:
		points := make([]geom.Vec3, 0, 32)
		for _, f := range s.Hull.Faces {
			points = points[:0]
			for _, corner := range f.Corners {
				points = append(points, s.Hull.Vertices[corner].Mul(s.Size))
			}
			sum.addFace(points, plane, plane.Normal.Scale(plane.Offset))
		}
	}
	return geom.Clamp(sum.Volume/s.Moments().Amount, 0, 1)
}
