package decompose

import (
	"iter"
	"math"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/shape"
)

// gauge judges hulls by the lines of sight from a model's surface that they block, and the cargo that they strike.
type gauge struct {
	scene
	tolerance float64 // m
	thickness float64 // m, the least of a hull

	cargo  *cargo
	sights []*sight
	tree   bvh.Frozen
	found  []int32
}

func newGauge(s scene, polygons [][]geom.Vec3, tolerance float64) *gauge {
	const (
		tries    = 30_000
		thinnest = 3 * body.MinSize
	)
	g := &gauge{scene: s, tolerance: max(tolerance, 2*thinnest)}
	g.thickness = max(thinnest, min(g.tolerance/2, g.size/1000))
	g.sights = append(s.sightsFrom(polygons, tries), s.edgeSights()...)
	g.cargo = newCargo(&g.scene, g.sights)
	boxes := make([]bvh.Box, len(g.sights))
	for i, s := range g.sights {
		boxes[i] = bvh.Round(geom.Enclose([]geom.Vec3{s.foot, s.foot.AddScaled(s.direction, s.length)}))
	}
	g.tree = bvh.Freeze(boxes)
	return g
}

// harm is that of filling the air up to some distance from a surface. A hair does none. A step that shows does nearly
// as much as a heap, since either keeps things off the surface.
func (g *gauge) harm(distance float64) float64 {
	const shows = 0.005 // of the model's size
	share := distance / g.size
	squared := float64(share * share)
	return squared/(squared+shows*shows) + float64(4*share)
}

// stretch is the part of a sight that a hull blocks, in metres from its foot.
type stretch struct{ enter, leave float64 }

func (g *gauge) blockedBy(p *piece) iter.Seq2[*sight, stretch] {
	return func(yield func(*sight, stretch) bool) {
		g.found = g.tree.Overlapping(new(bvh.Round(p.bounds)), g.found[:0])
		for _, i := range g.found {
			s := g.sights[i]
			enter, leave := chord(p.hull, s.foot, s.direction, s.length)
			if enter < leave && !yield(s, stretch{enter, leave}) {
				return
			}
		}
	}
}

// cost is the harm that a piece's hull does, by standing out from the surface or falling short of it.
func (g *gauge) cost(p *piece) (cost float64) {
	for s, blocked := range g.blockedBy(p) {
		harm := g.harm(blocked.leave)
		if !s.escapes { // Else the hull is a lid, which spoils all the air under it.
			harm -= g.harm(blocked.enter)
		}
		cost += float64(s.weight * harm)
	}
	for _, s := range p.sights {
		depth := depthIn(p.hull, s)
		if depth < 0 {
			cost += float64(s.weight * g.harm(-depth))
		}
	}
	for weight, depth := range g.cargo.struckBy(p) {
		cost += float64(weight * g.harm(depth))
	}
	return cost
}

// fits reports whether a piece's hull is within the tolerance of the surface, wherever a sight shows it.
func (g *gauge) fits(p *piece) bool {
	for _, s := range p.sights {
		if depthIn(p.hull, s) < -g.tolerance {
			return false
		}
	}
	for _, depth := range g.cargo.struckBy(p) {
		if depth > g.tolerance {
			return false
		}
	}
	for s, blocked := range g.blockedBy(p) {
		farthest := blocked.leave
		if !s.escapes {
			farthest = geom.Clamp(float64(s.length/2), blocked.enter, blocked.leave)
		}
		if farthest > g.tolerance && !g.isNear(s.foot.AddScaled(s.direction, farthest), g.tolerance) {
			return false
		}
	}
	return true
}

// chord returns the stretch of a segment that is within a hull. It has none unless it enters before it leaves.
func chord(hull *shape.Hull, from, direction geom.Vec3, length float64) (enter, leave float64) {
	leave = length
	for i := 0; i < len(hull.Faces) && enter < leave; i++ {
		plane := &hull.Faces[i].Plane
		height, rate := plane.Height(from)-solidEnough, plane.Normal.Dot(direction)
		switch {
		case height > 0 && rate >= 0:
			return 0, 0
		case height > 0:
			enter = max(enter, -height/rate)
		case height+float64(rate*leave) > 0:
			leave = -height / rate
		}
	}
	return enter, leave
}

// depthIn returns how far a hull stands out over the foot of a sight, which is negative if it falls short. In a slot that
// is no more than half the way to the other side.
func depthIn(hull *shape.Hull, s *sight) float64 {
	depth, beyond := math.Inf(1), 0.0
	if !s.escapes {
		depth = float64(s.length / 2)
	}
	for i := range hull.Faces {
		plane := &hull.Faces[i].Plane
		height, rate := plane.Height(s.foot)-solidEnough, plane.Normal.Dot(s.normal)
		beyond = max(beyond, height)
		if rate > 0 && height+float64(rate*depth) > 0 {
			depth = -height / rate
		}
	}
	if beyond > 0 {
		return -beyond
	}
	return max(0, depth)
}

// solidEnough is how far rounding may put a point of a hull's surface outside it.
const solidEnough = 1e-6 // m
