package character

import (
	"cmp"
	"slices"

	"github.com/clinker-physics/clinker/internal/format"
	"github.com/clinker-physics/clinker/internal/geom"
	"github.com/clinker-physics/clinker/systems/physics"
)

// state is the system in a snapshot, by key.
type state []saved

type saved struct {
	key, groundPart, groundBody uint64
	stance
}

func (s *System) save() (all state) {
	for entity, m := range s.memory {
		if key := s.engine.Key(entity); key != 0 {
			all = append(all, saved{key, s.engine.Key(m.ground.Part), s.engine.Key(m.ground.Body), m.stance})
		}
	}
	slices.SortFunc(all, func(a, b saved) int { return cmp.Compare(a.key, b.key) })
	return all
}

func (s *System) restore(all state) {
	clear(s.memory)
	for _, c := range all {
		ground := physics.Ref{Part: s.engine.Entity(c.groundPart), Body: s.engine.Entity(c.groundBody)}
		s.memory[s.engine.Entity(c.key)] = memory{ground, c.stance}
	}
}

func (all state) store() *[]format.Character {
	var stored []format.Character
	for _, c := range all {
		stored = append(stored, format.Character{
			Key: c.key, GroundPart: c.groundPart, GroundBody: c.groundBody,
			Standing: c.standing, Swimming: c.swimming, Crouched: c.crouched, Climbing: c.climbing,
			Normal: c.normal.Array(), Anchor: c.anchor.Array(), Carried: c.carried.Array(), Material: c.material,
		})
	}
	return &stored
}

func load(kept *format.Kept) (*state, error) {
	var stored []format.Character
	if err := kept.ReadOwn(&stored); err != nil {
		return nil, err
	}
	var all state
	for _, c := range stored {
		all = append(all, saved{key: c.Key, groundPart: c.GroundPart, groundBody: c.GroundBody, stance: stance{
			standing: c.Standing, swimming: c.Swimming, crouched: c.Crouched, climbing: c.Climbing,
			normal: geom.V(c.Normal), anchor: geom.V(c.Anchor), carried: geom.V(c.Carried), material: c.Material,
		}})
	}
	return &all, nil
}
