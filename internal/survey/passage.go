package survey

import (
	"math"

	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/shape"
	"github.com/clinker-physics/clinker/internal/solid"
)

// passages measures the openings between the spaces of a hold. The flow over a sill goes with its depth to the
// power of 1.5, so their edges are found on the solids themselves, and not rounded to the lattice.
type passages struct {
	solids    []*solid.Solid
	tree      bvh.Ranked // of the solids
	apertures []aperture
	placeOf   map[apertureKey]int
	decks     map[boundary]float64 // the height of the deck around a hatch
}

// boundary is where two spaces meet between two slices.
type boundary struct {
	spaces      [2]int32
	axis, slice int
}

type apertureKey struct {
	boundary
	block [2]int
}

// aperture is the open links of a boundary within one block of nodes.
type aperture struct {
	boundary
	shape.Moments // of its area
}

func (w *work) beginPassages(int) int {
	if !w.divided {
		return 0
	}
	w.tree.Build(len(w.solids), func(i int) geom.Box { return w.solids[i].Bounds })
	w.placeOf = map[apertureKey]int{}
	w.decks = map[boundary]float64{}
	return 20 * len(w.solids)
}

// findPassages measures the links from the nodes of a row to other spaces.
func (w *work) findPassages(_, row int) (work int) {
	if !w.divided {
		return 0
	}
	at := w.startOf(0, row)
	start := w.node(&at)
	for x := range w.counts[0] {
		at[0] = x
		for axis := 0; axis < 3 && w.runs[start+x] != 0; axis++ {
			if w.open(start+x, axis) && !w.linked(start+x, axis) {
				work += w.addLink(at, axis)
			}
		}
	}
	return work + w.counts[0]
}

// open reports whether the link forward from a node joins two nodes that are inside.
func (w *work) open(node, axis int) bool {
	return w.runs[node] != 0 && w.runs[node+w.strides[axis]] != 0 && !w.blocked(node, axis)
}

func (w *work) addLink(at [3]int, axis int) (work int) {
	const block = 8 // nodes to a side, within which links are joined
	node := w.node(&at)
	u, v := across(axis)
	between := boundary{[2]int32{w.runs[node], w.runs[node+w.strides[axis]]}, axis, at[axis]}
	cell := w.cell(&at)
	sides := [2][3]float64{cell.Min.With(axis, cell.Max.At(axis)).Array(), cell.Max.Array()}
	for _, along := range [...]int{u, v} {
		for side, step := range [...]int{-1, 1} {
			beside := at
			beside[along] += step
			other := w.node(&beside)
			if !w.blocked(other, axis) && !w.blocked(min(node, other), along) && w.marks[other]&solidNode == 0 {
				continue
			}
			sides[side][along] = w.edgeToward(at, axis, along, step)
			work += 150
			if axis == 1 {
				w.noteDeck(between, &beside)
			}
		}
	}
	key := apertureKey{between, [2]int{at[u] / block, at[v] / block}}
	if _, known := w.placeOf[key]; !known {
		w.placeOf[key] = len(w.apertures)
		w.apertures = append(w.apertures, aperture{boundary: between})
	}
	face := geom.Box{Min: geom.V(sides[0]), Max: geom.V(sides[1])}
	half := face.Half()
	addBox(&w.apertures[w.placeOf[key]].Moments, face.Center(), half, float64(4*half.At(u)*half.At(v)))
	return work + 20
}

// edgeToward slides an open link toward the one beside it, and returns where it first meets a solid.
func (w *work) edgeToward(at [3]int, axis, along, step int) float64 {
	const halvings = 8
	start := geom.Vec3{X: w.rulers[0].nodes[at[0]], Y: w.rulers[1].nodes[at[1]], Z: w.rulers[2].nodes[at[2]]}
	length := w.rulers[axis].nodes[at[axis]+1] - start.At(axis)
	open, shut := start.At(along), w.rulers[along].nodes[at[along]+step]
	// A thin floor or side may stand between the two, with open water beyond it.
	if end, found := w.nearestWall(&at, along, max(0, step)); found && math.Abs(w.place(end, along)-open) < math.Abs(shut-open) {
		shut = w.place(end, along)
	}
	for range halvings {
		middle := float64((open + shut) / 2)
		from := start.With(along, middle)
		link := geom.Box{Min: from, Max: from.With(axis, from.At(axis)+length)}
		crosses := func(i int) bool {
			bounds := w.solids[i].Bounds.Grown(w.margin)
			_, crosses := w.cross(w.solids[i], from, axis, 0, length)
			return crosses && bounds.Overlaps(link)
		}
		if w.tree.Any(link.Grown(w.margin), len(w.solids), crosses) {
			shut = middle
		} else {
			open = middle
		}
	}
	return float64((open+shut)/2) + float64(float64(step)*w.margin) // The solids are swollen by the margin.
}

// noteDeck keeps the lowest top of the walls that block the links around a hatch.
func (w *work) noteDeck(hatch boundary, at *[3]int) {
	for i := w.firstWall[1][w.lineThrough(at, 1)]; i != 0; i = w.walls[i].next {
		top := w.place(w.walls[i].ends[1], 1)
		if top < w.rulers[1].nodes[at[1]] {
			continue
		}
		if lowest, known := w.decks[hatch]; !known || top-w.margin < lowest {
			w.decks[hatch] = top - w.margin
		}
		return
	}
}

// addPassages gives each passage to the compartment on one side of it. places has each space's among them.
func (w *work) addPassages(compartments []*hydro.Compartment, places map[int32]int) {
	for i := range w.apertures {
		a := &w.apertures[i]
		from, fromKept := places[a.spaces[0]]
		to, toKept := places[a.spaces[1]]
		if !fromKept || !toKept || !(a.Amount > 0) {
			continue
		}
		center := a.Center()
		if deck, known := w.decks[a.boundary]; known {
			center.Y = deck
		}
		p := hydro.Passage{To: to, Center: w.frame.Apply(center), Area: a.Amount}
		u, v := across(a.axis)
		for side, along := range [...]int{u, v} { // A rectangle's variance is a third of its half side squared.
			half := math.Sqrt(3 * math.Abs(a.Spread().Diagonal.At(along)) / a.Amount)
			p.Half[side] = w.frame.Axes.Column(along).Scale(half)
		}
		compartments[from].Passages = append(compartments[from].Passages, p)
	}
}
