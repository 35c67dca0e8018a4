package collide

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Point is a place where two shapes touch, or nearly.
type Point struct {
	Position   geom.Vec3 // on B's core
	Separation float64   // along the axis
	Tag        int32     // the caller's
	Spare      bool      // the caller's too
}

// Clip appends to points those at which a and b come within margin along the axis.
// It looks down the axis at the features that face each other and takes the corners
// of their overlap.
func (s *Scratch) Clip(a, b *Convex, axis *Axis, margin float64, points []Point) []Point {
	normal := axis.Normal
	first := len(points)
	radii := a.Shape.Radius() + b.Shape.Radius()
	switch {
	case b.Shape.Kind == shape.Sphere:
		return append(points, Point{Position: b.Frame.Origin, Separation: axis.Separation})
	case a.Shape.Kind == shape.Sphere:
		position := a.Frame.Origin.AddScaled(normal, axis.Separation+radii)
		return append(points, Point{Position: position, Separation: axis.Separation})
	}

	// The reference feature is the one that faces more squarely along the axis.
	reference, incident := &s.featureA, &s.featureB
	outward := normal
	a.feature(normal, reference)
	b.feature(normal.Neg(), incident)
	const tieBreak = 1e-9
	onB := -incident.normal.Dot(normal) > reference.normal.Dot(normal)+tieBreak
	if onB {
		reference, incident = incident, reference
		outward = normal.Neg()
	}

	deepest := math.Inf(1)
	if plane, ok := s.trim(incident, reference, outward); ok {
		secant := 1 / plane.Normal.Dot(outward) // turns a height above the plane into a distance along the axis
		for _, p := range incident.points {
			gap := float64(plane.Height(p) * secant)
			separation := gap - radii
			if separation > margin {
				continue
			}
			if onB {
				p = p.AddScaled(normal, gap)
			}
			points = append(points, Point{Position: p, Separation: separation})
			deepest = min(deepest, separation)
		}
	}
	// Clipping can miss the deepest point, as on a curved side, and then the witness supplies it.
	if axis.Witnessed && (len(points) == first || deepest > axis.Separation+kernel.Missed) {
		points = append(points, Point{Position: axis.Witness, Separation: axis.Separation})
	}
	return points
}

// trim cuts incident down to what lies over reference, and returns reference's plane.
func (s *Scratch) trim(incident, reference *feature, outward geom.Vec3) (geom.Plane, bool) {
	from := reference.points[len(reference.points)-1]
	if reference.normal == (geom.Vec3{}) {
		// Two segments share more than a point only if they are nearly parallel.
		const parallel = 0.998
		along := from.Sub(reference.points[0]).Unit()
		if math.Abs(along.Dot(incident.points[1].Sub(incident.points[0]).Unit())) < parallel {
			return geom.Plane{}, false
		}
		s.cut(incident, geom.Through(from, along))
		s.cut(incident, geom.Through(reference.points[0], along.Neg()))
		reference.normal = outward.Reject(along).Unit()
	} else {
		for _, to := range reference.points {
			s.cut(incident, geom.Through(to, to.Sub(from).Cross(outward)))
			from = to
		}
	}
	const edgeOn = 0.2
	return geom.Through(from, reference.normal), reference.normal.Dot(outward) > edgeOn
}

func (s *Scratch) cut(f *feature, plane geom.Plane) {
	if len(f.points) != 2 {
		clipped := plane.Clip(f.points, s.polygon[:0])
		s.polygon = f.points // The two buffers take turns.
		f.points = clipped
		return
	}
	from, to := plane.Height(f.points[0]), plane.Height(f.points[1])
	switch {
	case from > 0 && to > 0:
		f.points = f.points[:0]
	case from > 0:
		f.points[0] = f.points[0].Lerp(f.points[1], from/(from-to))
	case to > 0:
		f.points[1] = f.points[0].Lerp(f.points[1], from/(from-to))
	}
}
