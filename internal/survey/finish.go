package survey

import (
	"cmp"
	"math"
	"slices"

	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/internal/shape"
)

// finish makes a compartment of each space that is worth one, and returns how many more there were than it may keep.
func (w *work) finish() (found *hydro.Found, omitted int) {
	spaces := w.orderedSpaces()
	omitted = max(0, len(spaces)-w.Most)
	spaces = spaces[:len(spaces)-omitted]
	chart := w.chart(spaces)
	found = &hydro.Found{Shelters: chart.shelters}
	places := map[int32]int{}
	for i, s := range spaces {
		contains := func(point geom.Vec3) bool { return chart.labelAt(point) == uint16(i+1) }
		c := hydro.NewCompartment(s.stackedLumps(), &w.frame, s.bounds, contains)
		c.Openings = w.openingsOf(s)
		c.Hold = int(w.holdOfSpace(s))
		found.Compartments = append(found.Compartments, c)
		places[s.root] = i
	}
	w.addPassages(found.Compartments, places)
	return found, omitted
}

// group is some spaces that are sorted as one.
type group struct {
	spaces []*space
	nodes  int
	volume float64
}

func (g *group) add(s *space) {
	g.spaces = append(g.spaces, s)
	g.nodes += s.nodes
	g.volume += s.volume
}

// orderedSpaces lists the largest space of each hold, in the order of the holds, and then the other spaces. So a
// hold's place in the list does not depend on how the holds are divided.
func (w *work) orderedSpaces() []*space {
	var first, rest []*space
	for _, hold := range w.largestHolds() {
		spaces := largestFirst(hold.spaces)
		first = append(first, spaces[0])
		rest = append(rest, spaces[1:]...)
	}
	return append(first, largestFirst(rest)...)
}

func (w *work) holdOfSpace(s *space) int32 {
	if w.divided {
		return w.holdOf[s.root]
	}
	return s.root
}

// largestHolds drops the tiny ones and sorts the rest.
func (w *work) largestHolds() (holds []group) {
	const (
		tiny  = 0.01 // of the largest,
		ample = 1    // unless it has this many m³
	)
	placeOf := map[int32]int{}
	for _, s := range w.spaces {
		root := w.holdOfSpace(s)
		if _, known := placeOf[root]; !known {
			placeOf[root] = len(holds)
			holds = append(holds, group{})
		}
		holds[placeOf[root]].add(s)
	}
	fewestNodes := 30
	if w.Rough {
		fewestNodes = 2
	}
	holds = slices.DeleteFunc(holds, func(g group) bool { return g.nodes < fewestNodes })
	var largest float64
	for _, hold := range holds {
		largest = max(largest, hold.volume)
	}
	holds = slices.DeleteFunc(holds, func(g group) bool { return g.volume < min(tiny*largest, ample) })
	sortByVolume(holds, func(g group) float64 { return g.volume }, func(g group) int { return g.spaces[0].order })
	return holds
}

func largestFirst(spaces []*space) []*space {
	sortByVolume(spaces, func(s *space) float64 { return s.volume }, func(s *space) int { return s.order })
	return spaces
}

// sortByVolume puts the largest first. Those that are about as large as each other stay in the order of their
// places, so that twin hulls do not swap over a rounding error.
func sortByVolume[T any](list []T, volume func(T) float64, place func(T) int) {
	const alike = 0.99
	slices.SortStableFunc(list, func(a, b T) int { return cmp.Compare(volume(b), volume(a)) })
	for rest := list; len(rest) > 0; {
		count := 1
		for count < len(rest) && volume(rest[count]) > alike*volume(rest[0]) {
			count++
		}
		slices.SortFunc(rest[:count], func(a, b T) int { return cmp.Compare(place(a), place(b)) })
		rest = rest[count:]
	}
}

// stackedLumps joins each lump to the one under it where the two have about the same footprint.
func (s *space) stackedLumps() (stacked []shape.Moments) {
	const alike = 0.03
	slices.SortFunc(s.lumps, func(a, b *lump) int { return cmp.Compare(a.tile, b.tile) })
	var base float64 // the area of the lowest lump in the stack
	for i, l := range s.lumps {
		if !(l.Amount > 0) {
			continue
		}
		area := l.Amount / math.Sqrt(12*math.Abs(l.Spread().Diagonal.Y)/l.Amount)
		onTop := len(stacked) > 0 && s.lumps[i-1].tile == l.tile-1
		if onTop && math.Abs(area-base) < alike*base {
			stacked[len(stacked)-1].Add(&l.Moments)
		} else {
			stacked = append(stacked, l.Moments)
			base = area
		}
	}
	return stacked
}

// openingsOf counts as rim whatever is no lower than an opening that faces up: the steps of a sheer line.
func (w *work) openingsOf(s *space) (openings []hydro.Opening) {
	lowest := math.Inf(1)
	for i := range s.openings {
		o := &s.openings[i]
		o.Point = o.Point.Scale(1 / o.Area)
		if o.Rim {
			lowest = min(lowest, o.Point.Y)
		}
	}
	for _, o := range s.openings {
		rim := o.Point.Y >= lowest
		if rim || !w.Rough {
			openings = append(openings, hydro.Opening{Point: w.frame.Apply(o.Point), Area: o.Area, Edge: math.Sqrt(o.Area), Rim: rim})
		}
	}
	return openings
}
