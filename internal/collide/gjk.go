package collide

import "github.com/clinker-physics/clinker/internal/geom"

// touching is the distance below which the direction between two cores is noise.
const touching = 1e-7 // m

// closest finds the closest points of a's core and of b's moved by lift, with the
// algorithm of Gilbert, Johnson and Keerthi. It measures the unmoved shapes along
// the direction between those points, and reports whether that is the normal of
// a face of their difference. guess is roughly the direction from a to b.
// Once the cores are sure to be more than far apart, a rough answer will do.
func closest(a, b *Convex, lift, guess geom.Vec3, far float64) (axis Axis, onFace, apart bool) {
	const (
		rounds    = 40
		tolerance = 1e-9 // of the distance
		rough     = 0.1
	)
	var s simplex
	if guess == (geom.Vec3{}) {
		guess.Y = 1
	}
	nearest := guess
	var height float64 // of the latest support point along nearest, times the length of nearest
	for round := 0; ; round++ {
		onB := b.Support(nearest.Neg())
		point := onB.Add(lift).Sub(a.Support(nearest))
		height = point.Dot(nearest)
		distanceSq := nearest.LenSq()
		converged := distanceSq-height <= tolerance*distanceSq ||
			distanceSq-height <= rough*distanceSq && height*height > far*far*distanceSq
		if round > 0 && (converged || s.contains(point) || round == rounds) { // In round 0, nearest is only the guess.
			break
		}
		s.corners[s.count] = corner{point: point, onB: onB}
		s.count++
		nearest = s.reduce()
		if nearest.LenSq() < touching*touching {
			return Axis{}, false, false
		}
	}
	scale := 1 / nearest.Len()
	axis = Axis{Normal: nearest.Scale(scale), Witnessed: true}
	axis.Separation = float64(height*scale) - lift.Dot(axis.Normal) - a.Shape.Radius() - b.Shape.Radius()
	for _, c := range s.corners[:s.count] {
		axis.Witness = axis.Witness.AddScaled(c.onB, c.weight)
	}
	return axis, s.count == 3, true
}

// simplex is up to four points of the difference of two cores.
type simplex struct {
	corners [4]corner
	count   int
}

type corner struct {
	point, onB geom.Vec3
	weight     float64 // its share in the nearest point
}

func (s *simplex) contains(point geom.Vec3) bool {
	for i := range s.count {
		if s.corners[i].point == point {
			return true
		}
	}
	return false
}

// barycentric is a point given as weights of three of the corners.
type barycentric struct {
	point   geom.Vec3
	weights geom.Vec3
	corners [3]uint8
}

// reduce returns the point nearest the origin, and drops the corners that have no
// share in it. The newest corner always has one, so only its features are tried.
func (s *simplex) reduce() geom.Vec3 {
	var best barycentric
	switch s.count {
	case 1:
		s.corners[0].weight = 1
		return s.corners[0].point
	case 2:
		best = s.onSegment(1, 0)
	case 3:
		best = s.onTriangle(2, 0, 1)
	default:
		apex := s.corners[3].point
		outside := false
		for i := range uint8(3) {
			j := (i + 1) % 3
			opposite := s.corners[(i+2)%3].point
			normal := s.corners[i].point.Sub(apex).Cross(s.corners[j].point.Sub(apex))
			if normal.Dot(apex)*normal.Dot(opposite.Sub(apex)) < 0 {
				continue // The origin is on the inner side.
			}
			if m := s.onTriangle(3, i, j); !outside || m.point.LenSq() < best.point.LenSq() {
				best = m
				outside = true
			}
		}
		if !outside {
			return geom.Vec3{}
		}
	}
	old := s.corners
	s.count = 0
	for i, weight := range best.weights.Array() {
		if weight > 0 {
			s.corners[s.count] = old[best.corners[i]]
			s.corners[s.count].weight = weight
			s.count++
		}
	}
	return best.point
}

func (s *simplex) onSegment(i, j uint8) barycentric {
	from := s.corners[i].point
	along := s.corners[j].point.Sub(from)
	t := geom.Clamp(-from.Dot(along)/(along.LenSq()+1e-300), 0, 1)
	return barycentric{point: from.AddScaled(along, t), weights: geom.Vec3{X: 1 - t, Y: t}, corners: [3]uint8{i, j}}
}

func (s *simplex) onTriangle(newest, i, j uint8) barycentric {
	a, b, c := s.corners[newest].point, s.corners[i].point, s.corners[j].point
	ab, ac := b.Sub(a), c.Sub(a)
	normal := ab.Cross(ac)
	if areaSq := normal.LenSq(); areaSq > 1e-20*ab.LenSq()*ac.LenSq() {
		// The weights of b and c in the origin's projection onto the plane.
		v := ac.Cross(a).Dot(normal) / areaSq
		w := a.Cross(ab).Dot(normal) / areaSq
		if v >= 0 && w >= 0 && v+w <= 1 {
			return barycentric{
				point:   normal.Scale(a.Dot(normal) / areaSq),
				weights: geom.Vec3{X: 1 - v - w, Y: v, Z: w},
				corners: [3]uint8{newest, i, j},
			}
		}
	}
	first, second := s.onSegment(newest, i), s.onSegment(newest, j)
	if second.point.LenSq() < first.point.LenSq() {
		return second
	}
	return first
}
