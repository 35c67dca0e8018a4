package solver

import "github.com/clinker-physics/clinker/internal/kernel"

// contacts is the family of manifolds.
type contacts struct {
	tuning  *Tuning
	batches []kernel.Contacts
	rows    []kernel.ContactRows
}

// Hit is a manifold that stopped a fast approach.
type Hit struct {
	Constraint int32
	Point      int
	Speed      float32
}

func (f *contacts) resize(batches int) { f.batches = sized(f.batches, batches) }

func (f *contacts) begin(scratch *scratch) {
	scratch.contacts = sized(scratch.contacts, len(f.batches))
	f.rows = scratch.contacts
}

func (f *contacts) link(i int, lanes *[kernel.Width]*constraint) *kernel.Ends {
	for lane, c := range lanes {
		f.batches[i].Manifold[lane] = c.manifold
	}
	return &f.batches[i].Ends
}

// at returns a kernel's arguments.
func (f *contacts) at(b *batch) (*kernel.Contacts, *kernel.ContactRows, *kernel.Step, int) {
	return &f.batches[b.index], &f.rows[b.index], &f.tuning.Step, int(b.count)
}

func (f *contacts) prepare(b *batch) bool {
	if next := int(b.index) + 1; next < len(f.batches) {
		f.batches[next].Prefetch()
	}
	kernel.PrepareContacts(f.at(b))
	kernel.WarmContacts(f.at(b))
	return f.strikes(b)
}

func (f *contacts) solve(b *batch) { kernel.SolveContacts(f.at(b)) }
func (f *contacts) relax(b *batch) { kernel.RelaxContacts(f.at(b)) }
func (f *contacts) store(b *batch) { kernel.StoreContacts(f.at(b)) }

// strikes reports whether a batch has a contact that closes fast enough to bounce or to be reported.
func (f *contacts) strikes(b *batch) bool {
	return f.rows[b.index].Approaches(min(f.tuning.BounceSpeed, f.tuning.HitSpeed), int(b.count))
}

// finish applies restitution, and lists the hits.
func (f *contacts) finish(b *batch, w *worker) {
	if !f.strikes(b) {
		return
	}
	kernel.BounceContacts(f.at(b))
	kernel.StoreContacts(f.at(b))
	for lane, constraint := range b.constraints[:b.count] {
		speed, point := f.rows[b.index].Impact(lane, f.tuning.Reach)
		if speed > f.tuning.HitSpeed && f.batches[b.index].Manifold[lane].Impulses.Total > 0 {
			w.hits = append(w.hits, Hit{Constraint: constraint, Point: point, Speed: speed})
		}
	}
}
