package blueprint

import (
	"errors"
	"fmt"

	"github.com/mlange-42/arche/ecs"

	"github.com/clinker-physics/clinker/components"
	clinker "github.com/clinker-physics/clinker/ecs"
	"github.com/clinker-physics/clinker/systems/physics"
)

// machine is the entities that go into a blueprint: a body and all below it, the joints on any of those, and
// in the same way each dynamic body that such a joint holds.
type machine struct {
	engine *physics.Engine
	world  *ecs.World
	bounds *bounds

	members   []ecs.Entity
	takenWith map[ecs.Entity]ecs.Entity // for each member, the body that brought it in
	joints    []ecs.Entity              // all that were met, members or not
	verdicts  map[ecs.Entity]error      // for each of those, why it is left out, or nil
}

// bounds says where a search for a machine stops. It outlasts one search, since a fault in what that found narrows it.
type bounds struct {
	refused map[ecs.Entity]error // bodies and joints that a blueprint cannot hold
	outside error                // if not nil, why nothing is taken but the body and what lies below it
}

// jointsByEnd lists the world's joints by each entity that they name.
func jointsByEnd(world *ecs.World) map[ecs.Entity][]ecs.Entity {
	joints := map[ecs.Entity][]ecs.Entity{}
	id := ecs.ComponentID[components.Joint](world)
	query := world.Query(ecs.All(id))
	for query.Next() {
		j := (*components.Joint)(query.Get(id))
		joints[j.A] = append(joints[j.A], query.Entity())
		joints[j.B] = append(joints[j.B], query.Entity())
	}
	return joints
}

func findMachine(engine *physics.Engine, body ecs.Entity, within *bounds) *machine {
	m := &machine{
		engine: engine, world: engine.World(), bounds: within,
		takenWith: map[ecs.Entity]ecs.Entity{}, verdicts: map[ecs.Entity]error{},
	}
	jointsOn := jointsByEnd(m.world)
	for waiting := m.take(body); len(waiting) > 0; waiting = waiting[1:] {
		entity := waiting[0]
		if m.joint(entity) != nil {
			waiting = append(waiting, m.follow(entity)...)
		}
		for _, joint := range inKeyOrder(engine, jointsOn[entity]) {
			waiting = append(waiting, m.follow(joint)...)
		}
	}
	return m
}

func (m *machine) joint(entity ecs.Entity) *components.Joint {
	return clinker.Get[components.Joint](m.world, entity)
}

func (m *machine) has(entity ecs.Entity) bool { return !m.takenWith[entity].IsZero() }

func (m *machine) keeps(joint ecs.Entity) bool {
	err, met := m.verdicts[joint]
	return met && err == nil
}

// take adds a body and all below it, and returns those that are new.
func (m *machine) take(body ecs.Entity) (added []ecs.Entity) {
	if m.has(body) {
		return nil
	}
	for _, entity := range append([]ecs.Entity{body}, m.engine.Below(body)...) {
		if !m.has(entity) {
			m.takenWith[entity] = body
			added = append(added, entity)
		}
	}
	m.members = append(m.members, added...)
	return added
}

// follow keeps a joint if it can, with what that holds, and returns the entities that are new. One that is left
// out now is met again if its other end is taken later.
func (m *machine) follow(joint ecs.Entity) (added []ecs.Entity) {
	if m.keeps(joint) {
		return nil
	}
	if _, met := m.verdicts[joint]; !met {
		m.joints = append(m.joints, joint)
	}
	m.verdicts[joint] = m.judge(joint)
	if !m.keeps(joint) {
		return nil
	}
	j := m.joint(joint)
	for _, end := range [...]ecs.Entity{j.A, j.B} {
		switch {
		case couples(j.Kind):
			added = append(added, m.follow(end)...)
		case !end.IsZero() && !m.has(end):
			added = append(added, m.take(m.bodyOf(end))...)
		}
	}
	return append(added, joint) // A gear may name it.
}

// judge returns why a joint cannot be kept, or nil.
func (m *machine) judge(joint ecs.Entity) error {
	switch {
	case m.bounds.refused[joint] != nil:
		return m.bounds.refused[joint]
	case m.bounds.outside != nil && !m.has(joint):
		return m.bounds.outside
	}
	j := m.joint(joint)
	judgeEnd := m.judgeEnd
	if couples(j.Kind) {
		judgeEnd = m.judgeCoupled
	}
	err := judgeEnd(j, j.A)
	if err != nil {
		return err
	}
	return judgeEnd(j, j.B)
}

var errBroken = errors.New("it is broken, and its other end is not in the machine")

func (m *machine) judgeEnd(j *components.Joint, end ecs.Entity) error {
	switch {
	case end.IsZero() || m.has(end):
		return nil
	case j.Broken:
		return errBroken
	case !clinker.Alive(m.world, end):
		return fmt.Errorf("entity %d, at its other end, is not alive", end.ID())
	}
	body := m.bodyOf(end)
	switch {
	case body.IsZero() || clinker.Get[components.Body](m.world, body).Kind != components.Dynamic:
		return fmt.Errorf("its other end, %s, is not on a dynamic body; to take that too, put it below the captured body",
			describe(m.world, end))
	case m.bounds.refused[body] != nil:
		return fmt.Errorf("a blueprint cannot hold %s, at its other end: %w", describe(m.world, body), m.bounds.refused[body])
	}
	return m.bounds.outside
}

func (m *machine) judgeCoupled(coupling *components.Joint, end ecs.Entity) error {
	coupled := m.joint(end)
	switch {
	case coupled == nil || couples(coupled.Kind):
		return fmt.Errorf("entity %d is not a joint that it can couple", end.ID())
	case m.keeps(end):
		return nil
	case coupling.Broken:
		return errBroken
	}
	err := m.judge(end)
	if err != nil {
		return fmt.Errorf("it couples the joint %s, which is left out: %w", describe(m.world, end), err)
	}
	return nil
}

// bodyOf returns the nearest body at or above an entity, or zero.
func (m *machine) bodyOf(entity ecs.Entity) ecs.Entity {
	for range physics.MaxDepth + 1 {
		if clinker.Get[components.Body](m.world, entity) != nil {
			return entity
		}
		entity = parentOf(m.world, entity)
	}
	return ecs.Entity{}
}

func parentOf(world *ecs.World, entity ecs.Entity) ecs.Entity {
	parent := clinker.Get[components.Parent](world, entity)
	if parent == nil {
		return ecs.Entity{}
	}
	return parent.Entity
}
