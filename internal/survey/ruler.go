package survey

import (
	"math"
	"slices"
	"sort"

	"github.com/clinker-physics/clinker/internal/geom"
)

// ruler divides one axis of the lattice into cells, each with a node at its middle. The first and the last lie
// beyond every solid.
type ruler struct {
	nodes  []float64
	edges  []float64 // one more than there are nodes
	middle float64   // the coordinate with half the cells on either side

	// The cell in which each of some even steps along the ruler begins, which spares a search.
	cellAt   [steps]uint16
	perMetre float64
}

const steps = 512

func newRuler(edges []float64) ruler {
	r := ruler{edges: edges, perMetre: steps / (edges[len(edges)-1] - edges[0])}
	r.middle = (edges[len(edges)/2] + edges[(len(edges)-1)/2]) / 2
	for i := range len(edges) - 1 {
		r.nodes = append(r.nodes, (edges[i]+edges[i+1])/2)
	}
	cell := 0
	for i := range r.cellAt {
		cell = r.walk(cell, edges[0]+float64(i)/r.perMetre)
		r.cellAt[i] = uint16(cell)
	}
	return r
}

func (r *ruler) walk(cell int, x float64) int {
	for cell+1 < len(r.nodes) && r.edges[cell+1] < x {
		cell++
	}
	return cell
}

// cellOf returns the cell that holds a coordinate, or else the nearer of the two at the ends.
func (r *ruler) cellOf(x float64) int {
	step := (x - r.edges[0]) * r.perMetre
	if !(step > 0) {
		return 0
	}
	return r.walk(int(r.cellAt[int(min(step, steps-1))]), x)
}

// between returns the nodes from first up to end, which lie from low to high.
func (r *ruler) between(low, high float64) (first, end int) {
	return sort.SearchFloat64s(r.nodes, low), sort.SearchFloat64s(r.nodes, math.Nextafter(high, math.Inf(1)))
}

func (r *ruler) width(cell int) float64 { return r.edges[cell+1] - r.edges[cell] }

// stretch is a length of an axis, with a weight that says how much of the nodes it deserves.
type stretch struct{ low, high, weight float64 }

func (s stretch) length() float64  { return s.high - s.low }
func (s stretch) density() float64 { return s.weight / s.length() }

// newRulers shares about a number of nodes among the axes, and along each puts them where the walls are. So a
// mast, a boom or a stray part far away takes few of them from the hull.
func newRulers(outlines []outline, nodes int, margin float64) (rulers [3]ruler) {
	const fewest, most = 6, 250 // along one axis
	var profiles, zones [3][]stretch
	var wanted geom.Vec3
	for axis := range zones {
		profiles[axis] = profile(outlines, axis)
		zones[axis] = zonesOf(profiles[axis])
		// A slender hull needs more nodes along it than across, but not in proportion: across is where it curves.
		wanted = wanted.With(axis, math.Sqrt(usefulLength(zones[axis])))
	}
	wanted = wanted.Scale(geom.Cbrt(float64(nodes) / (wanted.X * wanted.Y * wanted.Z)))
	wanted = wanted.Min(geom.Splat(most)).Max(geom.Splat(fewest))
	wanted = wanted.Scale(min(1, geom.Cbrt(float64(nodes)/(wanted.X*wanted.Y*wanted.Z))))
	for axis := range rulers {
		edges := edgesOf(zones[axis], wanted.At(axis), margin)
		if axis == 1 {
			snapToRims(edges, profiles[axis])
		}
		rulers[axis] = newRuler(edges)
	}
	return rulers
}

func edgesOf(zones []stretch, cells, margin float64) []float64 {
	whole := join(zones)
	pad := float64(4*margin) + float64(whole.length()*1e-5)
	edges := []float64{whole.low - pad, whole.low}
	for _, z := range zones {
		count := max(1, math.Round(cells*z.weight/whole.weight))
		for i := 1.0; i <= count; i++ {
			edges = append(edges, z.low+z.length()*i/count)
		}
	}
	return append(edges, whole.high+pad)
}

// snapToRims moves each edge to the nearby height, if any, at which most wall ends. Open air has no wall above it to
// measure to, so it ends at an edge.
func snapToRims(edges []float64, profile []stretch) {
	const notable = 0.02 // of the density
	even := newRuler(slices.Clone(edges))
	drops := make([]float64, len(edges))
	for i, s := range profile[:len(profile)-1] {
		nearest := even.cellOf(s.high)
		if s.high-even.edges[nearest] > even.width(nearest)/2 {
			nearest++
		}
		drop := s.density() - profile[i+1].density()
		inner := nearest > 1 && nearest < len(edges)-2
		if inner && drop > max(drops[nearest], notable*s.density()) {
			drops[nearest], edges[nearest] = drop, s.high
		}
	}
}

func join(stretches []stretch) stretch {
	joined := stretch{low: stretches[0].low, high: stretches[len(stretches)-1].high}
	for _, s := range stretches {
		joined.weight += s.weight
	}
	return joined
}

// zonesOf joins stretches into a few zones, between which the density changes sharply. An ordinary hull is one
// zone, so its lattice is even and as symmetrical as it is.
func zonesOf(stretches []stretch) (zones []stretch) {
	const slight = 0.02 // of the whole weight: too few nodes to be worth placing well
	least := slight * join(stretches).weight
	cutsLeft := 40
	var divide func([]stretch)
	divide = func(stretches []stretch) {
		whole := join(stretches)
		if cut := sharpestChange(stretches, whole); cut > 0 && whole.weight > least && cutsLeft > 0 {
			cutsLeft--
			divide(stretches[:cut])
			divide(stretches[cut:])
			return
		}
		zones = append(zones, whole)
	}
	divide(stretches)
	return zones
}

// sharpestChange returns the cut that best fits the density with two levels, of those that leave the levels far
// apart, or 0 if there is none.
func sharpestChange(stretches []stretch, whole stretch) (cut int) {
	const (
		contrast = 3
		thinnest = 0.01 // of the whole: the least that is worth a sparse zone
	)
	before, best := stretch{low: whole.low}, 0.0
	for i, s := range stretches[:len(stretches)-1] {
		before.high = s.high
		before.weight += s.weight
		after := stretch{s.high, whole.high, whole.weight - before.weight}
		sparse, dense := before, after
		if sparse.density() > dense.density() {
			sparse, dense = dense, sparse
		}
		rise := dense.density() - sparse.density()
		gain := rise * rise * before.length() * after.length()
		wide := sparse.length() > thinnest*whole.length()
		if gain > best && wide && dense.density() > contrast*sparse.density() {
			cut, best = i+1, gain
		}
	}
	return cut
}

// breadthOf returns the middle one of a hull's three extents, which a mast or a stray part hardly changes.
func breadthOf(outlines []outline) float64 {
	var extents [3]float64
	for axis := range extents {
		extents[axis] = usefulLength(zonesOf(profile(outlines, axis)))
	}
	slices.Sort(extents[:])
	return extents[1]
}

// usefulLength is the length of zones of even density, and counts a sparse zone as shorter than it is.
func usefulLength(zones []stretch) float64 {
	var sum, squares float64
	for _, z := range zones {
		sum += z.weight
		squares += float64(z.weight * z.density())
	}
	return sum * sum / squares
}
