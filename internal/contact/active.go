package contact

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// activeList lists the pairs that have an awake body or are stale. Most of them need nothing done in most
// ticks, and the list holds enough to see that without fetching the pair or its bodies.
type activeList struct {
	entries, merged []Entry // by keys
	joining         []Entry
	vacant          int  // the entries that have lost their pair
	needsPruning    bool // Some pairs may have fallen asleep.
	odometers       []odometer
}

// Entry is an active pair.
type Entry struct {
	keyB, keyA     uint64
	Pair           *Pair
	A, B           int32 // the bodies' IDs
	touching       uint8 // 1 if it has manifolds
	hooked, bouncy bool

	// The pair cannot have drifted while its bodies' odometers, weighted by these arms, read less than due.
	armA, armB float32
	due        float64
}

// odometer holds no less than how far a body's origin has ever moved, and how far it has turned.
type odometer struct {
	moved, turned float64
	speed         float64 // m/s: no less than that of any of its points, if it is awake
}

// listing says where a pair is in the active list.
type listing uint8

const (
	unlisted listing = iota
	joining
	listed
	withdrawn // It was removed while it was joining.
)

func entryOf(p *Pair) Entry {
	return Entry{keyB: p.B.Key, keyA: p.A.Key, Pair: p, A: p.A.ID, B: p.B.ID}
}

func (s *Set) noteManifolds(e *Entry) {
	p := e.Pair
	e.touching = uint8(min(1, len(p.Manifolds)))
	e.hooked = e.touching > 0 && (p.A.Hooked || p.B.Hooked)
	e.bouncy = slices.ContainsFunc(p.Manifolds, func(m Manifold) bool { return m.Restitution > 0 })
}

func (e *Entry) before(f *Entry) bool { return e.keyB < f.keyB || e.keyB == f.keyB && e.keyA < f.keyA }

// Travel records that a body has moved from a pose. It may be called for different bodies at once.
func (s *Set) Travel(b *body.Body, from geom.Pose) {
	if int(b.ID) >= len(s.odometers) {
		return // It has never had a pair.
	}
	o := &s.odometers[b.ID]
	o.moved += b.Origin.Sub(from.Position).Len()
	o.turned += b.Rotation.Geom().Chord(from.Rotation)
}

// Anticipate must be told the [body.Body.Speed] of each awake body, after its last change before an update. It may
// be called for different bodies at once.
func (s *Set) Anticipate(b *body.Body, speed float64) { s.odometers[b.ID].speed = speed }

// Reserve makes room for the bodies whose IDs are below a count.
func (s *Set) Reserve(count int) {
	for count > len(s.links) {
		s.links = append(s.links, nil)
		s.odometers = append(s.odometers, odometer{})
	}
}

// needsLook reports whether a pair may have drifted, may outrun its slack in this tick, or may bounce.
func (s *Set) needsLook(e *Entry) bool {
	speed := s.speed(e)
	reading := s.reading(e)
	if travel := float64(speed * s.tick); travel > 0.99*leastReach { // A kernel rounds otherwise.
		reading += travel
	}
	return !(reading < e.due) || e.bouncy && speed >= s.bounceSpeed
}

func (l *activeList) speed(e *Entry) float64 { return l.odometers[e.A].speed + l.odometers[e.B].speed }

func (l *activeList) reading(e *Entry) float64 {
	a, b := &l.odometers[e.A], &l.odometers[e.B]
	return a.moved + b.moved + (float64(a.turned*float64(e.armA)) + float64(b.turned*float64(e.armB)))
}

// postpone spares a pair from being looked at until its bodies may have used up the slack. It errs on the
// early side, so no result depends on it.
func (l *activeList) postpone(e *Entry, slack float64) {
	const rounding = 1e-5
	p := e.Pair
	e.armB = p.B.Extent.Corner
	e.armA = float32(p.Position.Geom().Len()) + p.Leeway + e.armB
	e.due = l.reading(e) + slack - float64(rounding*float64(1+e.armA))
}

func (l *activeList) find(p *Pair) *Entry {
	wanted := entryOf(p)
	return &l.entries[sort.Search(len(l.entries), func(i int) bool { return !l.entries[i].before(&wanted) })]
}

// Activate makes sure that p is updated, as it must be once one of its bodies wakes.
func (s *Set) Activate(p *Pair) {
	if p.listing == unlisted {
		p.listing = joining
		s.joining = append(s.joining, entryOf(p))
	}
}

// Invalidate has p's contacts found anew in the next update, even if its bodies sleep.
func (s *Set) Invalidate(p *Pair) {
	if p.listing == listed && !p.Stale {
		s.find(p).due = 0
	}
	p.Stale = true
	s.Activate(p)
}

// Reshaped is for a pair whose contacts an edit has left true. A new part may still lie nearer than the old ones,
// or swing wider, so the pair loses any leeway that it had for being far apart, and is looked at again.
func (s *Set) Reshaped(p *Pair) {
	p.Leeway = min(p.Leeway, body.Drift)
	if p.listing == listed {
		s.find(p).due = 0
	}
}

// Prune tells the set that bodies have fallen asleep.
func (s *Set) Prune() { s.needsPruning = true }

// Touching yields the entries that have manifolds, in order of keys.
func (s *Set) Touching(yield func(*Entry) bool) {
	var found [128]*Entry
	for entries := range slices.Chunk(s.active(), len(found)) {
		count := 0
		for i := range entries { // No branch here can be guessed wrong.
			found[count] = &entries[i]
			count += int(entries[i].touching)
		}
		for _, e := range found[:count] {
			kernel.Prefetch(e.Pair)
		}
		for _, e := range found[:count] {
			if !yield(e) {
				return
			}
		}
	}
}

// active brings the list up to date. An entry whose pair has been removed has a nil one.
func (s *Set) active() []Entry {
	if s.needsPruning {
		for i := range s.entries {
			if e := &s.entries[i]; e.Pair != nil && !e.Pair.needsUpdates() {
				e.Pair.listing = unlisted
				s.vacate(e)
			}
		}
		s.needsPruning = false
	}
	if len(s.joining) > 0 || s.vacant > len(s.entries)/8 {
		s.merge()
	}
	return s.entries
}

func (p *Pair) needsUpdates() bool { return p.Stale || p.A.Awake || p.B.Awake }

func (l *activeList) vacate(e *Entry) {
	e.Pair = nil
	e.touching = 0
	e.hooked = false
	e.due = math.Inf(1)
	l.vacant++
}

// merge lists the joining pairs, and drops the vacant entries.
func (s *Set) merge() {
	s.joining = slices.DeleteFunc(s.joining, func(e Entry) bool {
		switch p := e.Pair; {
		case p.listing == withdrawn:
			s.recycle(p)
		case p.needsUpdates():
			p.listing = listed
			return false
		default:
			p.listing = unlisted
		}
		return true
	})
	slices.SortFunc(s.joining, func(e, f Entry) int { return cmp.Or(cmp.Compare(e.keyB, f.keyB), cmp.Compare(e.keyA, f.keyA)) })
	for i := range s.joining {
		s.noteManifolds(&s.joining[i])
	}
	merged := slices.Grow(s.merged[:0], len(s.entries)+len(s.joining))
	rest := s.joining
	for i := range s.entries {
		if e := &s.entries[i]; e.Pair != nil {
			for ; len(rest) > 0 && rest[0].before(e); rest = rest[1:] {
				merged = append(merged, rest[0])
			}
			merged = append(merged, *e)
		}
	}
	s.merged = s.entries
	s.entries = append(merged, rest...)
	s.joining = s.joining[:0]
	s.vacant = 0
}
