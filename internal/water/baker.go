package water

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/hydro"
	"github.com/clinker-physics/clinker/jobs"
)

// Baker keeps the hulls and surveys of a world's bodies up with their parts, within a budget of work for each tick.
//
// The budget is spent as if nothing were kept from earlier ticks but what snapshots hold, so that a rollback or a
// late joiner sees each hull arrive on the same tick.
type Baker struct {
	team    *jobs.Team
	forms   library
	scratch []workerScratch
	pieces  []hydro.Piece

	round  uint64
	budget int     // for the rest of this round
	baking []*Form // those that bodies wait for

	surveying surveying

	bakeSome func(worker, start, end int) // Bound once, so that a tick does not allocate.
}

type workerScratch struct {
	hydro.Scratch
	_ [64]byte
}

// The work of baking is counted as [hydro.Price] does.
const (
	workPerTick = 1024 * hydro.LeastPrice
	// A body may gain a few pieces without waiting its turn, and more if they are cheap.
	freePieces = 8
	freeWork   = 32 * hydro.LeastPrice
)

// NewBaker returns a baker that shares its work among a team.
func NewBaker(team *jobs.Team) *Baker {
	b := &Baker{team: team, scratch: make([]workerScratch, team.Workers())}
	b.bakeSome = func(worker, start, end int) {
		for _, form := range b.baking[start:end] {
			form.bake(&b.scratch[worker].Scratch)
		}
	}
	b.surveying.init()
	return b
}

// NewRound renews the budgets.
func (b *Baker) NewRound() {
	b.round++
	b.budget = workPerTick
	b.surveying.admitted = b.surveying.admitted[:0]
}

// Follow reads the edits of a body's parts, and of which are compartments.
func (b *Baker) Follow(f *Floater) {
	var declared []Declared
	if f.Interior != nil {
		declared = f.Declared
	}
	same := func(d Declared, was aired) bool { return was == aired{d.Key, d.Air} }
	if f.revision == f.Body.Revision && slices.EqualFunc(declared, f.aired, same) {
		return
	}
	f.revision = f.Body.Revision
	f.aired = f.aired[:0]
	b.pieces = b.pieces[:0]
	for _, part := range f.Body.Parts {
		if len(declared) > 0 && declared[0].Key == part.Key {
			b.pieces = append(b.pieces, PieceOf(part, declared[0].Air))
			f.aired = append(f.aired, aired{part.Key, declared[0].Air})
			declared = declared[1:]
		} else if part.Displaces {
			b.pieces = append(b.pieces, PieceOf(part, hydro.Solid))
		}
	}
	f.form = nil
	if len(b.pieces) > 0 {
		f.form = b.forms.of(b.pieces)
	}
	if f.Interior != nil {
		f.solids = nil
	}
}

// Pay spends the budget on a body that displaces water. Until all its pieces are paid for, its hull is a stand-in.
func (b *Baker) Pay(f *Floater) {
	form, count := f.form, len(f.form.Pieces)
	if form.isFree(count) {
		f.Paid = 0
		return
	}
	if form.round == b.round { // Equal hulls pay once.
		f.Paid = max(f.Paid, form.paid)
	}
	if owed := count - f.Paid; form.isFree(owed) {
		f.Paid = count
	} else {
		bought := min(owed, b.budget/form.price())
		b.budget -= bought * form.price()
		f.Paid += bought
	}
	form.round, form.paid = b.round, f.Paid
}

func (f *Form) isFree(pieces int) bool {
	return pieces <= freePieces || pieces*hydro.LeastPrice <= freeWork && pieces*f.price() <= freeWork
}

func (f *Form) price() int {
	if f.priced == 0 {
		f.priced = hydro.Price(f.Pieces)
	}
	return f.priced
}

// Order has the next [Baker.Bake] bring a body's hull up to date.
func (b *Baker) Order(f *Floater) {
	wanted := recipe{form: f.form, standIn: !f.form.isFree(len(f.form.Pieces) - f.Paid)}
	if f.Interior != nil && f.Survey.Search != nil {
		wanted.found = f.Survey.Found
	}
	if wanted == f.baked && !wanted.standIn {
		return
	}
	if f.baked.form != nil { // Another worker may be about to add to the earlier carving.
		f.form.beginCarving(f.baked.form)
	}
	f.baked = wanted
	if len(f.form.waiting) == 0 {
		b.baking = append(b.baking, f.form)
	}
	f.form.waiting = append(f.form.waiting, f)
}

// Bake fills the orders.
func (b *Baker) Bake() {
	b.team.For(len(b.baking), 1, b.bakeSome)
	clear(b.baking)
	b.baking = b.baking[:0]
}

func (f *Form) bake(scratch *hydro.Scratch) {
	f.beginCarving(nil)
	for _, floater := range f.waiting {
		f.carving.Advance(min(floater.Paid, len(f.Pieces)), scratch)
		floater.hull = floater.baked.hull(scratch)
	}
	f.waiting = nil
}
