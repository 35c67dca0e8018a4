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
	spaces := w.largestSpaces()
	omitted = max(0, len(spaces)-w.Most)
	spaces = spaces[:len(spaces)-omitted]
	chart := w.chart(spaces)
	found = &hydro.Found{Shelters: chart.shelters}
	for i, s := range spaces {
		contains := func(point geom.Vec3) bool { return chart.labelAt(point) == uint8(i+1) }
		c := hydro.NewCompartment(s.stackedLumps(), &w.frame, s.bounds, contains)
		c.Openings = w.openingsOf(s)
		found.Compartments = append(found.Compartments, c)
	}
	return found, omitted
}

// largestSpaces drops the tiny ones and sorts the rest. Those that are about as large as each other stay in the order
// of their places, so that twin hulls do not swap over a rounding error.
func (w *work) largestSpaces() []*space {
	const (
		alike = 0.99
		tiny  = 0.01 // of the largest,
		ample = 1    // unless it has this many m³
	)
	fewestNodes := 30
	if w.Rough {
		fewestNodes = 2
	}
	spaces := slices.DeleteFunc(w.spaces, func(s *space) bool { return s.nodes < fewestNodes })
	slices.SortStableFunc(spaces, func(a, b *space) int { return cmp.Compare(b.volume, a.volume) })
	for len(spaces) > 0 && spaces[len(spaces)-1].volume < min(tiny*spaces[0].volume, ample) {
		spaces = spaces[:len(spaces)-1]
	}
	for rest := spaces; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].volume > alike*rest[0].volume {
			count++
		}
		slices.SortFunc(rest[:count], func(a, b *space) int { return cmp.Compare(a.root, b.root) })
		rest = rest[count:]
	}
	return spaces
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
