package impact

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/contact"
	"github.com/clinker-physics/clinker/jobs"
)

// Steps is how the solver divides time.
type Steps struct {
	Tick, Substep float64 // s
}

// Islands says where the awake dynamic bodies are.
type Islands interface {
	// IslandOf returns the bodies of b's island, by Index, or nil if it is in none.
	IslandOf(b *body.Body) []int32
}

// Bouncer finds a tick's bounces before the solver runs. No bounce reaches beyond its island, so workers share the islands out.
type Bouncer struct {
	Steps
	contacts *contact.Set
	all      *Hits

	slots      []slot   // by body ID
	strikes    []strike // by island
	starts     []int32  // of each island's among those, and then their end
	workers    []islandBouncer
	bounceSome func(worker, start, end int)
}

// slot says where a dynamic body's flight is.
type slot struct {
	worker int32
	place  int32 // from 1; 0 if it has none
}

// strike is a pair that may strike.
type strike struct {
	pair           *contact.Pair
	island, bodies int32 // the Index of the first of its island's bodies, and their number
}

// NewBouncer returns a bouncer for a team of the given size, which reports to hits.
func NewBouncer(workers int, steps Steps, contacts *contact.Set, hits *Hits) *Bouncer {
	s := &Bouncer{Steps: steps, contacts: contacts, all: hits, workers: make([]islandBouncer, workers)}
	for i := range s.workers {
		s.workers[i] = islandBouncer{Bouncer: s, number: int32(i), hits: Hits{Speed: hits.Speed}}
	}
	s.bounceSome = func(worker, start, end int) {
		for i := start; i < end; i++ {
			s.workers[worker].run(s.strikes[s.starts[i]:s.starts[i+1]])
		}
	}
	return s
}

// Reserve makes room for the bodies whose IDs are below a count.
func (s *Bouncer) Reserve(count int) {
	if count > len(s.slots) {
		s.slots = append(s.slots, make([]slot, count-len(s.slots))...)
	}
}

// Run changes the velocities of the bodies that bounce in the coming tick.
func (s *Bouncer) Run(team *jobs.Team, islands Islands) {
	const grain = 8
	for i := range s.workers {
		w := &s.workers[i]
		for k := range w.flights {
			s.slots[w.flights[k].body.ID] = slot{}
		}
		clear(w.flights)
		w.flights = w.flights[:0]
	}
	s.sortStrikes(islands)
	team.For(len(s.starts)-1, grain, s.bounceSome)
	for i := range s.workers {
		w := &s.workers[i]
		s.all.List = append(s.all.List, w.hits.List...)
		w.hits.List = w.hits.List[:0]
	}
}

func (s *Bouncer) sortStrikes(islands Islands) {
	s.strikes, s.starts = s.strikes[:0], s.starts[:0]
	for _, p := range s.contacts.Striking {
		if members := islands.IslandOf(p.B); members != nil {
			s.strikes = append(s.strikes, strike{pair: p, island: members[0], bodies: int32(len(members))})
		}
	}
	slices.SortFunc(s.strikes, func(a, b strike) int { return cmp.Compare(a.island, b.island) })
	for i := range s.strikes {
		if i == 0 || s.strikes[i].island != s.strikes[i-1].island {
			s.starts = append(s.starts, int32(i))
		}
	}
	s.starts = append(s.starts, int32(len(s.strikes)))
}
