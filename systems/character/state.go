package character

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/systems/physics"
)

// saved is one character in a snapshot. Its layout is a part of the snapshot format.
type saved struct {
	key, groundPart, groundBody uint64
	stance
}

func (s *System) save() (all []saved) {
	for entity, m := range s.memory {
		if key := s.engine.Key(entity); key != 0 {
			all = append(all, saved{key, s.engine.Key(m.ground.Part), s.engine.Key(m.ground.Body), m.stance})
		}
	}
	slices.SortFunc(all, func(a, b saved) int { return cmp.Compare(a.key, b.key) })
	return all
}

func (s *System) restore(all []saved) {
	clear(s.memory)
	for _, c := range all {
		ground := physics.Ref{Part: s.engine.Entity(c.groundPart), Body: s.engine.Entity(c.groundBody)}
		s.memory[s.engine.Entity(c.key)] = memory{ground, c.stance}
	}
}
