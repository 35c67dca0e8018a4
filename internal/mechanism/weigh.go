package mechanism

import (
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/kernel"
	"github.com/clinker-physics/clinker/jobs"
)

// weigh brings up to date what the machines are, and what they bear. Workers read the bodies, joints and manifolds,
// so that choosing needs only the set's own records.
func (s *Set) weigh(team *jobs.Team) {
	const machinesPerJob, offersPerJob = 16, 128
	if s.weighMachines == nil {
		s.weighMachines, s.weighOffers = s.weighMachineRange, s.weighOfferRange
	}
	team.For(len(s.machines), machinesPerJob, s.weighMachines)
	team.For(len(s.offered), offersPerJob, s.weighOffers)
	for i := range s.offered {
		o := &s.offered[i]
		for side, end := range [...]int32{o.Ends.A, o.Ends.B} {
			if m := s.machineByIndex(end); m != nil {
				m.load = max(m.load, o.loads[side])
			}
		}
	}
}

func (s *Set) weighMachineRange(_, start, end int) {
	for i := start; i < end; i++ {
		s.prefetch(&s.machines[min(i+1, end-1)])
		m := &s.machines[i]
		m.mass, m.load = 0, 0
		m.thrust, m.spinSq = 0, 0
		m.bend, m.kicked = 0, false
		if !m.sparse {
			continue
		}
		for _, b := range s.bodiesOf(m) {
			m.weigh(b)
		}
		for _, j := range s.jointsOf(m) {
			m.weighJoint(j)
		}
	}
}

// prefetch starts to fetch a machine that may be limp. Those come in crowds.
func (s *Set) prefetch(m *machine) {
	if !m.sparse || !m.mayBeLimp() {
		return
	}
	for _, b := range s.bodiesOf(m) {
		kernel.Prefetch(b)
	}
	for _, j := range s.jointsOf(m) {
		j.PrefetchState()
	}
}

func (s *Set) weighOfferRange(_, start, end int) {
	const ahead = 8
	for i := start; i < end; i++ {
		next := &s.offered[min(i+ahead, end-1)]
		kernel.Prefetch(next.Manifold)
		next.A.PrefetchShape()
		next.B.PrefetchShape()

		o := &s.offered[i]
		o.loads = [...]float64{s.loadOn(o, o.A, o.B), s.loadOn(o, o.B, o.A)}
		o.kicks = [...]bool{o.impulse() > limpKick*o.A.Mass, o.impulse() > limpKick*o.B.Mass}
	}
}

// loadOn returns what another body puts on b's machine, if that may be limp and the other comes down on it or crashes into it.
func (s *Set) loadOn(o *offer, b, other *body.Body) float64 {
	m := s.machine(b)
	if m == nil || !m.mayBeLimp() {
		return 0
	}
	// Limbs that are wedged among other limbs press hard, but with no load behind them.
	wedged := s.machine(other) != nil && s.machine(other).mayBeLimp()
	switch {
	case m.speedSqAgainst(other) > limpSpeed*limpSpeed || !wedged && o.impulse() > limpSpeed*b.Mass:
		return unbounded
	case moves(other) && s.massOf(other) > m.load && !s.upholds(o, other):
		return s.massOf(other)
	}
	return 0
}
