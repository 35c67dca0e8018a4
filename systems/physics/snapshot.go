package physics

import (
	"fmt"

	"github.com/clinker-physics/clinker/internal/format"
	"github.com/clinker-physics/clinker/systems/internal/history"
	"github.com/mlange-42/arche/ecs"
)

// Snapshot is all that the next tick depends on: the physics components and geometry, contacts, joints,
// sleep, time, the last tick's events, pushes that are waiting, and whatever systems [Keep]. It never
// changes, so any goroutine may use it, and it can be restored any number of times into any engine.
type Snapshot struct{ saved history.Snapshot }

// A stored snapshot that cannot be read gives an error that wraps one of these.
var (
	ErrCutOff  = format.ErrCutOff
	ErrDamaged = format.ErrDamaged
	ErrNewer   = format.ErrNewer
)

// Ticks returns what [Engine.Ticks] was when the snapshot was saved.
func (s *Snapshot) Ticks() uint64 { return s.saved.Ticks() }

// MarshalBinary returns the snapshot's stored form, which every later release reads. Engines in the same
// state give the same bytes.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	data, err := s.saved.Marshal()
	if err != nil {
		return nil, fmt.Errorf("physics: %w", err)
	}
	return data, nil
}

// UnmarshalBinary reads a stored snapshot. On an error s is as it was.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	read, err := history.Unmarshal(data)
	if err != nil {
		return fmt.Errorf("physics: %w", err)
	}
	s.saved = read
	return nil
}

// Save takes a snapshot between two ticks. It first reads the game's edits, as [Engine.Sync] does, so
// to change no result call it before making the next tick's. Parts and geometry that have not changed
// since the last save are shared with it and not copied.
func (e *Engine) Save() (*Snapshot, error) {
	if err := e.betweenTicks(); err != nil {
		return nil, fmt.Errorf("physics: Save: %w", err)
	}
	defer e.parts.Team.Rest()
	return &Snapshot{e.parts.History.Save(e.ticker.ticks, e.ticker.events.list())}, nil
}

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
// spawned; and of the rest only Clinker's components are written. One with no key is left alone. On an
// error nothing has changed.
func (e *Engine) Restore(s *Snapshot) (restored Restored, err error) {
	if s == nil {
		s = new(Snapshot)
	}
	if err = e.betweenTicks(); err == nil {
		defer e.parts.Team.Rest()
		err = e.parts.History.Restore(&s.saved, func(r history.Restored) {
			e.ticker.restore(s.Ticks(), r.Events)
			restored.Removed = r.Removed
			for _, again := range r.Spawned {
				restored.Spawned = append(restored.Spawned, Respawn(again))
			}
		})
	}
	if err != nil {
		return Restored{}, fmt.Errorf("physics: Restore: %w", err)
	}
	return restored, nil
}

func (e *Engine) betweenTicks() error {
	err := e.misuse(e.world)
	if err == nil && e.ticker.folded {
		return fmt.Errorf("%w: it must not be called between Fold and Solve", ErrOrder)
	}
	return err
}
