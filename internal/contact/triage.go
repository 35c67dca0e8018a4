package contact

import "github.com/clinker-physics/clinker/internal/kernel"

// A pair is collided only if three tests, each dearer than the last, have not let it off: its bodies' outlines,
// their odometers, and how far it has drifted.

// cull checks only those of some near pairs whose outlines can meet.
func (w *worker) cull(s *Set, near []entry) {
	var outlines kernel.Outlines
	var found kernel.Clearances
	var loud uint
	for lane := range kernel.Width {
		e := &near[min(lane, len(near)-1)]
		outlines.A[lane], outlines.B[lane] = &s.outlines[e.a], &s.outlines[e.b]
		if !e.quiet && lane < len(near) {
			loud |= 1 << lane
		}
	}
	for lane := range kernel.Lanes(loud | kernel.CompareOutlines(&outlines, &found, len(near))) {
		switch e := &near[lane]; {
		case found.Parted[lane] > 0:
			w.parted = append(w.parted, e.pair)
		case found.Clear[lane] > 0 && len(e.pair.Contacts) == 0: // It is stale, but has nothing to find.
			e.pair.Stale = false
			e.pair.Leeway = 0
			e.quiet = true
			w.idle = w.idle || !e.pair.needsUpdates()
		default:
			w.check(s, e)
		}
	}
}

// check lists an entry if it is due. Fetching for many at once overlaps the waits for memory.
func (w *worker) check(s *Set, e *entry) {
	if e.pair != nil && s.needsLook(e) {
		w.due = append(w.due, e)
		kernel.Prefetch(e.pair)
	}
}

func (w *worker) lookAtDue(s *Set) {
	for _, e := range w.due {
		e.pair.A.PrefetchShape()
		e.pair.B.PrefetchShape()
		if w.drifting.add(e) {
			w.triage(s)
		}
	}
	// If the pairs are few and dear, those left in a queue could not be shared.
	if s.jobs*kernel.Width > len(s.touching.entries)+len(s.near) {
		w.drainSingles(s)
	}
	w.due = w.due[:0]
}

// drain empties the queues.
func (w *worker) drain(s *Set) {
	w.drainSingles(s)
	for class := range classes {
		for w.screening[class].count > 0 {
			w.screen(s, class)
		}
		for w.colliding[class].count > 0 {
			w.collideBatch(s, class)
		}
	}
}

func (w *worker) drainSingles(s *Set) {
	for w.drifting.count > 0 {
		w.triage(s)
	}
	for w.single.count > 0 {
		w.collideSingles(s)
	}
}

// triage recycles the manifolds of the drifting pairs, if they are still true and will be for a tick.
func (w *worker) triage(s *Set) {
	batch := w.drifting.take()
	var drifts kernel.Drifts
	kernel.MeasureDrift(batch.pairs(&w.pairs), &drifts, &s.step, batch.count)
	for lane, e := range batch.entries[:batch.count] {
		slack, travel := drifts.Slack[lane], drifts.Travel[lane]
		if slack > 0 && !e.pair.Stale && (travel <= slack || float64(travel) <= e.pair.swiftTravel()) {
			w.schedule(s, e, float64(slack))
		} else {
			w.renew(s, e)
		}
	}
}

// renew has a pair's contacts found anew, now or with a batch of its class.
func (w *worker) renew(s *Set, e *entry) {
	p := e.pair
	if p.listing == listedTouching && !s.outlines[e.a].Fat.Overlaps(&s.outlines[e.b].Fat) {
		w.parted = append(w.parted, p)
		return
	}
	class, wide := p.class()
	if !wide {
		w.enqueueSingle(s, e)
		return
	}
	kernel.Prefetch(p.A.Sole)
	kernel.Prefetch(p.B.Sole)
	switch {
	case e.manifolds > 0:
		w.enqueue(s, class, e)
	case w.screening[class].add(e):
		w.screen(s, class)
	}
}

// enqueueSingle takes a pair that is collided alone. A run of those shares its code in the cache, and its data has time
// to arrive.
func (w *worker) enqueueSingle(s *Set, e *entry) {
	p := e.pair
	kernel.Prefetch(p.A.Sole)
	kernel.Prefetch(p.B.Sole)
	kernel.Prefetch(p.B)
	kernel.PrefetchAll(p.Manifolds)
	kernel.PrefetchAll(p.Contacts)
	if w.single.add(e) {
		w.collideSingles(s)
	}
}

func (w *worker) collideSingles(s *Set) {
	batch := w.single.take()
	for _, e := range batch.entries[:batch.count] {
		w.collideEntry(s, e)
	}
}

func (w *worker) collideEntry(s *Set, e *entry) {
	w.collide(s, e.pair)
	w.review(s, e)
}
