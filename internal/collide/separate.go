package collide

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// Axis is a direction along which shapes A and B are measured against each other.
type Axis struct {
	Normal     geom.Vec3 // from A toward B
	Separation float64   // between the surfaces; negative where they overlap
	Witness    geom.Vec3 // the point of B's core at which the separation is taken
	Witnessed  bool
}

// Scratch is the working memory of one goroutine.
type Scratch struct {
	featureA, featureB feature
	polygon            []geom.Vec3
	shell              shape.Shell
	triangles          []int32
	seam               seam
}

// Along measures a and b along a given normal.
func Along(a, b *Convex, normal geom.Vec3) Axis {
	return Axis{Normal: normal, Separation: -b.Extent(normal.Neg()) - a.Extent(normal)}
}

// Separate returns the axis along which a and b are farthest apart or overlap
// least. It may settle for any axis that shows them more than margin apart. A
// nonzero hint is the normal of the tick before, and saves most of the work.
func (s *Scratch) Separate(a, b *Convex, hint geom.Vec3, margin float64) Axis {
	switch kindA, kindB := a.Shape.Kind, b.Shape.Kind; {
	case kindA == shape.Box && kindB == shape.Box:
		return separateBoxes(a, b, margin)
	case a.round() && b.round():
		return separateRound(a, b)
	case kindA == shape.Box && kindB == shape.Sphere:
		return separateBoxSphere(a, b)
	case hint != geom.Vec3{}:
		start := Along(a, b, hint)
		if start.Separation > margin {
			return start
		}
		// From deeper than this, the hint may lead out by the wrong side.
		const shallow, share = 0.03, 0.25 // m, and of b's thickness
		if depth := -start.Separation - radii(a, b); depth <= 0 || depth < min(shallow, share*b.Shape.Thickness()) {
			return descend(a, b, start, margin)
		}
	}
	return s.search(a, b, margin)
}

// Exact returns the axis of the distance between a and b, or of their least
// overlap, always with a witness.
func (s *Scratch) Exact(a, b *Convex) Axis { return s.search(a, b, Never) }

func (s *Scratch) search(a, b *Convex, margin float64) Axis {
	if a.round() && b.round() {
		return separateRound(a, b)
	}
	if axis, _, apart := closest(a, b, geom.Vec3{}, b.Center().Sub(a.Center()), margin+radii(a, b)); apart {
		return axis
	}
	axis := descend(a, b, Along(a, b, s.expand(a, b)), margin)
	if !axis.Witnessed {
		axis.Witness, axis.Witnessed = s.witness(a, b, &axis), true
	}
	return axis
}

// witness returns the deepest point of b along an axis for which the search for closest points has failed.
func (s *Scratch) witness(a, b *Convex, axis *Axis) geom.Vec3 {
	deepest := Point{Position: b.Support(axis.Normal.Neg()), Separation: Never}
	var room [8]Point
	for _, point := range s.Clip(a, b, axis, Never, room[:0]) {
		if point.Separation < deepest.Separation {
			deepest = point
		}
	}
	return deepest.Position
}

// descend improves an axis. It draws b back along the normal until the cores are
// clear of each other, and takes the direction between their closest points as the
// next normal. That can only lessen the overlap, and it ends on a face of the
// difference of the cores, which for resting shapes takes one round.
func descend(a, b *Convex, axis Axis, margin float64) Axis {
	const (
		clearance = 0.002 // m
		rounds    = 8
	)
	for range rounds {
		lift := max(0, clearance-(axis.Separation+a.Shape.Radius()+b.Shape.Radius()))
		next, onFace, apart := closest(a, b, axis.Normal.Scale(lift), axis.Normal, margin+radii(a, b)+lift)
		if !apart {
			break
		}
		settled := lift == 0 || next.Separation > margin || onFace || next.Normal.Dot(axis.Normal) > 1-1e-10
		axis = next
		if settled {
			break
		}
	}
	return axis
}

