package physics

import (
	"fmt"
	"slices"

	"github.com/clinker-physics/clinker/internal/body"
	"github.com/clinker-physics/clinker/internal/sim"
	"github.com/clinker-physics/clinker/systems/physics/internal/watch"
	"github.com/mlange-42/arche/ecs"
)

// Snapshot is all that the next tick depends on: the physics components and geometry, contacts, joints,
// sleep, time, the last tick's events, pushes that are waiting, and whatever systems [Keep]. It never
// changes, so any goroutine may use it, and it can be restored any number of times into any engine.
type Snapshot struct {
	era    uint64 // of the ledger that its entities belong to; zero if it was stored
	pages  []*page
	assets []asset
	moment
}

// moment is the part of a snapshot that is copied on every save.
type moment struct {
	timeStep       float64
	ticks, lastKey uint64
	sim            sim.State
	motions        []motion // by the bodies of sim
	agenda
	names []body.Name // of the agenda's entities
	kept  []kept      // by name
}

// agenda is what one tick leaves for the game, and the game for the next.
type agenda struct {
	events   Events
	requests []request
}

// Ticks returns what [Engine.Ticks] was when the snapshot was saved.
func (s *Snapshot) Ticks() uint64 { return s.ticks }

// Save takes a snapshot between two ticks. It first reads the game's edits, as [Engine.Sync] does, so
// to change no result call it before making the next tick's. Parts and geometry that have not changed
// since the last save are shared with it and not copied.
func (e *Engine) Save() (*Snapshot, error) {
	if err := e.betweenTicks("Save"); err != nil {
		return nil, err
	}
	e.takeStock()
	s := &Snapshot{era: e.ledger.era, pages: slices.Clone(e.ledger.pages), assets: slices.Clone(e.assets.slots)}
	s.moment = moment{timeStep: e.settings.Tick, ticks: e.ticks, lastKey: e.lastKey, sim: e.sim.Save(), agenda: agenda{e.events, e.waiting}.clone()}
	s.motions = make([]motion, len(s.sim.Bodies))
	for i := range s.motions {
		if n := e.node(e.keys[s.sim.Bodies[i].Key]); n.declared {
			s.motions[i] = e.motionOf(n)
		}
	}
	for _, entity := range s.entities() {
		s.names = append(s.names, body.Name{Key: e.Key(*entity), Tag: tagOf(*entity)})
	}
	for _, k := range e.keepers {
		s.kept = append(s.kept, kept{name: k.name, value: k.save()})
	}
	return s, nil
}

func (e *Engine) betweenTicks(call string) error {
	err := e.misuse(e.world)
	if err == nil && e.folded {
		err = fmt.Errorf("%w: it must not be called between Fold and Solve", ErrOrder)
	}
	if err != nil {
		return fmt.Errorf("physics: %s: %w", call, err)
	}
	return nil
}

// takeStock brings the simulation and the ledger up to date with the world.
func (e *Engine) takeStock() {
	if e.config.ManualSync { // Other systems read and write these whether or not anyone names them.
		for query := e.world.Query((*watch.AnyOf)(&e.ids.foreign)); query.Next(); {
			e.touch(query.Entity())
		}
	}
	e.sync()
	e.foldTouched() // This lets go of parents that have just lost their last child.
	e.team.Rest()
	e.updateLedger()
}

func (a agenda) clone() agenda {
	ev := a.events
	return agenda{
		Events{slices.Clone(ev.Contacts), slices.Clone(ev.Hits), slices.Clone(ev.Sensors), slices.Clone(ev.Woke), slices.Clone(ev.Slept), slices.Clone(ev.Broken)},
		slices.Clone(a.requests),
	}
}

// entities returns every field that holds one, in a fixed order.
func (a *agenda) entities() (fields []*ecs.Entity) {
	ev := &a.events
	both := func(a, b *Ref) { fields = append(fields, &a.Part, &a.Body, &b.Part, &b.Body) }
	for i := range ev.Contacts {
		both(&ev.Contacts[i].A, &ev.Contacts[i].B)
	}
	for i := range ev.Hits {
		both(&ev.Hits[i].A, &ev.Hits[i].B)
	}
	for i := range ev.Sensors {
		both(&ev.Sensors[i].Sensor, &ev.Sensors[i].Visitor)
	}
	for _, list := range [...][]ecs.Entity{ev.Woke, ev.Slept, ev.Broken} {
		for i := range list {
			fields = append(fields, &list[i])
		}
	}
	for i := range a.requests {
		fields = append(fields, &a.requests[i].entity)
	}
	return fields
}
