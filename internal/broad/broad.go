// Package broad finds the pairs of bodies whose boxes overlap.
//
// Each body has one entry however many parts it has. The entry's box is larger
// than the body, so only bodies that have left theirs cost anything in a tick.
package broad

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/bvh"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/jobs"
)

// Phase holds the bodies that have colliders.
type Phase struct {
	trees   [body.Static + 1]bvh.Tree[item] // by kind
	bounds  [body.Static + 1]geom.Box       // of the trees, as last settled
	entries []entry                         // by body ID
	changed []*body.Body

	known   Known
	workers []worker
	search  func(worker, start, end int)
}

// Known is the pairs that have been found already, by the IDs of their bodies.
type Known interface {
	Has(a, b int32) bool
	// PrefetchLinks says that many questions about one first body will follow.
	PrefetchLinks(a int32)
}

// item has the body's ID, so that a search can pass over known pairs without fetching their bodies.
type item struct {
	body *body.Body
	id   int32
}

type entry struct {
	leaf    bvh.Leaf
	kind    body.Kind
	changed bool // It is to be searched from.
	listed  bool
}

type worker struct {
	near  []item
	pairs [][2]*body.Body
	_     [64]byte
}

// New returns an empty phase. It will not report the pairs that are known.
func New(workers int, known Known) *Phase {
	p := &Phase{known: known, workers: make([]worker, workers)}
	p.search = p.searchFrom
	return p
}

// Refit gives b a new fat box if it would leave the one it has in a tick of the given length, or has slowed down
// and no longer needs so much, and reports whether it did. speed is its [body.Body.Speed]. It may be called for
// different bodies at once.
func Refit(b *body.Body, speed, tick float64) bool {
	const ticksAhead = kernel.TicksAhead
	step := b.Linear.Geom().Scale(tick)
	center, half := b.Span()
	half = half.Add(geom.Splat(body.Speculative / 2))
	if speed*tick > float64(b.Extent.Thinnest)/2 { // It is fast, and needs its pairs before it gets there.
		swing := float64(min(b.Angular.Geom().Len()*tick, 1) * float64(b.Extent.Reach-b.Extent.Round))
		half = half.Add(geom.Splat(swing)).AddScaled(step.Abs(), 0.5)
		center = center.AddScaled(step, 0.5)
	}
	below := center.Sub(half).Sub(b.Fat.Min.Geom())
	above := b.Fat.Max.Geom().Sub(center.Add(half))
	inside := below.X >= 0 && below.Y >= 0 && below.Z >= 0 && above.X >= 0 && above.Y >= 0 && above.Z >= 0
	if inside {
		// A new box has the padding on six sides and the sweep along three axes. The old one is kept up to twice
		// that padding, with allowances for a body that turns and for single precision far from the origin.
		slack := below.Add(above)
		forSweep := float64(3 * ticksAhead * step.Len())
		forTurning := float64((half.X + half.Y + half.Z) / 8)
		forRounding := float64(center.Len() * 2e-6)
		if slack.X+slack.Y+slack.Z <= 12*body.Padding+forSweep+forTurning+forRounding {
			return false
		}
	}
	b.Fat = bvh.Round(geom.Around(center, half.Add(geom.Splat(body.Padding))).Swept(step.Scale(ticksAhead)))
	return true
}

// Reserve makes room for the bodies whose IDs are below a count, of which some of each kind are about to enter.
func (p *Phase) Reserve(count int, entering [body.Static + 1]int) {
	if count > len(p.entries) {
		p.entries = append(p.entries, make([]entry, count-len(p.entries))...)
	}
	total := 0
	for kind, some := range entering {
		p.trees[kind].Grow(some)
		total += some
	}
	p.changed = slices.Grow(p.changed, total)
}

// Set enters b with its fat box, or moves its entry there, and looks for its pairs
// in the next search.
func (p *Phase) Set(b *body.Body) {
	for int(b.ID) >= len(p.entries) {
		p.entries = append(p.entries, entry{})
	}
	e := &p.entries[b.ID]
	if e.leaf == 0 {
		e.kind = b.Kind
		e.leaf = p.tree(e).Add(b.Fat, item{b, b.ID})
	} else {
		p.tree(e).Move(e.leaf, b.Fat)
	}
	p.SetSearching(b, true)
}

// Has reports whether b has an entry.
func (p *Phase) Has(b *body.Body) bool {
	return int(b.ID) < len(p.entries) && p.entries[b.ID].leaf != 0
}

// Searching reports whether the next search will look for b's pairs.
func (p *Phase) Searching(b *body.Body) bool { return p.Has(b) && p.entries[b.ID].changed }

// SetSearching says whether it will, for a body that has an entry.
func (p *Phase) SetSearching(b *body.Body, searching bool) {
	e := &p.entries[b.ID]
	if searching && !e.changed {
		p.changed = append(p.changed, b)
	}
	e.changed = searching
}

