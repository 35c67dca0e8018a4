package contact

import (
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// patch gathers the points of all shape pairs that can share a manifold.
type patch struct {
	normal geom.Vec3
	first  geom.Vec3 // the normal of its first shape pair, which others must match
	gap    float64   // the least
	surface
	points []collide.Point
	time   float64 // the share of the tick after which the first of them meets
	height float64 // of B's origin, as the manifold measures it
	shapes int     // how many pairs of them it has
}

// mostPatches bounds the manifolds of a pair, which the solver must take one after another. Beyond it, patches that
// are only alike are merged.
const mostPatches = 32

// surface is what must be equal for two shape pairs to share a manifold.
type surface struct {
	radius, friction, restitution, rolling float32
	velocity                               kernel.Vec
	hooked                                 int32 // 1 + the place of a contact that the hook must see alone, or 0
	material                               uint8
}

func (n *narrow) surfaceOf(place int32, material uint8) surface {
	t := &n.contacts[place]
	s := surface{radius: float32(t.B.Shape.Radius()), material: material}
	s.friction, s.restitution = t.A.Against(t.B, material)
	if rolling := max(t.A.Rolling, t.B.Rolling); rolling > 0 {
		roller := &t.B.Shape
		if t.A.Shape.Curved() && !roller.Curved() {
			roller = &t.A.Shape
		}
		if roller.Curved() {
			s.rolling = rolling * float32(roller.Size.X)
		}
	}
	if t.A.Hook || t.B.Hook {
		s.hooked = 1 + place
	}
	s.velocity = t.A.Surface
	if t.B.Surface != (kernel.Vec{}) {
		s.velocity = kernel.ToVec(t.A.Surface.Geom().Sub(n.seen.Rotation.Rotate(t.B.Surface.Geom())))
	}
	return s
}

// gatherPatches clips each shape pair, and merges them by normal and material.
func (n *narrow) gatherPatches(p *Pair) {
	n.coarseness = 0
	for !n.sortIntoPatches() {
		n.coarseness = max(2, 4*n.coarseness)
		for i := range n.contacts {
			if c := &n.contacts[i]; c.Manifold >= 0 {
				c.Gap, c.Manifold = math.MaxFloat32, -1
			}
		}
	}
	if n.slow && len(n.patches) > 0 && (p.B.Sole == nil || !p.B.Sole.Shape.Curved()) {
		n.keepLoadedPoints(p)
	}
	for k := range n.patches {
		if !n.slow {
			n.patches[k].dropSpares(float64(p.fineness()) / 10)
		}
		n.patches[k].points = collide.Reduce(n.patches[k].points, n.patches[k].normal, float64(p.fineness()))
	}
}

// sortIntoPatches reports false if there are too many.
func (n *narrow) sortIntoPatches() bool {
	plain := 0
	n.patches = n.patches[:0]
	n.patchOf = n.patchOf[:0]
	for i := range n.shapePairs {
		m := &n.shapePairs[i]
		n.patchOf = append(n.patchOf, -1)
		if m.Separation > m.Margin {
			continue
		}
		n.points = n.Clip(&m.A, &m.B, &m.Axis, m.Margin, n.points[:0])
		if len(n.points) == 0 {
			continue
		}
		if m.Time > 0 {
			n.rewind(m)
		}
		contact := &n.contacts[m.Tag]
		k := n.patchFor(m.Normal, n.surfaceOf(m.Tag, m.Material))
		n.patchOf[i] = int32(k)
		patch := &n.patches[k]
		if patch.shapes == 1 && patch.hooked == 0 {
			plain++
		}
		if plain > mostPatches {
			return false
		}
		patch.time = min(patch.time, m.Time)
		gap := n.points[0].Separation
		for _, point := range n.points {
			point.Tag = m.Tag
			point.Spare = m.Landing && isOnSeam(m, point.Position)
			gap = min(gap, point.Separation)
			patch.points = append(patch.points, point)
		}
		if n.coarseness > 0 && gap < patch.gap {
			patch.normal, patch.gap = m.Normal, gap
		}
		if float32(gap) < contact.Gap {
			contact.Gap = float32(gap)
			contact.Manifold = int32(k)
			contact.Normal = kernel.ToVec(m.Normal)
			if len(n.contacts) > 1 {
				contact.Point.Local = n.middle(gap)
			}
		}
	}
	return true
}

// rewind takes the points of a shape pair that meets later back to the start of the tick.
func (n *narrow) rewind(m *collide.ShapePair) {
	motion := n.path.At(m.Time)
	for i := range n.points {
		point := &n.points[i]
		start := motion.Unapply(point.Position)
		separation := point.Separation + start.Sub(point.Position).Dot(m.Normal)
		point.Position = start
		point.Separation = max(separation, min(point.Separation, 0)) // One that is turning away is not inside now.
	}
}

// middle returns the mean of the points that are about as near as the nearest. Until the manifolds are
// stored, it is measured from B's origin along A's axes.
func (n *narrow) middle(gap float64) kernel.Vec {
	var sum geom.Vec3
	var count float64
	for _, point := range n.points {
		if point.Separation <= gap+body.Flush {
			sum = sum.Add(point.Position)
			count++
		}
	}
	return kernel.ToVec(sum.Scale(1 / count).Sub(n.seen.Position))
}

// patchFor returns the patch for a normal and a material. If that is only a like one, its friction becomes the mean.
func (n *narrow) patchFor(normal geom.Vec3, s surface) int {
	for k := len(n.patches) - 1; k >= 0; k-- {
		patch := &n.patches[k]
		if s.hooked != 0 && patch.hooked != s.hooked { // A contact's own patches are the last.
			break
		}
		if patch.takes(normal, &s, n.coarseness) {
			patch.shapes++
			patch.friction += (s.friction - patch.friction) / float32(patch.shapes)
			return k
		}
	}
	k := len(n.patches)
	n.patches = slices.Grow(n.patches, 1)[:k+1]
	points := n.patches[k].points[:0]
	n.patches[k] = patch{normal: normal, first: normal, surface: s, points: points, gap: math.Inf(1), time: 1, shapes: 1}
	return k
}

func (p *patch) takes(normal geom.Vec3, s *surface, coarseness float64) bool {
	const aligned, perFriction, perOther = 0.9995, 100, 100
	unlike := (1 - p.first.Dot(normal)) / (1 - aligned)
	if coarseness == 0 {
		return unlike <= 1 && p.surface == *s
	}
	unlike += float64(perFriction * math.Abs(float64(p.friction-s.friction)))
	rest := *s
	rest.friction = p.friction
	if rest != p.surface {
		unlike += perOther
	}
	return unlike <= coarseness && p.hooked == s.hooked
}
