package solver

import (
	"github.com/clinker-physics/clinker/internal/kernel"
)

// contacts is the family of manifolds.
type contacts struct {
	solver  *Solver
	step    *kernel.Step
	batches []kernel.Contacts
	rows    []kernel.ContactRows
}

// Hit is a manifold that stopped a fast approach.
type Hit struct {
	Constraint int32
	kernel.Approach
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
	f.batches[i].Next = &f.batches[min(i+1, len(f.batches)-1)]
	return &f.batches[i].Ends
}

// at returns a kernel's arguments.
func (f *contacts) at(b *batch) (*kernel.Contacts, *kernel.ContactRows, *kernel.Step, int) {
	return &f.batches[b.index], &f.rows[b.index], f.step, int(b.count)
}

func (f *contacts) prepare(b *batch) bool {
	kernel.PrepareContacts(f.at(b))
	b.unsettled = f.step.Recovery > 0 || f.rows[b.index].Unsettled(int(b.count))
	if b.unsettled {
		kernel.PrepareBlocks(f.at(b))
	}
	kernel.WarmContacts(f.at(b))
	return f.rows[b.index].Approaches(f.solver.HitSpeed, int(b.count))
}

func (f *contacts) solve(b *batch) {
	if b.unsettled {
		kernel.SolveBlocks(f.at(b))
	} else {
		kernel.SolveContacts(f.at(b))
	}
}

func (f *contacts) relax(b *batch) {
	if b.unsettled {
		kernel.RelaxBlocks(f.at(b))
	} else {
		kernel.RelaxContacts(f.at(b))
	}
}

func (f *contacts) store(b *batch) { kernel.StoreContacts(f.at(b)) }

// finish lists the hits.
func (f *contacts) finish(b *batch, w *worker) {
	rows := &f.rows[b.index]
	for lane, constraint := range b.constraints[:b.count] {
		if rows.Strikes(lane, f.solver.HitSpeed) {
			w.hits = append(w.hits, Hit{Constraint: constraint, Approach: rows.Approach(lane)})
		}
	}
}
