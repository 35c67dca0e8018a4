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

// roster lists the pairs that have an awake body or are stale. Most of them need nothing done in most
// ticks, and the roster holds enough to see that without fetching the pair or its bodies.
type roster struct {
	entries, merged []Entry // by keys
	joining         []Entry
	struck          int  // the entries that have lost their pair
	drowsy          bool // Some pairs may have fallen asleep.
	odometers       []odometer
}

// Entry is a pair in the roster.
type Entry struct {
	keyB, keyA uint64
	Pair       *Pair
	A, B       int32 // the bodies' IDs
	touching   uint8 // 1 if it has manifolds

	// The pair cannot have drifted while its bodies' odometers, weighted by these arms, read less than due.
	armA, armB float32
	due        float64
}

// odometer holds no less than how far a body's origin has ever moved, and how far it has turned.
type odometer struct{ moved, turned float64 }

// standing is where a pair is listed.
type standing uint8

const (
	unlisted standing = iota
	joining
	listed
	withdrawn // It was removed while it was joining.
)

func entryOf(p *Pair) Entry {
	return Entry{keyB: p.B.Key, keyA: p.A.Key, Pair: p, A: p.A.ID, B: p.B.ID}
}

func (e *Entry) review() { e.touching = uint8(min(1, len(e.Pair.Manifolds))) }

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

func (r *roster) reading(e *Entry) float64 {
	a, b := &r.odometers[e.A], &r.odometers[e.B]
	return a.moved + b.moved + (float64(a.turned*float64(e.armA)) + float64(b.turned*float64(e.armB)))
}

// excuse spares a pair from being looked at until its bodies may have used up the slack. It errs on the
// early side, so no result depends on it.
func (r *roster) excuse(e *Entry, slack float64) {
	const rounding = 1e-5
	p := e.Pair
	e.armA, e.armB = float32(p.Position.Geom().Len())+p.Leeway+p.Lever, p.Lever
	e.due = r.reading(e) + slack - float64(rounding*float64(1+e.armA))
}

func (r *roster) find(p *Pair) *Entry {
	wanted := entryOf(p)
	return &r.entries[sort.Search(len(r.entries), func(i int) bool { return !r.entries[i].before(&wanted) })]
}

// Activate makes sure that p is updated, as it must be once one of its bodies wakes.
func (s *Set) Activate(p *Pair) {
	if p.standing == unlisted {
		p.standing, s.joining = joining, append(s.joining, entryOf(p))
	}
}

// Invalidate has p's contacts found anew in the next update, even if its bodies sleep.
func (s *Set) Invalidate(p *Pair) {
	if p.standing == listed && !p.Stale {
		s.find(p).due = 0
	}
	p.Stale = true
	s.Activate(p)
}

// Prune tells the set that bodies have fallen asleep.
func (s *Set) Prune() { s.drowsy = true }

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

// active brings the roster up to date. An entry whose pair has been removed has a nil one.
func (s *Set) active() []Entry {
	if s.drowsy {
		for i := range s.entries {
			if e := &s.entries[i]; e.Pair != nil && !e.Pair.restless() {
				e.Pair.standing = unlisted
				s.strike(e)
			}
		}
		s.drowsy = false
	}
	if len(s.joining) > 0 || s.struck > len(s.entries)/8 {
		s.merge()
	}
	return s.entries
}

func (p *Pair) restless() bool { return p.Stale || p.A.Awake || p.B.Awake }

func (r *roster) strike(e *Entry) {
	e.Pair, e.touching, e.due = nil, 0, math.Inf(1)
	r.struck++
}

func (s *Set) merge() {
	s.joining = slices.DeleteFunc(s.joining, func(e Entry) bool {
		switch p := e.Pair; {
		case p.standing == withdrawn:
			s.recycle(p)
		case p.restless():
			p.standing = listed
			return false
		default:
			p.standing = unlisted
		}
		return true
	})
	slices.SortFunc(s.joining, func(e, f Entry) int { return cmp.Or(cmp.Compare(e.keyB, f.keyB), cmp.Compare(e.keyA, f.keyA)) })
	for i := range s.joining {
		s.joining[i].review()
	}
	merged, rest := slices.Grow(s.merged[:0], len(s.entries)+len(s.joining)), s.joining
	for i := range s.entries {
		if e := &s.entries[i]; e.Pair != nil {
			for ; len(rest) > 0 && rest[0].before(e); rest = rest[1:] {
				merged = append(merged, rest[0])
			}
			merged = append(merged, *e)
		}
	}
	s.entries, s.merged, s.joining, s.struck = append(merged, rest...), s.entries, s.joining[:0], 0
}
