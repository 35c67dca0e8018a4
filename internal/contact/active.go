package contact

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// activeList lists the pairs that have an awake body or are stale. Most of them need nothing done in most
// ticks, and the list holds enough to see that without fetching the pair or its bodies.
//
// Only the order of the pairs that have manifolds reaches a result, so only they are kept in order. The rest come and go far more often.
type activeList struct {
	near             []entry        // in no order
	touching, merged []orderedEntry // by keys

	// What the lists have yet to take in.
	promoted     []*Pair // They are near, and may have manifolds.
	arrivals     []orderedEntry
	reorder      bool // Some touching entry is vacant or recounted.
	needsPruning bool // Some pairs may have fallen asleep.
}

// entry is an active pair.
type entry struct {
	pair *Pair // nil if the entry is vacant
	a, b int32 // the bodies' IDs

	// The pair cannot have drifted while its bodies' odometers, weighted by these arms, read less than due.
	armA, armB float32
	due        float64

	manifolds      int32
	recounted      bool // That number has changed since the entry was put in order.
	quiet          bool // It has no contact, and is not stale.
	hooked, bouncy bool
}

type orderedEntry struct {
	entry
	keyB, keyA uint64
	first      *kernel.Manifold
}

// listing says where a pair is in the active list.
type listing uint8

const (
	unlisted listing = iota
	listedNear
	listedTouching
)

// note brings an entry up to date with its pair's contacts.
func (e *entry) note() {
	p := e.pair
	e.recounted = e.recounted || int(e.manifolds) != len(p.Manifolds)
	e.manifolds = int32(len(p.Manifolds))
	e.quiet = !p.Stale && len(p.Contacts) == 0
	e.hooked = e.manifolds > 0 && (p.A.Hooked || p.B.Hooked)
	e.bouncy = slices.ContainsFunc(p.Manifolds, func(m Manifold) bool { return m.Restitution > 0 })
}

func (e *orderedEntry) before(f *orderedEntry) bool {
	return e.keyB < f.keyB || e.keyB == f.keyB && e.keyA < f.keyA
}

// find returns the entry of a listed pair. It is good until a pair is next listed or removed.
func (l *activeList) find(p *Pair) *entry {
	if p.listing == listedNear {
		return &l.near[p.place]
	}
	wanted := orderedEntry{keyB: p.B.Key, keyA: p.A.Key}
	return &l.touching[sort.Search(len(l.touching), func(i int) bool { return !l.touching[i].before(&wanted) })].entry
}

// Activate makes sure that p is updated, as it must be once one of its bodies wakes.
func (s *Set) Activate(p *Pair) {
	if p.listing != unlisted {
		return
	}
	e := entry{pair: p, a: p.A.ID, b: p.B.ID}
	e.note()
	s.addNear(&e)
	if e.manifolds > 0 {
		s.promoted = append(s.promoted, p)
	}
}

func (l *activeList) addNear(e *entry) {
	e.pair.listing = listedNear
	e.pair.place = int32(len(l.near))
	l.near = append(l.near, *e)
}

// Invalidate has p's contacts found anew in the next update, even if its bodies sleep.
func (s *Set) Invalidate(p *Pair) {
	if p.listing != unlisted && !p.Stale {
		e := s.find(p)
		e.due = 0
		e.quiet = false
	}
	p.Stale = true
	s.Activate(p)
}

// Reshaped is for a pair whose contacts an edit has left true. A new part may still lie nearer than the old ones,
// or swing wider, so the pair loses any leeway that it had for being far apart, and is looked at again.
func (s *Set) Reshaped(p *Pair) {
	p.Leeway = min(p.Leeway, body.Drift)
	if p.listing != unlisted {
		s.find(p).due = 0
	}
}

// Prune tells the set that bodies have fallen asleep.
func (s *Set) Prune() { s.needsPruning = true }

// Touch is a pair that has manifolds, with what can be known of it without fetching it.
type Touch struct {
	Pair  *Pair
	A, B  int32 // the bodies' IDs
	Count int   // of its manifolds
	First *kernel.Manifold
}

// Touching yields the active pairs that have manifolds, in order of keys.
func (s *Set) Touching(yield func(Touch) bool) {
	s.refresh()
	for i := range s.touching {
		if e := &s.touching[i]; !yield(Touch{Pair: e.pair, A: e.a, B: e.b, Count: int(e.manifolds), First: e.first}) {
			return
		}
	}
}

func (p *Pair) needsUpdates() bool { return p.Stale || p.A.Awake || p.B.Awake }

// unlist takes a listed pair's entry away.
func (l *activeList) unlist(e *entry) {
	p := e.pair
	if p.listing == listedNear {
		last := len(l.near) - 1
		*e = l.near[last]
		e.pair.place = p.place
		l.near[last] = entry{}
		l.near = l.near[:last]
	} else {
		*e = entry{due: math.Inf(1)}
		l.reorder = true
	}
	p.listing = unlisted
}

// refresh brings the lists up to date. No entry is vacant then, and each is in the right one.
func (l *activeList) refresh() {
	if l.needsPruning {
		l.prune()
	}
	for _, p := range l.promoted {
		if p.listing == listedNear && len(p.Manifolds) > 0 { // It may have been removed since, or be there twice.
			e := &l.near[p.place]
			l.arrivals = append(l.arrivals, orderedEntry{entry: *e, keyB: p.B.Key, keyA: p.A.Key, first: &p.Manifolds[0].Manifold})
			l.unlist(e)
			p.listing = listedTouching
		}
	}
	l.promoted = l.promoted[:0]
	if l.reorder || len(l.arrivals) > 0 {
		l.merge()
	}
}

func (l *activeList) prune() {
	for i := len(l.near) - 1; i >= 0; i-- {
		if e := &l.near[i]; !e.pair.needsUpdates() {
			l.unlist(e)
		}
	}
	for i := range l.touching {
		if e := &l.touching[i].entry; e.pair != nil && !e.pair.needsUpdates() {
			l.unlist(e)
		}
	}
	l.needsPruning = false
}

// merge puts the arrivals in order among the pairs that still touch.
func (l *activeList) merge() {
	slices.SortFunc(l.arrivals, func(e, f orderedEntry) int {
		if e.keyB != f.keyB {
			return cmp.Compare(e.keyB, f.keyB)
		}
		return cmp.Compare(e.keyA, f.keyA)
	})
	merged := slices.Grow(l.merged[:0], len(l.touching)+len(l.arrivals))
	rest := l.arrivals
	for i := range l.touching {
		e := &l.touching[i]
		switch {
		case e.pair == nil:
			continue
		case e.manifolds == 0:
			l.addNear(&e.entry)
			continue
		case e.recounted:
			e.first = &e.pair.Manifolds[0].Manifold
			e.recounted = false
		}
		for ; len(rest) > 0 && rest[0].before(e); rest = rest[1:] {
			merged = append(merged, rest[0])
		}
		merged = append(merged, *e)
	}
	l.merged = l.touching
	l.touching = append(merged, rest...)
	l.arrivals = l.arrivals[:0]
	l.reorder = false
}

// shed frees the scratch space.
func (l *activeList) shed() {
	l.refresh()
	*l = activeList{near: slices.Clone(l.near), touching: slices.Clone(l.touching)}
}
