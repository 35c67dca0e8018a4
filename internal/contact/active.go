package contact

import (
	"iter"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// activeList lists the pairs that have an awake body or are stale. Most of them need nothing done in most
// ticks, and the list holds enough to see that without fetching the pair or its bodies.
//
// Only the order of the pairs that have manifolds reaches a result, so only they are kept in order. The rest come and go
// far more often.
type activeList struct {
	near     []entry // in no order
	touching orderedList

	// What the lists have yet to take in.
	recounted    []recount
	needsPruning bool // Some pairs may have fallen asleep.
}

// recount is a pair whose manifolds are not as many as when it was listed.
type recount struct {
	pair *Pair
	keys pairKeys
}

// entry is an active pair.
type entry struct {
	pair *Pair // nil if the entry is vacant
	a, b int32 // the bodies' IDs

	// The pair cannot have drifted while its bodies' odometers, weighted by these arms, read less than due.
	armA, armB float32
	due        float64

	manifolds      int32
	quiet          bool // It has no contact, and is not stale.
	hooked, bouncy bool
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
	e.manifolds = int32(len(p.Manifolds))
	e.quiet = !p.Stale && len(p.Contacts) == 0
	e.hooked = e.manifolds > 0 && (p.A.Hooked || p.B.Hooked)
	e.bouncy = slices.ContainsFunc(p.Manifolds, func(m Manifold) bool { return m.Restitution > 0 })
}

// find returns the entry of a listed pair. It is good until a pair is next listed or removed.
func (l *activeList) find(p *Pair) *entry {
	if p.listing == listedNear {
		return &l.near[p.place]
	}
	return &l.touching.entries[l.touching.find(p.keys())].entry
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
		s.recounted = append(s.recounted, recount{p, p.keys()})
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

func (e *orderedEntry) touch() Touch {
	return Touch{Pair: e.pair, A: e.a, B: e.b, Count: int(e.manifolds), First: e.first}
}

// Touching yields the active pairs that have manifolds, in order of keys.
func (s *Set) Touching(yield func(Touch) bool) {
	s.refresh()
	for i := range s.touching.entries {
		if e := &s.touching.entries[i]; e.pair != nil && !yield(e.touch()) {
			return
		}
	}
}

// TouchingOf is [Set.Touching] for the pairs whose B is one of some bodies, which are in order of keys. B is always dynamic.
func (s *Set) TouchingOf(bodies []*body.Body) iter.Seq[Touch] {
	return func(yield func(Touch) bool) {
		s.refresh()
		entries, at := s.touching.entries, 0
		for _, b := range bodies {
			for at = s.touching.gallop(at, pairKeys{b: b.Key}); at < len(entries) && entries[at].keys.b == b.Key; at++ {
				if e := &entries[at]; e.pair != nil && !yield(e.touch()) {
					return
				}
			}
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
		l.touching.vacate(e)
	}
	p.listing = unlisted
}

// refresh brings the lists up to date, so that each entry is in the right one.
func (l *activeList) refresh() {
	const ahead = 8
	if l.needsPruning {
		l.prune()
	}
	// All that leave go first, and so make room. A pair may have been removed since, or be there twice.
	for i, r := range l.recounted {
		kernel.Prefetch(l.recounted[min(i+ahead, len(l.recounted)-1)].pair)
		if r.pair.listing == listedTouching {
			l.recount(r)
		}
	}
	for _, r := range l.recounted {
		if p := r.pair; p.listing == listedNear && len(p.Manifolds) > 0 {
			e := &l.near[p.place]
			l.touching.insert(&orderedEntry{entry: *e, keys: p.keys(), first: &p.Manifolds[0].Manifold})
			l.unlist(e)
			p.listing = listedTouching
		}
	}
	l.recounted = l.recounted[:0]
	l.touching.settle()
}

func (l *activeList) recount(r recount) {
	at := l.touching.find(r.keys)
	if at == len(l.touching.entries) || l.touching.entries[at].pair != r.pair {
		return
	}
	if e := &l.touching.entries[at]; e.manifolds > 0 {
		e.first = &e.pair.Manifolds[0].Manifold
	} else {
		l.addNear(&e.entry)
		l.touching.vacate(&e.entry)
	}
}

func (l *activeList) prune() {
	for i := len(l.near) - 1; i >= 0; i-- {
		if e := &l.near[i]; !e.pair.needsUpdates() {
			l.unlist(e)
		}
	}
	for i := range l.touching.entries {
		if e := &l.touching.entries[i].entry; e.pair != nil && !e.pair.needsUpdates() {
			l.unlist(e)
		}
	}
	l.needsPruning = false
}

// shed frees the scratch space.
func (l *activeList) shed() {
	l.refresh()
	touching := orderedList{entries: slices.Clone(l.touching.entries), count: l.touching.count}
	*l = activeList{near: slices.Clone(l.near), touching: touching}
}
