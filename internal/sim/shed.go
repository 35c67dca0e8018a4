package sim

import (
	"slices"

	"github.com/clinker-physics/clinker/internal/solver"
)

// Oversized reports whether a list has room for so many more than are awake that it is worth making anew.
// A level that has loaded and gone to sleep then keeps no scratch space for all of its bodies.
func (s *Sim) Oversized(capacity int) bool { return capacity > 4096+16*len(s.awake) }

func (s *Sim) shed() {
	if !s.Oversized(cap(s.awake)) {
		return
	}
	s.awake, s.joining, s.ready = slices.Clone(s.awake), slices.Clone(s.joining), nil
	s.plan, s.sweeps = plan{outdated: true, packSome: s.packSome}, sweeps{sweepSome: s.sweepSome}
	s.solver = solver.New(len(s.workers), s.solver.Tuning)
	s.Touches, s.Hits, s.Slept, s.Woke = slices.Clone(s.Touches), slices.Clone(s.Hits), slices.Clone(s.Slept), slices.Clone(s.Woke)
	clear(s.workers)
	s.broad.Shed()
	s.contacts.Shed()
}
