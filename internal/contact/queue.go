package contact

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
)

// batch is up to a vector's width of pairs for the same kernels.
type batch struct {
	entries [kernel.Width]*entry
	count   int
}

// queue holds a full batch back until the next has filled, by when what was prefetched for it has arrived.
type queue struct {
	entries [2 * kernel.Width]*entry
	count   int
}

func (q *queue) add(e *entry) (full bool) {
	q.entries[q.count] = e
	q.count++
	return q.count == len(q.entries)
}

func (q *queue) take() batch {
	taken := batch{entries: [kernel.Width]*entry(q.entries[:]), count: min(q.count, kernel.Width)}
	copy(q.entries[:], q.entries[kernel.Width:])
	q.count -= taken.count
	return taken
}

// pairs fills a kernel's batch.
func (b *batch) pairs(pairs *kernel.Pairs) *kernel.Pairs {
	for lane, e := range b.entries[:b.count] {
		p := e.pair
		pairs.Set(lane, &p.A.Body, &p.B.Body, &p.A.Extent, &p.B.Extent, &p.Memo)
	}
	pairs.Pad(b.count)
	return pairs
}

// class is the pairs that cost the kernels about the same.
type class int

const (
	boxes      class = iota
	fewCorners       // Each shape has one block of vertices.
	largeA
	largeB
	largeBoth
	classes
)

// class reports whether the kernels can find a pair's contact. Each body must be one solid convex shape, and the
// two must be near enough in size for single precision.
func (p *Pair) class() (_ class, wide bool) {
	const (
		largest = 1 << 12 // times the pair's slop
		cropped = 1 << 16 // the same for a box that need only be located
	)
	a, b := &p.A.Summary, &p.B.Summary
	solid := !p.Muted && p.B.Kind == body.Dynamic && a.MaySee(b)
	ordinary := len(p.Manifolds) <= 1 && len(p.Contacts) == len(p.Manifolds) // A filter leaves a contact with no manifold.
	if a.Blocks == 0 || b.Blocks == 0 || !solid || !ordinary {
		return 0, false
	}
	slop := p.fineness()
	wide = p.B.Extent.Radius <= largest*slop && (p.A.Extent.Radius <= largest*slop || a.IsBox && p.A.Extent.Radius <= cropped*slop)
	if a.IsBox && b.IsBox {
		return boxes, wide
	}
	return fewCorners + class(min(a.Blocks-1, 1)+2*min(b.Blocks-1, 1)), wide
}
