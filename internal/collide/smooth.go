package collide

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
)

// ShapePair is a part of body A and a part of body B that are within reach, or will be in this tick.
type ShapePair struct {
	Axis
	KeyA, KeyB uint64 // Equal keys mean the same part; each triangle of a mesh has the mesh's.
	Tag        int32  // the caller's
	Material   uint8  // of A, if that is a triangle
	Landing    bool   // B comes at A by more than the margin in a tick.

	Margin float64   // The points within this gap matter.
	Time   float64   // B is placed where it will be at this share of the tick,
	Lead   geom.Vec3 // which is so far from where it starts.

	A, B Convex
}

// Gap returns the separation at the start of the tick.
func (p *ShapePair) Gap() float64 { return p.Separation - p.Lead.Dot(p.Normal) }

// Glance is for a round B that moves along a shift onto a face of A, over its edge. If it is no more than a depth
// below that face, the face is its axis. Otherwise the sag of its last contact would become a hop.
func (p *ShapePair) Glance(shift geom.Vec3, depth float64) {
	const roughly = 0.7 // a cosine
	face := p.A.FaceNormal(p.Normal)
	if face.Dot(p.Normal) < roughly || p.Normal.Reject(face).Dot(shift) >= 0 {
		return
	}
	if axis := Along(&p.A, &p.B, face); axis.Separation >= -depth && axis.Separation < p.Separation {
		axis.Separation = p.Separation
		axis.Witness, axis.Witnessed = p.Witness, p.Witnessed
		p.Axis = axis
	}
}

// Smooth removes the bumps that a shape would feel at the seams of a surface made
// of several parts or triangles.
//
// A shape that slides on one plank and nears the next is closest to that plank's
// edge, and so gets a normal that opposes the motion. But the first plank holds the
// shape above a plane, and if the second lies under that plane too, to within flush,
// then that plane is just as true an axis, and replaces the other. This needs no table
// of neighbours, so it works across T-joints and gaps, and after any edit.
//
// The shape pairs must be in order of KeyB.
func (s *Scratch) Smooth(shapePairs []ShapePair, flush float64) {
	const same = 1 - 1e-10
	level := true
	for i := 1; i < len(shapePairs) && level; i++ {
		level = shapePairs[i].Normal.Dot(shapePairs[0].Normal) > same
	}
	if level {
		return
	}
	seam := &s.seam
	seam.flush = flush
	seam.pairs = seam.pairs[:0]
	for i := range shapePairs {
		seam.pairs = append(seam.pairs, &shapePairs[i])
	}
	seam.onB = false
	seam.smoothEachSlider()

	seam.pairs = slices.DeleteFunc(seam.pairs, func(p *ShapePair) bool { return p.A.IsTriangle() })
	slices.SortFunc(seam.pairs, func(p, q *ShapePair) int {
		return cmp.Or(cmp.Compare(p.KeyA, q.KeyA), cmp.Compare(p.KeyB, q.KeyB))
	})
	seam.onB = true
	seam.smoothEachSlider()
}

// seam is the shape pairs seen with one of the bodies as the surface.
type seam struct {
	pairs []*ShapePair // by sliding part
	bases []base       // the deepest first
	flush float64
	onB   bool
}

// base is a shape pair that may overrule others, with its axis from before any was overruled.
type base struct {
	pair *ShapePair
	Axis
	gap     float64
	suspect bool // Another could overrule it.
}

// mostBases keeps the work linear in the pieces that a shape touches.
const mostBases = 8

func (s *seam) slider(p *ShapePair) (uint64, *Convex) {
	if s.onB {
		return p.KeyA, &p.A
	}
	return p.KeyB, &p.B
}

func (s *seam) smoothEachSlider() {
	for rest := s.pairs; len(rest) > 0; {
		key, _ := s.slider(rest[0])
		count := 1
		for ; count < len(rest); count++ {
			if next, _ := s.slider(rest[count]); next != key {
				break
			}
		}
		if count > 1 {
			s.smooth(rest[:count])
		}
		rest = rest[count:]
	}
}