// expand finds the direction of least overlap of two cores that intersect, with
// van den Bergen's expanding polytope.
func (s *Scratch) expand(a, b *Convex) geom.Vec3 {
	const (
		rounds    = 64
		tolerance = 1e-6 // m
	)
	support := func(direction geom.Vec3) geom.Vec3 { return a.Support(direction).Sub(b.Support(direction.Neg())) }
	best := Axis{Normal: geom.Vec3{Y: 1}, Separation: math.Inf(-1)}
	solid := s.shell.Start(support)
	if flat := s.shell.Triangles[0].Plane.Normal.Unit(); !solid && flat != (geom.Vec3{}) {
		return flat
	}
	for round := 0; solid && round < rounds; round++ {
		// A convex shell has fewer than two triangles for each point. With more, rounding has torn it.
		if len(s.shell.Triangles) >= 3*len(s.shell.Points) {
			break
		}
		nearest := geom.Plane{Offset: math.Inf(1)}
		for _, t := range s.shell.Triangles {
			if length := t.Plane.Normal.Len(); length > 0 && t.Plane.Offset/length < nearest.Offset {
				nearest = geom.Plane{Normal: t.Plane.Normal.Scale(1 / length), Offset: t.Plane.Offset / length}
			}
		}
		if nearest.Normal == (geom.Vec3{}) {
			break
		}
		point := support(nearest.Normal)
		if depth := point.Dot(nearest.Normal); -depth > best.Separation {
			best.Normal, best.Separation = nearest.Normal, -depth
		}
		if nearest.Height(point) < tolerance {
			break
		}
		s.shell.Grow(point, tolerance/1000)
	}
	return best.Normal
}

func separateRound(a, b *Convex) Axis {
	fromA, toA := a.segment()
	fromB, toB := b.segment()
	onA, onB := closestOnSegments(fromA, toA, fromB, toB)
	between := onB.Sub(onA)
	normal, distance := between.Unit(), between.Len()
	if distance < touching { // The cores meet, so take a direction across both.
		normal = toA.Sub(fromA).Cross(toB.Sub(fromB)).Unit()
		if normal == (geom.Vec3{}) {
			normal = a.Frame.Axes.X
			if a.Shape.Kind == shape.Sphere {
				normal = b.Frame.Axes.X
			}
		}
	}
	return Axis{Normal: normal, Separation: distance - a.Shape.Radius() - b.Shape.Radius(), Witness: onB, Witnessed: true}
}

// closestOnSegments minimises |w + t·v − s·u| for s and t from 0 to 1. It solves for s as if both were
// lines, then takes the best t for that s, and the best s for that t.
func closestOnSegments(fromA, toA, fromB, toB geom.Vec3) (onA, onB geom.Vec3) {
	const tiny = 1e-20 // lets a segment be a point
	u, v := toA.Sub(fromA), toB.Sub(fromB)
	w := fromB.Sub(fromA)
	uu, uv, vv := u.LenSq()+tiny, u.Dot(v), v.LenSq()+tiny
	var s float64
	if determinant := float64(uu*vv) - float64(uv*uv); determinant > 1e-12*uu*vv {
		s = geom.Clamp((float64(u.Dot(w)*vv)-float64(v.Dot(w)*uv))/determinant, 0, 1)
	}
	t := geom.Clamp((float64(s*uv)-v.Dot(w))/vv, 0, 1)
	s = geom.Clamp((float64(t*uv)+u.Dot(w))/uu, 0, 1)
	return fromA.AddScaled(u, s), fromB.AddScaled(v, t)
}

func separateBoxSphere(box, sphere *Convex) Axis {
	center := box.Frame.Unapply(sphere.Frame.Origin)
	half := box.Shape.Size
	normal := center.Sub(center.Max(half.Neg()).Min(half))
	distance := normal.Len()
	if distance < touching { // The centre is inside, and leaves by the nearest face.
		heights := center.Abs().Sub(half)
		axis := heights.Major()
		normal = geom.Vec3{}.With(axis, sign(center.At(axis)))
		distance = heights.At(axis)
	}
	return Axis{
		Normal:     box.Frame.Axes.Apply(normal.Unit()),
		Separation: distance - sphere.Shape.Radius(),
		Witness:    sphere.Frame.Origin,
		Witnessed:  true,
	}
}

func radii(a, b *Convex) float64 { return a.Shape.Radius() + b.Shape.Radius() }

func sign(x float64) float64 {
	if x < 0 {
		return -1
	}
	return 1
}