// Remove takes b out, if it is in.
func (p *Phase) Remove(b *body.Body) {
	if p.Has(b) {
		e := &p.entries[b.ID]
		p.tree(e).Remove(e.leaf)
		*e = entry{}
	}
}

func (p *Phase) tree(e *entry) *bvh.Tree[item] { return &p.trees[e.kind] }

// Settle makes the phase ready to be searched.
func (p *Phase) Settle() {
	for i := range p.trees {
		p.trees[i].Settle()
		p.bounds[i] = p.trees[i].Bounds()
	}
}

// Shed frees the scratch space.
func (p *Phase) Shed() {
	p.changed = slices.Clone(p.changed)
	clear(p.workers)
	for i := range p.trees {
		p.trees[i].Trim()
	}
}

// Near appends to found, in no fixed order, the bodies whose fat boxes overlap box.
func (p *Phase) Near(box *bvh.Box, found []*body.Body) []*body.Body {
	for i := range p.trees {
		p.trees[i].Visit(box, func(near item) { found = append(found, near.body) })
	}
	return found
}

// DynamicAt visits, in no fixed order, the dynamic bodies whose fat boxes hold a point, until visit wants no more.
func (p *Phase) DynamicAt(point geom.Vec3, visit func(*body.Body) (more bool)) {
	p.trees[body.Dynamic].Search(&bvh.Probe{Origin: point}, 0, func(near item) float64 {
		if visit(near.body) {
			return 0
		}
		return -1
	})
}

// Search is [bvh.Tree.Search] over the bodies.
func (p *Phase) Search(probe *bvh.Probe, limit float64, visit func(*body.Body) float64) {
	// The nearest tree goes first. Of equals that is the level's, whose walls are the likeliest to cut the search short.
	kinds := [...]body.Kind{body.Static, body.Kinematic, body.Dynamic}
	if p.bounds[body.Dynamic].DistanceSq(probe.Origin) < p.bounds[body.Static].DistanceSq(probe.Origin) {
		slices.Reverse(kinds[:])
	}
	for _, kind := range kinds {
		limit = p.trees[kind].Search(probe, limit, func(near item) float64 {
			near.body.PrefetchShape()
			return visit(near.body)
		})
	}
}

// FindPairs calls add, in no fixed order, for each new pair.
func (p *Phase) FindPairs(team *jobs.Team, add func(a, b *body.Body)) {
	const grain = 64
	p.changed = slices.DeleteFunc(p.changed, func(b *body.Body) bool { // One that left and came back is there twice.
		if !b.Present || !p.Searching(b) || p.entries[b.ID].listed {
			return true
		}
		p.entries[b.ID].listed = true
		return false
	})
	team.For(len(p.changed), grain, p.search)
	for _, b := range p.changed {
		e := &p.entries[b.ID]
		e.changed = false
		e.listed = false
	}
	clear(p.changed)
	p.changed = p.changed[:0]
	for i := range p.workers {
		w := &p.workers[i]
		for k, pair := range w.pairs {
			const ahead = 6
			for _, b := range w.pairs[min(k+ahead, len(w.pairs)-1)] {
				kernel.Prefetch(b)
			}
			add(pair[0], pair[1])
		}
		w.pairs = w.pairs[:0]
	}
}

func (p *Phase) searchFrom(worker, start, end int) {
	w := &p.workers[worker]
	first := len(w.pairs)
	for i, b := range p.changed[start:end] {
		kernel.Prefetch(p.changed[min(start+i+1, end-1)])
		p.known.PrefetchLinks(b.ID)
		w.near = p.trees[body.Kinematic].Overlapping(&b.Fat, w.near[:0])
		if b.Crowding != body.Crowded {
			w.near = p.trees[body.Dynamic].Overlapping(&b.Fat, w.near)
		}
		if b.Kind != body.Static {
			w.near = p.trees[body.Static].Overlapping(&b.Fat, w.near)
		}
		for _, other := range w.near {
			findsUs := other.id <= b.ID && p.entries[other.id].changed
			if !findsUs && !p.known.Has(b.ID, other.id) {
				other.body.PrefetchShape()
				w.pairs = append(w.pairs, [2]*body.Body{b, other.body})
			}
		}
	}
	found := slices.DeleteFunc(w.pairs[first:], func(pair [2]*body.Body) bool { return !canCollide(pair[0], pair[1]) })
	w.pairs = w.pairs[:first+len(found)]
}

func canCollide(a, b *body.Body) bool {
	crowded := a.Kind == b.Kind && max(a.Crowding, b.Crowding) == body.Crowded
	return !crowded && a.MaySee(&b.Summary) && (a.Kind == body.Dynamic || b.Kind == body.Dynamic || a.Sensing || b.Sensing)
}
