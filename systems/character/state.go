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
	key, groundPart, groundBody, load uint64
	stance
}

func (s *System) save() (all state) {
	keyOf := s.engine.Key
	for entity, w := range s.walkers {
		if keyOf(entity) != 0 {
			all = append(all, saved{keyOf(entity), keyOf(w.ground.Part), keyOf(w.ground.Body), keyOf(w.load), w.stance})
		}
	}
	slices.SortFunc(all, func(a, b saved) int { return cmp.Compare(a.key, b.key) })
	return all
}

func (s *System) restore(all state) {
	clear(s.walkers)
	s.events = s.events[:0]
	walkers := make([]walker, len(all))
	for i, c := range all {
		w := &walkers[i]
		w.System = s
		w.entity = s.engine.Entity(c.key)
		w.ground = physics.Ref{Part: s.engine.Entity(c.groundPart), Body: s.engine.Entity(c.groundBody)}
		w.load = s.engine.Entity(c.load)
		w.stance = c.stance
		s.walkers[w.entity] = w
		s.events = w.appendEvents(s.events)
	}
}

func (all state) store() *[]format.Character {
	var stored []format.Character
	for _, c := range all {
		stored = append(stored, format.Character{
			Key: c.key, GroundPart: c.groundPart, GroundBody: c.groundBody, Load: c.load,
			Standing: c.standing, Swimming: c.swimming, Underwater: c.underwater, Crouched: c.crouched,
			Holding: c.holding, Seated: c.seated, Carrying: c.carrying, Unlocked: c.unlocked, Buried: c.buried,
			Normal: c.normal.Array(), Material: c.material, Footprint: c.footprint,
			Anchor: c.anchor.Array(), Carried: c.carried.Array(), Velocity: c.velocity.Array(), Heading: c.heading.Array(),
			Events: uint16(c.happened), Landing: c.landing,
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
		all = append(all, saved{key: c.Key, groundPart: c.GroundPart, groundBody: c.GroundBody, load: c.Load, stance: stance{
			standing: c.Standing, swimming: c.Swimming, underwater: c.Underwater, crouched: c.Crouched,
			holding: c.Holding, seated: c.Seated, carrying: c.Carrying, unlocked: c.Unlocked, buried: c.Buried,
			normal: geom.V(c.Normal), material: c.Material, footprint: c.Footprint,
			anchor: geom.V(c.Anchor), carried: geom.V(c.Carried), velocity: geom.V(c.Velocity), heading: geom.V(c.Heading),
			happened: eventSet(c.Events), landing: c.Landing,
		}})
	}
	return &all, nil
}
