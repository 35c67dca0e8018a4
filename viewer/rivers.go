package viewer

import (
	"hash/maphash"
	"slices"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/buoyancy"
	"github.com/mlange-42/arche/ecs"
)

// river is one as a browser gets it. With no sections it is gone.
type river struct {
	ID       uint32                  `json:"id"`
	Water    components.Water        `json:"water"`
	Sections []buoyancy.CrossSection `json:"sections"`
}

// sentRivers is what one browser knows of the rivers. A river's shape depends on its neighbours too, so it
// looks at the shapes themselves: a few in each frame, in turn.
type sentRivers struct {
	hashes   map[ecs.Entity]uint64
	waiting  []ecs.Entity // to be looked at in this round
	sections []buoyancy.CrossSection
}

const riversPerFrame = 8

// compose adds to a frame the rivers that it finds changed.
func (s *sentRivers) compose(f *frame, world *ecs.World, system *buoyancy.System) {
	if len(s.waiting) == 0 {
		s.beginRound(world)
	}
	count := min(len(s.waiting), riversPerFrame)
	for _, entity := range s.waiting[:count] {
		s.look(f, world, system, entity)
	}
	s.waiting = slices.Delete(s.waiting, 0, count)
}

// beginRound lists those that the browser has before the new ones, which may have taken over their IDs.
func (s *sentRivers) beginRound(world *ecs.World) {
	for entity := range s.hashes {
		s.waiting = append(s.waiting, entity)
	}
	query := world.Query(ecs.All(ecs.ComponentID[components.River](world)))
	for query.Next() {
		if _, sent := s.hashes[query.Entity()]; !sent {
			s.waiting = append(s.waiting, query.Entity())
		}
	}
}

func (s *sentRivers) look(f *frame, world *ecs.World, system *buoyancy.System, entity ecs.Entity) {
	old, sent := s.hashes[entity]
	water := clinker.Get[components.Water](world, entity)
	s.sections = slices.AppendSeq(s.sections[:0], system.CrossSections(entity))
	if water == nil || !finite(water) || len(s.sections) == 0 {
		if sent {
			delete(s.hashes, entity)
			f.Rivers = append(f.Rivers, river{ID: entity.ID()})
		}
		return
	}
	hash := maphash.Comparable(seed, *water)
	for _, section := range s.sections {
		hash = hash*31 + maphash.Comparable(seed, section)
	}
	if !sent || hash != old {
		s.hashes[entity] = hash
		f.Rivers = append(f.Rivers, river{entity.ID(), *water, slices.Clone(s.sections)})
	}
}

func hasRivers(world *ecs.World) bool {
	query := world.Query(ecs.All(ecs.ComponentID[components.River](world)))
	defer query.Close()
	return query.Count() > 0
}
