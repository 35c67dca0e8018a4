package decompose

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
)

// A cut is chosen without building any hull. A piece is convex if none of it stands in front of the tangent plane at
// any point of its surface, so the cut should leave the least that does. Unlike a hull's volume, that falls with each
// wall that is cut off a tub, and not only with the last.

// probe is a point of a piece's surface, which stands for others like it.
type probe struct {
	point, normal geom.Vec3
	weight        float64 // zero for a corner of the hull, which is only there to stand in front of the others
	harm          float64 // that the hull does at it now
}

// bestPlane reports false if the piece is too small to cut.
func (g *gauge) bestPlane(p *piece) (best geom.Plane, found bool) {
	probes := g.probe(p)
	least := math.Inf(1)
	for _, direction := range directionsFor(probes) {
		offset, cost := g.bestOffset(probes, direction)
		if cost < least {
			best, least = geom.Plane{Normal: direction, Offset: offset}, cost
		}
	}
	return best, least < math.Inf(1)
}

// probe picks some of a piece's sights, and more of those that its hull buries.
func (g *gauge) probe(p *piece) (probes []probe) {
	const most = 160
	harms := make([]float64, len(p.sights))
	var whole float64
	for i, s := range p.sights {
		harms[i] = float64(s.weight * g.harm(math.Abs(depthIn(p.hull, s))))
		whole += harms[i]
	}
	for i, s := range p.sights {
		chance := min(1, most*(harms[i]/whole+1/float64(len(harms)))/2)
		if scatter(i).X < chance {
			probes = append(probes, probe{s.foot, s.normal, s.weight / chance, harms[i] / chance})
		}
	}
	reach := geom.Nowhere
	for _, polygon := range p.polygons {
		reach.Include(polygon)
	}
	for _, corner := range p.hull.Vertices { // Those of a sheet's hull lie beyond it.
		probes = append(probes, probe{point: corner.Max(reach.Min).Min(reach.Max)})
	}
	return probes
}

// directionsFor returns the axes, and the normals of the surfaces that are buried worst. A cut along one lays it bare.
func directionsFor(probes []probe) []geom.Vec3 {
	const most, parallel = 8, 0.9999
	type facing struct {
		normal geom.Vec3
		harm   float64
	}
	facings := []facing{{geom.Axis(0), math.Inf(1)}, {geom.Axis(1), math.Inf(1)}, {geom.Axis(2), math.Inf(1)}}
	for _, p := range probes {
		i := slices.IndexFunc(facings, func(f facing) bool { return math.Abs(f.normal.Dot(p.normal)) > parallel })
		if i >= 0 {
			facings[i].harm += p.harm
		} else if p.harm > 0 {
			facings = append(facings, facing{p.normal, p.harm})
		}
	}
	slices.SortStableFunc(facings, func(a, b facing) int { return cmp.Compare(b.harm, a.harm) })
	var directions []geom.Vec3
	for _, f := range facings[:min(len(facings), most)] {
		directions = append(directions, f.normal)
	}
	return directions
}

// bestOffset returns the best place for a cut across a direction, and its cost, which is infinite if there is none.
func (g *gauge) bestOffset(probes []probe, direction geom.Vec3) (offset, least float64) {
	const evenness = 0.2 // how much it counts to halve the piece's length, which is all that helps a round one
	slices.SortStableFunc(probes, func(a, b probe) int { return cmp.Compare(a.point.Dot(direction), b.point.Dot(direction)) })
	behind := g.concavities(probes)
	slices.Reverse(probes)
	front := g.concavities(probes)
	slices.Reverse(probes)

	var harm float64
	for _, p := range probes {
		harm += p.harm
	}
	first, last := probes[0].point.Dot(direction), probes[len(probes)-1].point.Dot(direction)
	clearance := float64(g.thickness / 8)
	least = math.Inf(1)
	for i := 1; i < len(probes); i++ {
		low, high := probes[i-1].point.Dot(direction), probes[i].point.Dot(direction)
		if high-low < 2*clearance {
			continue
		}
		place := float64((low + high) / 2)
		switch { // A surface goes whole with the solid behind it.
		case anyFaces(slices.Backward(probes[:i]), direction, clearance):
			place = low + clearance
		case anyFaces(slices.All(probes[i:]), direction.Neg(), clearance):
			place = high - clearance
		}
		shortened := min(place-first, last-place) / g.size
		cost := behind[i] + front[len(probes)-i] - float64(evenness*harm*shortened)
		if cost < least {
			offset, least = place, cost
		}
	}
	return offset, least
}

// anyFaces reports whether the first probe, or any that is level with it, faces along a direction.
func anyFaces(probes iter.Seq2[int, probe], direction geom.Vec3, margin float64) bool {
	const along = 0.999
	level := math.Inf(-1)
	for _, p := range probes {
		height := p.point.Dot(direction)
		level = max(level, height)
		if height < level-margin {
			break
		}
		if p.normal.Dot(direction) > along {
			return true
		}
	}
	return false
}

// concavities returns, for each count of the first probes, the harm of how far they stand in front of each other.
func (g *gauge) concavities(probes []probe) []float64 {
	sums := make([]float64, len(probes)+1)
	heights, harms := make([]float64, len(probes)), make([]float64, len(probes))
	var sum float64
	raise := func(i int, height float64) {
		harm := float64(probes[i].weight * g.harm(height))
		sum += harm - harms[i]
		heights[i], harms[i] = height, harm
	}
	for last := range probes {
		added := &probes[last]
		var highest float64
		for i := range last {
			apart := added.point.Sub(probes[i].point)
			highest = max(highest, -added.normal.Dot(apart))
			height := probes[i].normal.Dot(apart)
			if height > heights[i] {
				raise(i, height)
			}
		}
		raise(last, highest)
		sums[last+1] = sum
	}
	return sums
}