// smooth first finds the bases that no other could overrule, and then lets only those overrule.
func (s *seam) smooth(pairs []*ShapePair) {
	s.bases = s.bases[:0]
	for _, pair := range pairs {
		s.offer(pair)
	}
	for i := range s.bases {
		// Of the pieces that have one normal, any that truly holds the slider upholds it.
		base := &s.bases[i]
		base.suspect = s.doubts(base.pair) && !slices.ContainsFunc(pairs, func(pair *ShapePair) bool {
			return pair != base.pair && pair.Normal.Dot(base.Normal) > sameNormal && !s.doubts(pair)
		})
	}
	for _, pair := range pairs {
		for i := range s.bases {
			base := &s.bases[i]
			if base.suspect {
				continue
			}
			if axis, ok := s.overrule(pair, base); ok {
				pair.Axis = axis
				break
			}
		}
	}
}

// doubts reports whether any base would give a shape pair another normal.
func (s *seam) doubts(pair *ShapePair) bool {
	const aligned = 0.999 // Normals nearer than this do not cast doubt on each other.
	for i := range s.bases {
		if other := &s.bases[i]; pair.Normal.Dot(other.Normal) < aligned {
			axis, ok := s.overrule(pair, other)
			if ok && axis.Normal.Dot(pair.Normal) < aligned {
				return true
			}
		}
	}
	return false
}

// sameNormal is the cosine above which two normals are one.
const sameNormal = 1 - 1e-7

// offer makes a shape pair a base, if it is among the deepest and none deeper has its normal.
func (s *seam) offer(pair *ShapePair) {
	gap := pair.Gap()
	at := 0
	for ; at < len(s.bases) && s.bases[at].gap <= gap; at++ {
		if s.bases[at].Normal.Dot(pair.Normal) > sameNormal && s.holds(&s.bases[at]) {
			return
		}
	}
	if at < mostBases {
		s.bases = slices.Insert(s.bases[:min(len(s.bases), mostBases-1)], at, base{pair: pair, Axis: pair.Axis, gap: gap})
	}
}

// face returns the normal, from A toward B, of the surface's face that best matches normal.
func (s *seam) face(pair *ShapePair, normal geom.Vec3) geom.Vec3 {
	if s.onB {
		return pair.B.FaceNormal(normal.Neg()).Neg()
	}
	return pair.A.FaceNormal(normal)
}

// holds reports whether a base holds its slider above a plane. A round shape on an edge is rolling off it.
func (s *seam) holds(base *base) bool {
	const exactly = 1 - 1e-7
	_, slider := s.slider(base.pair)
	return !slider.Shape.Curved() || s.face(base.pair, base.Normal).Dot(base.Normal) >= exactly
}

// overrule returns the axis that base's plane gives pair, if pair's shapes are clear along it.
func (s *seam) overrule(pair *ShapePair, base *base) (Axis, bool) {
	const roughly = 0.7 // the cosine between normals
	if pair == base.pair {
		return base.Axis, true
	}
	if !s.holds(base) {
		return Axis{}, false
	}
	// A flat shape stays on the plane even over a bevel. A round one follows the faces.
	normals := [...]geom.Vec3{base.Normal, s.face(pair, base.Normal)}
	if _, slider := s.slider(pair); slider.Shape.Curved() {
		normals[0], normals[1] = normals[1], normals[0]
	}
	floor := min(base.Separation, 0) - s.flush
	lag := base.pair.Lead.Sub(pair.Lead)
	for _, normal := range normals {
		switch {
		case normal.Dot(base.Normal) < roughly:
		case normal.Dot(pair.Normal) > 1-1e-12:
			return pair.Axis, true
		default:
			axis := Along(&pair.A, &pair.B, normal)
			if axis.Separation+lag.Dot(normal) >= floor {
				axis.Separation = max(axis.Separation, pair.Separation) // A ball takes it as it is, and must not be lifted.
				return axis, true
			}
		}
	}
	return Axis{}, false
}
