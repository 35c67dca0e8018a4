package shape

import (
	"math"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
)

// Closure says whether a mesh bounds a solid.
type Closure uint8

// What a mesh can be.
const (
	Open      Closure = iota // It has holes, or triangles that disagree about which side is out.
	Closed                   // It has an inside, and so a volume.
	InsideOut                // It would be closed if each triangle faced the other way.
)

// enclosure is the solid within a mesh.
type enclosure struct {
	closure Closure
	moments Moments // zero unless it is closed
}

// Closure returns whether the mesh bounds a solid.
func (m *Mesh) Closure() Closure { return m.enclosure.closure }

// enclose tests for a solid by the divergence theorem and not by matching edges, so seams and T-junctions do no
// harm. Over a closed surface the areas A of the triangles sum to zero, and with their centres c, Σ c·Aᵀ is the volume
// times the identity.
func (m *Mesh) enclose() enclosure {
	const tolerance = 1e-4 // of the area, and of the volume
	middle := m.tree.Bounds().Center()
	var gap geom.Vec3
	var flux geom.Mat3
	var surface float64
	for i := range m.Triangles {
		a, b, c := m.Triangle(i)
		area := b.Sub(a).Cross(c.Sub(a)).Scale(0.5)
		center := a.Add(b).Add(c).Scale(1.0 / 3).Sub(middle)
		gap = gap.Add(area)
		flux.AddOuter(center, area)
		surface += area.Abs().Greatest()
	}
	volume := (flux.X.X + flux.Y.Y + flux.Z.Z) / 3
	sound := gap.Within(tolerance*surface) && math.Abs(volume) > 1e-9*surface*math.Sqrt(surface)
	for axis := range 3 {
		excess := flux.Column(axis).AddScaled(geom.Axis(axis), -volume)
		sound = sound && excess.Within(tolerance*math.Abs(volume))
	}
	switch {
	case !sound:
		return enclosure{closure: Open}
	case volume < 0:
		return enclosure{closure: InsideOut}
	}
	solid := enclosure{closure: Closed}
	for i := range m.Triangles {
		a, b, c := m.Triangle(i)
		solid.moments.AddTetrahedron(middle, a, b, c)
	}
	return solid
}

// Cross calls visit, in no particular order, for each triangle that a ray passes through. step is 1 where it enters
// the solid and −1 where it leaves. The direction is a unit vector.
func (m *Mesh) Cross(origin, direction geom.Vec3, visit func(distance float64, step int)) {
	line := geom.LineAlong(origin, direction)
	m.Search(&bvh.Probe{Origin: origin, Direction: direction}, math.MaxFloat32, func(triangle int) float64 {
		distance, step := line.Pierce(m.Triangle(triangle))
		if step != 0 && distance >= 0 {
			visit(distance, step)
		}
		return math.MaxFloat32
	})
}

// Contains reports whether a point is within a closed mesh.
func (m *Mesh) Contains(point geom.Vec3) bool {
	winding := 0
	m.Cross(point, geom.Axis(1), func(_ float64, step int) { winding -= step })
	return winding > 0
}

// farthest returns the corner of a triangle that lies farthest along a direction.
func (m *Mesh) farthest(direction geom.Vec3) geom.Vec3 {
	best, _, _ := m.Triangle(0)
	for i := range m.Len() {
		for _, corner := range m.Corners(i) {
			vertex := m.Vertex(corner)
			if vertex.Dot(direction) > best.Dot(direction) {
				best = vertex
			}
		}
	}
	return best
}
