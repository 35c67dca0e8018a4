package collide

import "github.com/clinker-physics/clinker/internal/geom"

// ShapePair is a part of body A and a part of body B that are within reach.
type ShapePair struct {
	Axis
	KeyA, KeyB uint64 // Equal keys mean the same part; each triangle of a mesh has the mesh's.
	Tag        int32  // the caller's
	suspect    bool   // Another pair could overrule its axis.
	original   Axis   // before smoothing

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
	seam{shapePairs: shapePairs, flush: flush, onB: false}.smooth()
	seam{shapePairs: shapePairs, flush: flush, onB: true}.smooth()
}

// seam is the shape pairs seen with one of the bodies as the surface.
type seam struct {
	shapePairs []ShapePair
	flush      float64
	onB        bool
}

// smooth first finds the shape pairs that no other could overrule, and then lets only those overrule.
func (s seam) smooth() {
	const aligned = 0.999 // Normals nearer than this do not cast doubt on each other.
	for i := range s.shapePairs {
		pair := &s.shapePairs[i]
		pair.original = pair.Axis
		pair.suspect = false
	}
	for i := range s.shapePairs {
		pair := &s.shapePairs[i]
		for j := 0; j < len(s.shapePairs) && !pair.suspect; j++ {
			if base := &s.shapePairs[j]; s.neighbours(pair, base) && pair.Normal.Dot(base.Normal) < aligned {
				axis, ok := s.overrule(pair, base)
				pair.suspect = ok && axis.Normal.Dot(pair.Normal) < aligned
			}
		}
	}
	for i := range s.shapePairs {
		pair := &s.shapePairs[i]
		for j := range s.shapePairs {
			if base := &s.shapePairs[j]; !base.suspect && s.neighbours(pair, base) {
				if axis, ok := s.overrule(pair, base); ok {
					pair.Axis = axis
					break
				}
			}
		}
	}
}

// neighbours reports whether two shape pairs are of one sliding part on different pieces of the surface.
func (s seam) neighbours(pair, other *ShapePair) bool {
	if s.onB {
		return pair != other && pair.KeyA == other.KeyA && !pair.A.IsTriangle()
	}
	return pair != other && pair.KeyB == other.KeyB
}

// face returns the normal, from A toward B, of the surface's face that best matches normal.
func (s seam) face(pair *ShapePair, normal geom.Vec3) geom.Vec3 {
	if s.onB {
		return pair.B.faceNormal(normal.Neg()).Neg()
	}
	return pair.A.faceNormal(normal)
}

// overrule returns the axis that base's plane gives pair, if pair's shapes are clear along it.
func (s seam) overrule(pair, base *ShapePair) (Axis, bool) {
	const exactly, roughly = 1 - 1e-7, 0.7 // cosines between normals
	baseAxis := &base.original
	slider := &pair.B
	if s.onB {
		slider = &pair.A
	}
	// A round shape on an edge is rolling off it, and is held above no plane.
	if slider.Shape.Curved() && s.face(base, baseAxis.Normal).Dot(baseAxis.Normal) < exactly {
		return Axis{}, false
	}
	floor := min(baseAxis.Separation, 0) - s.flush
	for _, normal := range [...]geom.Vec3{s.face(pair, baseAxis.Normal), baseAxis.Normal} {
		switch {
		case normal.Dot(baseAxis.Normal) < roughly:
		case normal.Dot(pair.original.Normal) > 1-1e-12:
			return pair.original, true
		default:
			if axis := Along(&pair.A, &pair.B, normal); axis.Separation >= floor {
				return axis, true
			}
		}
	}
	return Axis{}, false
}
