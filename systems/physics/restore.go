package physics

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/internal/body"
	"github.com/mlange-42/arche/ecs"
)

// Restored says which entities [Engine.Restore] made and removed.
type Restored struct {
	Spawned []Respawn // in order of keys
	Removed []ecs.Entity
}

// Respawn is an entity that was made anew, since arche cannot revive one. It has its physics
// components, and the game adds its own.
type Respawn struct {
	Entity ecs.Entity
	Key    uint64     // the same however often it is respawned
	Was    ecs.Entity // when the snapshot was saved; zero if that was in another world, or it has been stored
}

// Restore puts the world back to a snapshot, between two ticks. Entities are matched by key. One that
// is not in the snapshot is removed, with the game's own components and ornaments; one that is missing is
// spawned; and of the rest only Clinker's components are written. One with no key is left alone. On an error nothing has changed.
func (e *Engine) Restore(s *Snapshot) (Restored, error) {
	if err := e.betweenTicks("Restore"); err != nil {
		return Restored{}, err
	}
	states, err := e.admissible(s)
	if err != nil {
		return Restored{}, fmt.Errorf("physics: Restore: %w", err)
	}
	e.takeStock()
	r := restorer{Engine: e, snapshot: s}
	r.restoreAssets()
	r.restoreEntities()
	r.restoreMoment()
	for i, k := range e.keepers {
		k.restore(states[i])
	}
	return r.Restored, nil
}

// admissible returns the state for each keeper, if the snapshot fits the engine.
func (e *Engine) admissible(s *Snapshot) ([]any, error) {
	switch {
	case s == nil || s.timeStep == 0:
		return nil, errors.New("the snapshot is empty; it must come from Save or UnmarshalBinary")
	case s.timeStep != e.settings.Tick:
		return nil, fmt.Errorf("the snapshot has a TimeStep of %g s, and this engine one of %g s", s.timeStep, e.settings.Tick)
	}
	return e.readKept(s.kept)
}

// restorer is one call of Restore, and the simulation's [body.Directory] during it.
type restorer struct {
	*Engine
	snapshot *Snapshot
	Restored
	dead ecs.Entity
}

func (r *restorer) restoreAssets() {
	if !r.assets.adopt(r.snapshot.assets) {
		return
	}
	for query := r.world.Query(ecs.All(r.ids.shape.id)); query.Next(); {
		if r.ids.shape.of(r.world, query.Entity()).Handle.Generation != 0 {
			r.touch(query.Entity())
		}
	}
}

func (r *restorer) restoreEntities() {
	wanted, present := apart(r.snapshot.pages, r.ledger.pages), apart(r.ledger.pages, r.snapshot.pages)
	slices.SortFunc(wanted, byKey)
	slices.SortFunc(present, byKey)
	for _, have := range present {
		if _, stays := slices.BinarySearchFunc(wanted, have, byKey); !stays {
			r.discard(r.node(have.entity), have.Kinds != 0)
		}
	}
	wanted = slices.DeleteFunc(wanted, func(want *record) bool {
		i, found := slices.BinarySearchFunc(present, want, byKey)
		return found && present[i].contents == want.contents
	})

	r.restored = make(map[ecs.Entity]uint64, len(wanted))
	for _, want := range wanted {
		entity := r.rewrite(want)
		r.keys[want.Key], r.restored[entity] = entity, want.Key
		r.touch(entity)
	}
	for _, want := range wanted {
		for i, reference := range r.references(r.keys[want.Key]) {
			if reference != nil {
				*reference = r.referent(want.References[i])
			}
		}
	}
	r.restoreMotions()
	r.lastKey = r.snapshot.lastKey
	r.foldTouched()
	r.foldTouched() // as in takeStock
	for entity, key := range r.restored {
		if r.node(entity) == nil {
			delete(r.keys, key)
		}
	}
	r.restored = nil
}

// discard takes an entity's key away. If it removes the entity, it also removes what hangs below it with no key.
func (r *restorer) discard(n *node, remove bool) {
	delete(r.keys, n.key)
	if r.touch(n.entity); !remove {
		n.key = 0
		return
	}
	r.world.RemoveEntity(n.entity)
	r.Removed = append(r.Removed, n.entity)
	for child := n.firstChild; child != 0; child = r.nodes[child].next {
		if below := &r.nodes[child]; below.key == 0 && below.parent == n.entity && r.world.Alive(below.entity) {
			r.discard(below, true)
		}
	}
}

