package collide

import "github.com/clinker-physics/clinker/internal/geom"

// ShapePair is a part of body A and a part of body B that are within reach.
type ShapePair struct {
	Axis
	KeyA, KeyB uint64 // Equal keys mean the same part; each triangle of a mesh has the mesh's.
	Tag        int32  // the caller's
	doubtful   bool
	own        Axis // before smoothing

	A, B Convex
}

// Smooth removes the bumps that a shape would feel at the seams of a surface made
// of several parts or triangles.
//
// A shape that slides on one plank and nears the next is closest to that plank's
// edge, and so gets a normal that opposes the motion. But the first plank holds the
// shape above a plane, and if the second lies under that plane too, to within flush,
// then its top is just as true an axis, and replaces the other. This needs no table
// of neighbours, so it works across T-joints and gaps, and after any edit.
func Smooth(shapePairs []ShapePair, flush float64) {
	const same = 1 - 1e-10
	level := true
	for i := 1; i < len(shapePairs) && level; i++ {
		level = shapePairs[i].Normal.Dot(shapePairs[0].Normal) > same
	}
	if level {
		return
	}
	seam{shapePairs, flush, false}.smooth()
	seam{shapePairs, flush, true}.smooth()
}

// seam is the shape pairs seen with one of the bodies as the surface.
type seam struct {
	shapePairs []ShapePair
	flush      float64
	onB        bool
}

// smooth first finds the shape pairs that no other could overrule, and then lets only those overrule.
func (s seam) smooth() {
	const decided = 0.999 // Normals nearer than this do not cast doubt on each other.
	for i := range s.shapePairs {
		s.shapePairs[i].own, s.shapePairs[i].doubtful = s.shapePairs[i].Axis, false
	}
	for i := range s.shapePairs {
		m := &s.shapePairs[i]
		for j := 0; j < len(s.shapePairs) && !m.doubtful; j++ {
			if holder := &s.shapePairs[j]; s.neighbours(m, holder) && m.Normal.Dot(holder.Normal) < decided {
				axis, ok := s.overrule(m, holder)
				m.doubtful = ok && axis.Normal.Dot(m.Normal) < decided
			}
		}
	}
	for i := range s.shapePairs {
		m := &s.shapePairs[i]
		for j := range s.shapePairs {
			if holder := &s.shapePairs[j]; !holder.doubtful && s.neighbours(m, holder) {
				if axis, ok := s.overrule(m, holder); ok {
					m.Axis = axis
					break
				}
			}
		}
	}
}

// neighbours reports whether two shape pairs are of one rider on different pieces of the surface.
func (s seam) neighbours(m, other *ShapePair) bool {
	if s.onB {
		return m != other && m.KeyA == other.KeyA && !m.A.IsTriangle()
	}
	return m != other && m.KeyB == other.KeyB
}

// face returns the normal, from A toward B, of the surface's face that best matches normal.
func (s seam) face(m *ShapePair, normal geom.Vec3) geom.Vec3 {
	if s.onB {
		return m.B.faceNormal(normal.Neg()).Neg()
	}
	return m.A.faceNormal(normal)
}

// overrule returns the axis that holder's plane gives m, if m's shapes are clear along it.
func (s seam) overrule(m, holder *ShapePair) (Axis, bool) {
	const exactly, roughly = 1 - 1e-7, 0.7
	held, rider := &holder.own, &m.B
	if s.onB {
		rider = &m.A
	}
	// A round shape on an edge is rolling off it, and is held above no plane.
	if rider.Shape.Curved() && s.face(holder, held.Normal).Dot(held.Normal) < exactly {
		return Axis{}, false
	}
	floor := min(held.Separation, 0) - s.flush
	for _, normal := range [...]geom.Vec3{s.face(m, held.Normal), held.Normal} {
		switch {
		case normal.Dot(held.Normal) < roughly:
		case normal.Dot(m.own.Normal) > 1-1e-12:
			return m.own, true
		default:
			if axis := Along(&m.A, &m.B, normal); axis.Separation >= floor {
				return axis, true
			}
		}
	}
	return Axis{}, false
}
