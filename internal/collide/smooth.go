package collide

import "github.com/clinker-physics/clinker/internal/geom"

// Meeting is a part of body A and a part of body B that are within reach.
type Meeting struct {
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
func Smooth(meetings []Meeting, flush float64) {
	const same = 1 - 1e-10
	level := true
	for i := 1; i < len(meetings) && level; i++ {
		level = meetings[i].Normal.Dot(meetings[0].Normal) > same
	}
	if level {
		return
	}
	seam{meetings, flush, false}.smooth()
	seam{meetings, flush, true}.smooth()
}

// seam is the meetings seen with one of the bodies as the surface.
type seam struct {
	meetings []Meeting
	flush    float64
	onB      bool
}

// smooth first finds the meetings that no other could overrule, and then lets only those overrule.
func (s seam) smooth() {
	const decided = 0.999 // Normals nearer than this do not cast doubt on each other.
	for i := range s.meetings {
		s.meetings[i].own, s.meetings[i].doubtful = s.meetings[i].Axis, false
	}
	for i := range s.meetings {
		m := &s.meetings[i]
		for j := 0; j < len(s.meetings) && !m.doubtful; j++ {
			if holder := &s.meetings[j]; s.neighbours(m, holder) && m.Normal.Dot(holder.Normal) < decided {
				axis, ok := s.overrule(m, holder)
				m.doubtful = ok && axis.Normal.Dot(m.Normal) < decided
			}
		}
	}
	for i := range s.meetings {
		m := &s.meetings[i]
		for j := range s.meetings {
			if holder := &s.meetings[j]; !holder.doubtful && s.neighbours(m, holder) {
				if axis, ok := s.overrule(m, holder); ok {
					m.Axis = axis
					break
				}
			}
		}
	}
}

// neighbours reports whether two meetings are of one rider on different pieces of the surface.
func (s seam) neighbours(m, other *Meeting) bool {
	if s.onB {
		return m != other && m.KeyA == other.KeyA && !m.A.IsTriangle()
	}
	return m != other && m.KeyB == other.KeyB
}

// face returns the normal, from A toward B, of the surface's face that best matches normal.
func (s seam) face(m *Meeting, normal geom.Vec3) geom.Vec3 {
	if s.onB {
		return m.B.faceNormal(normal.Neg()).Neg()
	}
	return m.A.faceNormal(normal)
}

// overrule returns the axis that holder's plane gives m, if m's shapes are clear along it.
func (s seam) overrule(m, holder *Meeting) (Axis, bool) {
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