func byKey(a, b *record) int { return cmp.Compare(a.Key, b.Key) }

// was returns an entity of the time of the snapshot, if it means the same now.
func (r *restorer) was(entity ecs.Entity) ecs.Entity {
	if r.snapshot.era != r.ledger.era {
		return ecs.Entity{}
	}
	return entity
}

// rewrite gives the record's components to the entity that it stands for, which may be a new one.
func (r *restorer) rewrite(want *record) ecs.Entity {
	entity, was := r.keys[want.Key], r.was(want.entity)
	if entity.IsZero() && r.Key(was) == 0 && clinker.Alive(r.world, was) {
		entity = was // It had only lost its physics components.
	}
	var add, remove []ecs.ID
	for i, c := range r.ids.all {
		switch wants, has := want.Kinds>>i&1 != 0, !entity.IsZero() && r.world.HasUnchecked(entity, c.ID); {
		case wants && !has:
			add = append(add, c.ID)
		case has && !wants:
			remove = append(remove, c.ID)
		}
	}
	write := func(entity ecs.Entity) {
		rest := want.Components
		for i, c := range r.ids.all {
			if want.Kinds>>i&1 != 0 {
				rest = rest[copy(bytesOf(r.world, entity, c), rest):]
			}
		}
	}
	switch {
	case entity.IsZero():
		entity = r.world.NewEntityFn(write, add...)
		r.Spawned = append(r.Spawned, Respawn{entity, want.Key, was})
	case len(add)+len(remove) > 0:
		r.world.ExchangeFn(entity, add, remove, write)
	default:
		write(entity)
	}
	return entity
}

// referent keeps a reference that was to a dead entity one.
func (r *restorer) referent(key uint64) ecs.Entity {
	if entity, known := r.keys[key]; known || key == 0 {
		return entity
	}
	if r.dead.IsZero() {
		r.dead = r.world.NewEntity()
		r.world.RemoveEntity(r.dead)
	}
	return r.dead
}

// restoreMotions folds a body again only if its motion may be what sets it aside, then or now.
func (r *restorer) restoreMotions() {
	for i := range r.snapshot.motions {
		m, entity := &r.snapshot.motions[i], r.keys[r.snapshot.sim.Bodies[i].Key]
		if entity.IsZero() || !r.world.Alive(entity) || !r.world.HasUnchecked(entity, r.ids.body.id) {
			continue
		}
		if r.setMotion(entity, m); r.restored != nil && (!m.Present || r.bodyOf(entity) == nil) {
			r.touch(entity)
		}
	}
}

func (r *restorer) restoreMoment() {
	s := r.snapshot
	r.sim.Restore(&s.sim, r)
	r.restoreMotions() // A body whose parts were restored has had its velocity written.
	now := s.clone()
	for i, entity := range now.entities() {
		*entity = entityOf(r.Tag(s.names[i]))
	}
	r.ticks, r.events, r.awake, r.requests = s.ticks, now.events, r.awake[:0], requests{}
	for _, waiting := range now.requests {
		r.request(waiting)
	}
}

func (r *restorer) Body(key uint64) *body.Body {
	if n := r.node(r.keys[key]); n != nil {
		return n.body
	}
	return nil
}

func (r *restorer) Joint(key uint64) *body.Joint {
	if n := r.node(r.keys[key]); n != nil && n.link != nil {
		return &n.link.Joint
	}
	return nil
}

func (r *restorer) Part(name body.PartName) *body.Part {
	n := r.node(entityOf(name.Part.Tag)) // This is usually still right, and quicker than the map.
	if n == nil || n.key != name.Part.Key {
		n = r.node(r.keys[name.Part.Key])
	}
	if n != nil && n.part != nil && !name.Removed {
		return n.part
	}
	owner := &body.Body{Key: name.Body.Key, Tag: r.Tag(name.Body)}
	return &body.Part{Key: name.Part.Key, Tag: r.Tag(name.Part), Body: owner, Edited: true, Removed: true}
}

func (r *restorer) Tag(name body.Name) body.Tag {
	return tagOf(cmp.Or(r.keys[name.Key], r.was(entityOf(name.Tag))))
}
