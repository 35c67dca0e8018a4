package hydro

import (
	"math"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/solid"
)

// evenPoints is a rank-1 lattice in the unit cube. Along each axis its points are evenly spaced, so it measures
// even a thin slab well.
type evenPoints struct {
	count int
	shift geom.Vec3
}

// newEvenPoints shifts the lattice by where a piece is, so that the errors of many pieces cancel.
func newEvenPoints(count int, p *piece) evenPoints {
	const irrational = 1000 * math.Phi
	sum := p.Pose.Position.Dot(geom.Vec3{X: irrational, Y: irrational * math.Sqrt2, Z: irrational * math.E})
	sum += irrational // Without a shift, some points would lie right on an edge.
	return evenPoints{count, geom.Vec3{X: fraction(sum), Y: fraction(float64(sum * math.Pi)), Z: fraction(float64(sum * math.Ln2))}}
}

func fraction(x float64) float64 { return x - math.Floor(x) }

func (e evenPoints) at(i int) geom.Vec3 {
	const korobov = 411 // Of all multipliers it leaves the least gaps, with 512 points in a cube and 64 in a square.
	along := func(multiplier int, shift float64) float64 {
		return fraction(float64(i*multiplier)/float64(e.count) + shift)
	}
	return geom.Vec3{X: along(1, e.shift.X), Y: along(korobov, e.shift.Y), Z: along(korobov*korobov, e.shift.Z)}
}

// cover finds a piece that holds a point. It tries the last two that did first, since one may hide much of another.
type cover struct {
	*ranking
	recent [2]*piece
}

func (c *cover) covers(point geom.Vec3, before int, holds func(*piece, geom.Vec3) bool) bool {
	for _, p := range c.recent {
		if p != nil && p.rank < before && holds(p, point) {
			return true
		}
	}
	return c.tree.Any(geom.Box{Min: point, Max: point}, before, func(rank int) bool {
		held := holds(c.ranked[rank], point)
		if held {
			c.recent = [2]*piece{c.ranked[rank], c.recent[0]}
		}
		return held
	})
}

// sampleVolume estimates what the pieces before a rank leave of each octant of p, in its own space. It
// reports whether they take nothing.
func (r *ranking) sampleVolume(p *piece, before int) (octants [8]shape.Moments, whole bool) {
	points, search := newEvenPoints(512, p), cover{ranking: r}
	frame, box := p.Pose.Frame(), p.Shape.Core().Grown(p.Shape.Radius())
	center, size := box.Center(), box.Half().Scale(2)

	inside, left := 0, 0
	for i := range points.count {
		point := box.Min.Add(points.at(i).Mul(size))
		if !p.Shape.Contains(point) {
			continue
		}
		inside++
		if search.covers(frame.Apply(point), before, (*piece).contains) {
			continue
		}
		left++
		octants[octantOf(point.Sub(center))].Add(&shape.Moments{Amount: 1, First: point, Second: geom.Outer(point)})
	}
	if left == inside {
		return [8]shape.Moments{p.Shape.Moments()}, true
	}
	grain := size.Mul(size).Scale(1.0 / (12 * 64)) // the variance of the box that each point stands for
	for i := range octants {
		o := &octants[i]
		o.Second.Diagonal = o.Second.Diagonal.AddScaled(grain, o.Amount)
		*o = o.Scaled(p.size / float64(inside))
	}
	return octants, false
}

func octantOf(v geom.Vec3) (octant int) {
	for axis, x := range v.Array() {
		if x > 0 {
			octant |= 1 << axis
		}
	}
	return octant
}

// sampleFace estimates the share of a face that no other piece shelters.
func (c *Carving) sampleFace(p *piece, f *solid.Face) float64 {
	const fewFaces = 16
	points, search := newEvenPoints(64, p), cover{ranking: &c.ranking}
	if (p.isMesh() || len(p.solid().Faces) > fewFaces) && len(f.Points) <= 4 {
		points.count = 4
	}
	holds := func(other *piece, point geom.Vec3) bool {
		return other != p && other.solid().Contains(point) && (!other.isMesh() || other.contains(point))
	}
	open := points.count
	for i := range points.count {
		point := solid.PointOn(f.Points, points.at(i))
		for _, distance := range probes {
			before := len(c.pieces)
			if distance < 0 {
				before = p.rank
			}
			if search.covers(point.AddScaled(f.Plane.Normal, distance), before, holds) {
				open--
				break
			}
		}
	}
	return float64(open) / float64(points.count)
}
