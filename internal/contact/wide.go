package contact

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/collide"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/internal/shape"
)

// wide finds the contacts of plain pairs, a batch at a time. It does what [narrow.collide] would, and leaves to that
// each pair that the kernels doubt.
type wide struct {
	screening, colliding [classes]queue

	pairs    kernel.Pairs
	shapes   collide.Batch
	renewals kernel.Renewals
	renewed  [kernel.Width]kernel.Manifold
}

// separate looks for the axes of a batch, for at most some rounds.
func (w *wide) separate(s *Set, batch *batch, class class, rounds int) (doubtful uint) {
	rows := &w.shapes
	for lane, e := range batch.entries[:batch.count] {
		p := e.pair
		swift := p.swiftTravel()
		rows.Set(lane, &p.A.Sole.Shape, &p.B.Sole.Shape)
		rows.Hint(lane, p.Hint)
		rows.Margin[lane] = float32(p.reach())
		rows.Slow[lane] = float32(p.slowTravel(swift))
		rows.Fast[lane] = float32(swift)
		rows.Shallow[lane] = p.shallow(class)
	}
	kernel.PlaceShapes(batch.pairs(&w.pairs), &rows.ShapeRows, &s.step, batch.count)
	if class == boxes {
		return rows.SeparateBoxes(batch.count)
	}
	return rows.Separate(batch.count, rounds)
}

// shallow returns the deepest overlap of the cores at which an axis is sure not to lead out by the wrong side.
func (p *Pair) shallow(class class) float32 {
	if class == boxes { // Every axis is tried, but A may have been cropped.
		return p.B.Extent.Radius
	}
	return min(p.A.Extent.Thickness, p.B.Extent.Thickness) / 4
}

// screen takes pairs that were apart. Most still are along their last axis, and should not wait on those that are not.
func (w *worker) screen(s *Set, class class) {
	var near batch
	batch := w.screening[class].take()
	doubtful := w.separate(s, &batch, class, 1)
	for lane, e := range batch.entries[:batch.count] {
		if doubtful>>lane&1 == 0 && w.isApart(lane) {
			w.storeApart(s, e, lane)
		} else {
			near.entries[near.count] = e
			near.count++
		}
	}
	for _, e := range near.entries[:near.count] {
		w.enqueue(s, class, e)
	}
}

func (w *wide) isApart(lane int) bool { return w.shapes.Separation[lane] > w.shapes.Margin[lane] }

func (w *worker) enqueue(s *Set, class class, e *entry) {
	if p := e.pair; len(p.Manifolds) > 0 {
		kernel.Prefetch(&p.Manifolds[0])
		kernel.Prefetch(&p.Contacts[0])
	}
	if w.colliding[class].add(e) {
		w.collideBatch(s, class)
	}
}

func (w *worker) collideBatch(s *Set, class class) {
	const mostRounds = 16
	batch := w.colliding[class].take()
	doubtful := w.separate(s, &batch, class, mostRounds)
	unclipped := w.clip(&batch)
	for lane, e := range batch.entries[:batch.count] {
		switch {
		case doubtful>>lane&1 == 0 && w.isApart(lane):
			w.storeApart(s, e, lane)
		case (doubtful|unclipped)>>lane&1 == 0:
			w.storeNear(s, e, lane)
		default:
			w.collideEntry(s, e)
		}
	}
}

// clip makes the batch's new manifolds.
func (w *wide) clip(batch *batch) (doubtful uint) {
	rows, renewals := &w.shapes, &w.renewals
	renewals.BodyA, renewals.BodyB = w.pairs.BodyA, w.pairs.BodyB
	for lane := range kernel.Width {
		p := batch.entries[min(lane, batch.count-1)].pair
		rows.Slop[lane] = p.fineness()
		rows.Keeps[lane] = kernel.Flag(!p.Stale && p.B.Sole.Shape.Kind == shape.Polytope)
		rows.Static[lane] = kernel.Flag(p.A.Kind == body.Static)
		renewals.New[lane] = &w.renewed[lane]
		renewals.Old[lane] = &kernel.NoManifold
		if len(p.Manifolds) > 0 {
			renewals.Old[lane] = &p.Manifolds[0].Manifold
		}
	}
	doubtful = rows.Clip(batch.count, &renewals.Old)
	kernel.StoreManifolds(renewals, &rows.ShapeRows, batch.count)
	return doubtful
}

func (w *worker) storeApart(s *Set, e *entry, lane int) {
	w.contacts = w.contacts[:0]
	w.finish(s, e, lane, w.shapes.Separation[lane]-float32(w.shapes.Margin[lane]*0.5))
}

func (w *worker) storeNear(s *Set, e *entry, lane int) {
	p, rows := e.pair, &w.shapes
	a, b := p.A.Sole, p.B.Sole
	leeway := float32(min(body.Drift, p.reach()/2, leeway(&a.Shape, &b.Shape)))
	w.contacts = w.contacts[:0]
	count := rows.Count(lane)
	if count == 0 {
		w.finish(s, e, lane, leeway)
		return
	}
	w.contacts = append(w.contacts, PartContact{A: a, B: b})
	contact := &w.contacts[0]
	if len(p.Contacts) > 0 && p.Contacts[0].A == a && p.Contacts[0].B == b {
		contact.Begun, contact.Asked = p.Contacts[0].Begun, p.Contacts[0].Asked
	}
	contact.Normal = rows.Normal(lane)
	contact.Gap = rows.Gap[lane]

	m, material := &w.renewed[lane], w.surfaceOf(0, 0)
	m.Count = int16(count)
	m.Friction, m.Restitution = material.friction, material.restitution
	m.Rolling = material.rolling
	w.finish(s, e, lane, leeway)
}

// finish gives a pair the worker's contact, if it has one, with the lane's manifold.
func (w *worker) finish(s *Set, e *entry, lane int, leeway float32) {
	p, count := e.pair, len(w.contacts)
	if count+len(p.Manifolds) > 0 {
		w.storeContacts(s, p)
		p.Manifolds = s.manifolds.resize(p.Manifolds, count)
	}
	if count > 0 {
		p.Manifolds[0].Manifold = w.renewed[lane]
		p.Manifolds[0].Contacts = [kernel.MaxPoints]int32{}
	}
	p.Hint = w.shapes.Normal(lane)
	p.Leeway = leeway
	p.Stale, p.Porous = false, false
	p.driven = false
	w.review(s, e)
}
